#include "input/json/reshaped.h"

#include "base/number.h"
#include "input/top_columns.h"

#include <math.h>

enum { SHOWN_LENGTH = 60 };

typedef struct {
    Json *json;
    Event *event;
    UnknownFields *unknown;
    Error *error;
} Descent;

ga4_status event_set_bare(Event *event, FieldId field, Text token, Error *error) {
    if (token.data[0] == 'N') return event_set_double(event, field, NAN, error);
    if (FIELDS[field].type == VALUE_TEXT) {
        /* 7, 7.0 and "7" are the same text. An integer too long for a double stays as typed. */
        int64_t whole;
        double real;
        bool is_float =
            memchr(token.data, '.', token.length) || (field_names_a_user(field) && text_contains(token, TEXT("e+")));
        if (!(is_float && field_names_a_user(field)) && parse_int(token, &whole))
            return event_set_int(event, field, whole, error);
        if (is_float && parse_double(token, &real)) return event_set_double(event, field, real, error);
    }
    return event_set_text(event, field, token, error);
}

/* Nesting counts from the record, as it does when the record's end is looked for. */
ga4_status json_skip_member(Json *json, FieldId within) {
    int depth = 0;
    for (; within != NO_FIELD; within = FIELDS[within].parent) depth += 1 + (FIELDS[within].type == VALUE_LIST);
    return json_skip_nested(json, depth) ? GA4_OK : GA4_BAD_INPUT;
}

static ga4_status refuse_shape(FieldId field, Text shown, Error *error) {
    const char *shape = FIELDS[field].type == VALUE_LIST     ? "a list of objects"
                        : FIELDS[field].type == VALUE_RECORD ? "an object"
                                                             : "a single value";
    return fail(error, GA4_BAD_INPUT, "%s must be %s, not %.*s",
                field == FIELD_ROOT ? "the row" : FIELDS[field].path.data, shape,
                (int)LESSER(shown.length, (size_t)SHOWN_LENGTH), shown.data);
}

ga4_status json_wrong_shape(Json *json, FieldId field, Error *error) {
    const char *start = json->at;
    return json_skip_value(json) ? refuse_shape(field, text_between(start, json->at), error) : GA4_BAD_INPUT;
}

static ga4_status syntax(bool is_valid) {
    return is_valid ? GA4_OK : GA4_BAD_INPUT;
}

static ga4_status expect(Json *json, char mark, const char *expected) {
    if (json_peek(json) != mark) return syntax(json_fail(json, expected));
    json->at++;
    return GA4_OK;
}

/* Moves to the next member or element. False after the closer, and with `*status` set on an error. */
static bool has_next(Json *json, char closer, bool is_first, ga4_status *status) {
    *status = GA4_OK;
    if (json_peek(json) == closer) {
        json->at++;
        return false;
    }
    if (!is_first) *status = expect(json, ',', closer == '}' ? "',' or '}'" : "',' or ']'");
    return *status == GA4_OK;
}

static ga4_status read_string(const Descent *descent, Text *text) {
    TRY(expect(descent->json, '"', "text in double quotes"));
    TRY(syntax(json_string(descent->json, &descent->event->arena, text)));
    return descent->event->arena.failed ? fail_memory(descent->error) : GA4_OK;
}

static ga4_status read_field(const Descent *descent, FieldId field);

static ga4_status read_member(const Descent *descent, FieldId record, Text key, FieldId field) {
    if (field != NO_FIELD) return read_field(descent, field);
    if (descent->unknown) unknown_fields_note(descent->unknown, record, key);
    return json_skip_member(descent->json, record);
}

static ga4_status read_object(const Descent *descent, FieldId record) {
    Json *json = descent->json;
    TopColumns top = {0};
    FieldId field = record;
    ga4_status status;
    json->at++;
    for (bool is_first = true; has_next(json, '}', is_first, &status); is_first = false) {
        Text key;
        TRY(syntax(json_key(json, &descent->event->arena, &key)));
        field = field_child_after(record, key, field);
        if (record == FIELD_ROOT) top_columns_add(&top, key, field);
        TRY(read_member(descent, record, key, field));
    }
    return status == GA4_OK ? top_columns_check(&top, descent->error) : status;
}

/* In a map of parameters a value may stand without its record, since JSON keeps its type. */
static ga4_status read_parameter(const Descent *descent, FieldId list, Text key) {
    Json *json = descent->json;
    TRY(event_add(descent->event, FIELDS[list].level, descent->error));
    TRY(event_set_text(descent->event, PARAM_FIELD(list, PARAM_KEY), key, descent->error));
    char first = json_peek(json);
    if (first == '{' || first == '[') return read_field(descent, PARAM_VALUE(list));
    Json ahead = *json;
    Text token;
    int slot = PARAM_STRING;
    if ((is_digit(first) || first == '-') && json_bare(&ahead, &token)) {
        int64_t whole;
        slot = !memchr(token.data, '.', token.length) && parse_int(token, &whole) ? PARAM_INT : PARAM_DOUBLE;
    }
    return read_field(descent, PARAM_FIELD(list, slot));
}

static ga4_status read_map_entry(const Descent *descent, FieldId field, Text key) {
    if (FIELDS[field].type == VALUE_LIST) return read_parameter(descent, field, key);
    return read_member(descent, field, key, field_child(field, key));
}

static ga4_status read_parameter_map(const Descent *descent, FieldId list) {
    Json *json = descent->json, start = *json;
    ga4_status status;
    json->at++;
    for (bool is_first = true; has_next(json, '}', is_first, &status); is_first = false) {
        Text key;
        TRY(syntax(json_key(json, &descent->event->arena, &key)));
        /* One parameter by itself is a row of an exploded list. */
        if (is_first && field_child(list, key) == PARAM_FIELD(list, PARAM_KEY)) {
            *json = start;
            return json_wrong_shape(json, list, descent->error);
        }
        TRY(read_parameter(descent, list, key));
    }
    return status;
}

/* Moves to the value of a map's entry, written as ["k", v] or {"key": "k", "value": v}. False if it is neither. */
static bool opens_entry(const Descent *descent, Text *key) {
    Json *json = descent->json;
    Text name;
    bool is_object = *json->at++ == '{';
    if (is_object && !(json_key(json, NULL, &name) && text_equals_ignoring_case(name, TEXT("key")))) return false;
    if (read_string(descent, key) != GA4_OK || expect(json, ',', "','") != GA4_OK) return false;
    return !is_object || (json_key(json, NULL, &name) && text_equals_ignoring_case(name, TEXT("value")));
}

static ga4_status read_element(const Descent *descent, FieldId field) {
    Json *json = descent->json;
    char first = json_peek(json);
    if (json_take(json, TEXT("null"))) return GA4_OK;
    if (first == '{' && FIELDS[field].type == VALUE_LIST) {
        TRY(event_add(descent->event, FIELDS[field].level, descent->error));
        return read_object(descent, field);
    }
    Json start = *json;
    Text key;
    if (field == FIELD_ITEMS || (first != '{' && first != '[') || !opens_entry(descent, &key)) {
        *json = start;
        return descent->event->arena.failed ? fail_memory(descent->error)
                                            : json_wrong_shape(json, field, descent->error);
    }
    TRY(read_map_entry(descent, field, key));
    return first == '{' ? expect(json, '}', "'}'") : expect(json, ']', "']'");
}

static ga4_status read_field(const Descent *descent, FieldId field) {
    Json *json = descent->json;
    char first = json_peek(json);
    Text text;
    if (first == '"') {
        TRY(read_string(descent, &text));
        return field_is_leaf(field) ? event_set_text(descent->event, field, text, descent->error)
                                    : event_set_json(descent->event, field, text, descent->unknown, descent->error);
    }
    if (json_take(json, TEXT("null")) || (!field_is_leaf(field) && json_take(json, TEXT("NaN")))) return GA4_OK;
    bool is_container = first == '{' || first == '[';
    if (is_container == field_is_leaf(field) || (first == '{' && field == FIELD_ITEMS))
        return json_wrong_shape(json, field, descent->error);
    if (!is_container)
        return json_bare(json, &text) ? event_set_bare(descent->event, field, text, descent->error) : GA4_BAD_INPUT;
    if (first == '{')
        return FIELDS[field].type == VALUE_LIST ? read_parameter_map(descent, field) : read_object(descent, field);
    ga4_status status;
    json->at++;
    for (bool is_first = true; has_next(json, ']', is_first, &status); is_first = false)
        TRY(read_element(descent, field));
    return status;
}

ga4_status json_read_field(Json *json, FieldId field, Event *event, UnknownFields *unknown, Error *error) {
    return read_field(&(Descent){json, event, unknown, error}, field);
}

/* Leaves the cursor on the value of an object's next member. */
static bool next_key(Json *json, bool is_first, Text *key) {
    ga4_status status;
    return (is_first || json_skip_value(json)) && has_next(json, '}', is_first, &status) && json_key(json, NULL, key);
}

static bool is_export_row(const char *text) {
    if (*text != '{') return false;
    Json json = {.at = text + 1};
    Text key;
    for (bool is_first = true; next_key(&json, is_first, &key); is_first = false) {
        if (tells_of_events(field_child(FIELD_ROOT, key))) return true;
    }
    return false;
}

/* With the NULs after it that json.h needs. */
static const char *padded_copy(Text text, Arena *arena) {
    char *copy = arena_alloc(arena, text.length + JSON_PADDING);
    if (copy) memset(text_copy(copy, text), 0, JSON_PADDING);
    return copy;
}

static ga4_status set_json(Event *event, FieldId field, Text text, UnknownFields *unknown, bool *is_used,
                           Error *error) {
    text = text_trim(text);
    bool is_container = text.length && (text.data[0] == '{' || text.data[0] == '[');
    if (!is_container) {
        bool is_null = field == FIELD_ROOT || !text.length || text_equals(text, TEXT("null"));
        return is_null ? GA4_OK : refuse_shape(field, text, error);
    }
    const char *copy = padded_copy(text, &event->arena);
    if (!copy) return fail_memory(error);
    if (field == FIELD_ROOT && !is_export_row(copy)) return GA4_OK;
    *is_used = true;
    Json json = {.at = copy};
    error->status = GA4_OK;
    ga4_status status = json_read_field(&json, field, event, unknown, error);
    if (status == GA4_OK && json.at != copy + text.length) status = syntax(json_fail(&json, "its end"));
    if (status == GA4_OK || error->status != GA4_OK) return status;
    return fail(error, GA4_BAD_INPUT, "%s is text, but not valid JSON: at its byte %td, expected %s",
                field == FIELD_ROOT ? "the row" : FIELDS[field].path.data, json.at - copy + 1,
                json.expected ? json.expected : "fewer levels of nesting");
}

ga4_status event_set_json(Event *event, FieldId field, Text text, UnknownFields *unknown, Error *error) {
    bool is_used;
    return set_json(event, field, text, unknown, &is_used, error);
}

ga4_status event_set_map_text(Event *event, FieldId field, Text text, UnknownFields *unknown, Error *error) {
    if (!field_is_leaf(field)) return event_set_json(event, field, text, unknown, error);
    if (text_equals(text, TEXT("null"))) return GA4_OK;
    if (text_starts_with(text, TEXT("\""))) {
        const char *copy = padded_copy(text, &event->arena);
        if (!copy) return fail_memory(error);
        Json json = {.at = copy + 1};
        Text unquoted;
        if (json_string(&json, &event->arena, &unquoted) && json.at == copy + text.length) text = unquoted;
    }
    return event_set_text(event, field, text, error);
}

/* The cursor stays. */
static ga4_status read_envelope(Descent descent, bool *is_used) {
    Json json = *descent.json;
    descent.json = &json;
    if (json_peek(&json) == '"') {
        Text text;
        TRY(read_string(&descent, &text));
        return set_json(descent.event, FIELD_ROOT, text, descent.unknown, is_used, descent.error);
    }
    *is_used = is_export_row(json.at);
    return *is_used ? read_object(&descent, FIELD_ROOT) : GA4_OK;
}

ga4_status json_examine_row(const char *row, Event *event, UnknownFields *unknown, Error *error) {
    enum { MOST_TRIED = 16 };
    struct {
        Text name;
        Json value;
    } strays[MOST_TRIED];
    int count = 0;
    TopColumns top = {0};
    Json json = {.at = row + 1};
    Text key;
    for (bool is_first = true; next_key(&json, is_first, &key); is_first = false) {
        FieldId field = field_child(FIELD_ROOT, key);
        top_columns_add(&top, key, field);
        bool may_hold_row = json_peek(&json) == '{' || (json.at[0] == '"' && json.at[1] == '{');
        if (field != NO_FIELD || !may_hold_row || count == MOST_TRIED) continue;
        strays[count].name = key;
        strays[count++].value = json;
    }
    for (int i = 0; i < count; i++) {
        bool is_used = false;
        if (!may_be_envelope(&top, strays[i].name)) continue;
        TRY(read_envelope((Descent){&strays[i].value, event, unknown, error}, &is_used));
        if (!is_used) continue;
        unknown_fields_drop(unknown, strays[i].name);
        return GA4_OK;
    }
    return top_columns_check(&top, error);
}
