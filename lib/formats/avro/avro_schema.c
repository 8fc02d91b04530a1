#include "formats/avro/avro_schema.h"

#include "base/text_map.h"
#include "base/utf8.h"
#include "formats/json_tree.h"

enum { LONGEST_NAME = 1024, MOST_SCALE = 1000 };

static const char *const KIND_NAMES[] = {"null",   "boolean", "int",  "long",  "float", "double", "bytes",
                                         "string", "record",  "enum", "array", "map",   "fixed",  "union"};

typedef struct {
    Arena *arena;
    TextMap named; /* by full name, once they are complete */
    int depth;
    Error *error;
} Parser;

static ga4_status parse_type(Parser *parser, const cJSON *json, Text space, const AvroType **parsed);

const char *avro_kind_name(AvroKind kind) {
    return KIND_NAMES[kind];
}

static ga4_status invalid(const Parser *parser, const char *fault) {
    fail(parser->error, GA4_BAD_INPUT, "the Avro schema is invalid: %s", fault);
    return GA4_BAD_INPUT;
}

static const cJSON *attribute(const cJSON *json, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(json, key);
}

static Text string_in(const cJSON *json) {
    return text_of(cJSON_GetStringValue(json));
}

/* -1 unless it is a whole number from 0 to `most`. */
static int whole_number(const cJSON *json, int most) {
    bool is_whole = json && cJSON_IsNumber(json) && json->valuedouble == json->valueint;
    return is_whole && json->valueint >= 0 && json->valueint <= most ? json->valueint : -1;
}

static ga4_status make_full_name(Parser *parser, Text space, Text *name) {
    if (!name->length || space.length + name->length > LONGEST_NAME)
        return invalid(parser, "a type has no proper name");
    if (!space.length || text_find_last(*name, '.')) return GA4_OK;
    char *full = arena_alloc(parser->arena, space.length + 1 + name->length);
    if (!full) return fail_memory(parser->error);
    memcpy(full, space.data, space.length);
    full[space.length] = '.';
    memcpy(full + space.length + 1, name->data, name->length);
    *name = (Text){full, space.length + 1 + name->length};
    return GA4_OK;
}

static ga4_status look_up(Parser *parser, Text name, Text space, const AvroType **found) {
    Text full = name;
    TRY(make_full_name(parser, space, &full));
    *found = text_map_get(&parser->named, full);
    if (!*found) *found = text_map_get(&parser->named, name);
    if (*found) return GA4_OK;
    fail(parser->error, GA4_BAD_INPUT, "the Avro schema uses the type %.*s within itself or before defining it",
         TEXT_ARGS(name));
    return GA4_BAD_INPUT;
}

static ga4_status parse_members(Parser *parser, const cJSON *list, Text space, AvroType *type) {
    if (!list || !cJSON_IsArray(list)) return invalid(parser, "a record lacks its fields, or an enum its symbols");
    type->members = arena_zeroed(parser->arena, (size_t)cJSON_GetArraySize(list) + 1, sizeof *type->members);
    if (!type->members) return fail_memory(parser->error);
    for (const cJSON *json = list->child; json; json = json->next) {
        AvroMember *member = &type->members[type->count];
        if (type->kind == AVRO_ENUM) {
            member->name = string_in(json);
            if (!member->name.data || member->name.length > AVRO_LONGEST_SYMBOL || !utf8_is_valid(member->name))
                return invalid(parser, "an enum's symbol is no proper name");
            type->count++;
            continue;
        }
        bool is_field = type->kind == AVRO_RECORD;
        if (is_field && !(member->name = string_in(attribute(json, "name"))).data)
            return invalid(parser, "a field has no name");
        TRY(parse_type(parser, is_field ? attribute(json, "type") : json, space, &member->type));
        type->depth = GREATER(type->depth, member->type->depth + 1);
        type->count += !is_field || !avro_takes_no_bytes(member->type);
    }
    return GA4_OK;
}

static ga4_status parse_named(Parser *parser, const cJSON *json, Text space, AvroType *type) {
    Text name = string_in(attribute(json, "name"));
    TRY(make_full_name(parser, text_or(string_in(attribute(json, "namespace")), space), &name));
    if (type->kind == AVRO_FIXED) {
        int size = whole_number(attribute(json, "size"), INT32_MAX);
        if (size < 0) return invalid(parser, "a fixed type has no size");
        type->count = (size_t)size;
    } else {
        const char *dot = text_find_last(name, '.');
        TRY(parse_members(parser, attribute(json, type->kind == AVRO_ENUM ? "symbols" : "fields"),
                          dot ? text_between(name.data, dot) : NO_TEXT, type));
    }
    return text_map_put(parser->arena->memory, &parser->named, name, type) ? GA4_OK : fail_memory(parser->error);
}

/* A logical type that is unknown, or does not fit its type, is to be ignored. */
static void parse_meaning(const cJSON *json, AvroType *type) {
    Text name = string_in(attribute(json, "logicalType"));
    if (type->kind == AVRO_INT && text_equals(name, TEXT("date"))) type->meaning = AVRO_DAYS;
    if (type->kind == AVRO_LONG && text_ends_with(name, TEXT("timestamp-millis"))) type->meaning = AVRO_MILLIS;
    if (type->kind == AVRO_LONG && text_ends_with(name, TEXT("timestamp-micros"))) type->meaning = AVRO_MICROS;
    if (type->kind == AVRO_LONG && text_ends_with(name, TEXT("timestamp-nanos"))) type->meaning = AVRO_NANOS;
    if ((type->kind != AVRO_BYTES && type->kind != AVRO_FIXED) || !text_equals(name, TEXT("decimal"))) return;
    const cJSON *scale = attribute(json, "scale");
    type->scale = scale ? whole_number(scale, MOST_SCALE) : 0;
    if (type->scale >= 0) type->meaning = AVRO_DECIMAL;
}

static ga4_status parse_definition(Parser *parser, const cJSON *json, Text space, AvroType *type) {
    if (type->kind == AVRO_UNION) return parse_members(parser, json, space, type);
    parse_meaning(json, type);
    if (type->kind < AVRO_RECORD) return GA4_OK;
    if (type->kind != AVRO_ARRAY && type->kind != AVRO_MAP) return parse_named(parser, json, space, type);
    TRY(parse_type(parser, attribute(json, type->kind == AVRO_ARRAY ? "items" : "values"), space, &type->element));
    type->depth = type->element->depth + 1;
    return GA4_OK;
}

static ga4_status too_deep(const Parser *parser) {
    fail(parser->error, GA4_BAD_INPUT, "the Avro schema is nested deeper than the limit of %d levels", AVRO_MOST_DEPTH);
    return GA4_BAD_INPUT;
}

static ga4_status parse_type(Parser *parser, const cJSON *json, Text space, const AvroType **parsed) {
    AvroKind kind = AVRO_UNION;
    if (!cJSON_IsArray(json)) {
        bool is_object = cJSON_IsObject(json);
        Text name = string_in(is_object ? attribute(json, "type") : json);
        if (!name.data) return invalid(parser, "a type is missing");
        AvroKind end = is_object ? AVRO_UNION : AVRO_RECORD;
        for (kind = AVRO_NULL; kind < end && !text_equals(name, text_of(KIND_NAMES[kind]));) kind++;
        if (kind == end) return look_up(parser, name, space, parsed);
    }
    if (parser->depth > AVRO_MOST_DEPTH) return too_deep(parser);
    AvroType *type = arena_zeroed(parser->arena, 1, sizeof *type);
    if (!type) return fail_memory(parser->error);
    type->kind = kind;
    parser->depth++;
    TRY(parse_definition(parser, json, space, type));
    parser->depth--;
    *parsed = type;
    return type->depth > AVRO_MOST_DEPTH ? too_deep(parser) : GA4_OK;
}

ga4_status avro_schema_parse(Text json, Arena *arena, const AvroType **type, Error *error) {
    Parser parser = {.arena = arena, .error = error};
    const char *stop;
    const cJSON *tree = json_tree_parse(json, arena, &stop);
    if (!tree) return arena->failed ? fail_memory(error) : invalid(&parser, "it is not JSON");
    ga4_status status = parse_type(&parser, tree, NO_TEXT, type);
    text_map_free(arena->memory, &parser.named);
    return status;
}
