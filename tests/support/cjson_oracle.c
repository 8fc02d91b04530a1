#include "support/cjson_oracle.h"

#include "base/buffer.h"
#include "config/json.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

static const Memory MALLOC;

struct Oracle {
    Scanner scanners[4];
    int count;
    FieldSet everything;
    Event got, wanted; /* in `wanted`, each value's text points to a cJSON node */
    Arena arena;
};

PathNames scan_path_names(void) {
    static const char *const all[] = {"portable", "sse2", "avx2", "neon"};
    PathNames paths = {{NULL}};
    for (size_t i = 0, count = 0; i < COUNT_OF(all); i++) {
        if (scan_path(all[i])) paths.names[count++] = all[i];
    }
    return paths;
}

Oracle *oracle_new(void) {
    Oracle *oracle = calloc(1, sizeof *oracle);
    if (!oracle) abort();
    field_set_add(&oracle->everything, FIELD_ROOT);
    for (PathNames paths = scan_path_names(); paths.names[oracle->count]; oracle->count++) {
        scanner_init(&oracle->scanners[oracle->count], &MALLOC, scan_path(paths.names[oracle->count]),
                     &oracle->everything);
    }
    event_init(&oracle->got, &MALLOC);
    event_init(&oracle->wanted, &MALLOC);
    oracle->arena.memory = &MALLOC;
    return oracle;
}

void oracle_free(Oracle *oracle) {
    for (int i = 0; i < oracle->count; i++) scanner_free(&oracle->scanners[i]);
    event_free(&oracle->got);
    event_free(&oracle->wanted);
    arena_free(&oracle->arena);
    free(oracle);
}

/* False if the tree has a shape that no event has. */
static bool place_members(Event *event, FieldId parent, const cJSON *object) {
    bool fits = cJSON_IsObject(object);
    for (const cJSON *member = object->child; fits && member; member = member->next) {
        FieldId field = field_child(parent, text_of(member->string));
        if (field == NO_FIELD || cJSON_IsNull(member)) continue;
        if (field_is_leaf(field)) {
            event_slot(event, FIELDS[field].level, FIELDS[field].slot)->text.data = (const char *)member;
        } else if (FIELDS[field].type == VALUE_RECORD) {
            fits = place_members(event, field, member);
        } else {
            Error error;
            fits = cJSON_IsArray(member);
            for (const cJSON *element = member->child; fits && element; element = element->next) {
                fits = cJSON_IsNull(element) || (event_add(event, FIELDS[field].level, &error) == GA4_OK &&
                                                 place_members(event, field, element));
            }
        }
    }
    return fits;
}

static double number_in(const cJSON *node) {
    if (!cJSON_IsString(node)) return cJSON_IsNumber(node) ? node->valuedouble : cJSON_IsTrue(node);
    return strcasecmp(node->valuestring, "true") == 0 ? 1 : strtod(node->valuestring, NULL);
}

static bool value_agrees(Value value, ValueType type, const cJSON *node, Arena *arena) {
    if (cJSON_IsObject(node) || cJSON_IsArray(node)) return false;
    if (type == VALUE_DOUBLE) return value.real == number_in(node) || (isnan(value.real) && isnan(number_in(node)));
    if (type != VALUE_TEXT) {
        /* cJSON rounds a bare integer, but libc reads a quoted one exactly. */
        char *end = NULL;
        int64_t exact = cJSON_IsString(node) ? strtoll(node->valuestring, &end, 10) : 0;
        return end && !*end ? value.integer == exact : (double)value.integer == number_in(node);
    }
    if (cJSON_IsString(node)) return text_equals(value.text, utf8_mended(text_of(node->valuestring), arena));
    if (cJSON_IsBool(node)) return text_equals(value.text, text_of(cJSON_IsTrue(node) ? "true" : "false"));
    return strtod(arena_copy(arena, value.text).data, NULL) == node->valuedouble;
}

static size_t element_count(Event *event, Level level) {
    return level == LEVEL_EVENT ? 1 : level == LEVEL_ITEM ? event->items.count : event_param_list(event, level)->count;
}

static const Value *value_at(Event *event, const Field *field, size_t element) {
    if (field->level == LEVEL_EVENT) return event_has(event, field->slot) ? &event->values[field->slot] : NULL;
    if (field->level == LEVEL_ITEM) {
        const Item *item = &event->items.items[element];
        return item_has(item, field->slot) ? &item->values[field->slot] : NULL;
    }
    const Param *param = &event_param_list(event, field->level)->items[element];
    return param_has(param, field->slot) ? &param->values[field->slot] : NULL;
}

/* The path of a field that differs, or NULL. */
static const char *compare_with_tree(Oracle *oracle, const cJSON *tree) {
    Event *got = &oracle->got, *wanted = &oracle->wanted;
    event_clear(wanted);
    if (!place_members(wanted, FIELD_ROOT, tree)) return "a record of the wrong shape was taken";
    for (const Field *field = FIELDS; field < FIELDS + FIELD_COUNT; field++) {
        size_t count = element_count(got, field->level);
        if (count != element_count(wanted, field->level)) return field->path.data;
        for (size_t i = 0; field_is_leaf(field - FIELDS) && i < count; i++) {
            const Value *value = value_at(got, field, i), *node = value_at(wanted, field, i);
            if (!value && !node) continue;
            if (!value || !node || !value_agrees(*value, field->type, (const cJSON *)node->text.data, &oracle->arena))
                return field->path.data;
        }
    }
    for (size_t i = 0; i < got->items.count; i++) {
        if (event_item_params(got, i).count != event_item_params(wanted, i).count) return "items.item_params";
    }
    return NULL;
}

static bool is_beyond_cjson(Text record) {
    static const char *const marks[] = {"NaN", "Infinity", "\\u0000", "\\ud", "\\uD"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (text_contains(record, text_of(marks[i]))) return true;
    }
    return false;
}

/* cJSON takes some text that is not JSON, but what it prints is JSON. */
static bool takes_reprinted(const cJSON *tree) {
    char *printed = cJSON_PrintUnformatted(tree);
    Buffer padded = {.memory = &MALLOC};
    buffer_add_text(&padded, text_of(printed));
    memset(padded.data + padded.size, 0, SCAN_PADDING);
    Json json = {.at = padded.data};
    bool is_taken = json_skip_value(&json) ? *json.at == '\0' : !json.expected;
    buffer_free(&padded);
    free(printed);
    return is_taken;
}

/* A copy's other shapes, which the tests of copies hold against the original. */
static bool is_reshaped(FieldId parent, const cJSON *object) {
    bool has_stray = false, has_params = false;
    for (const cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member; member = member->next) {
        FieldId field = field_child(parent, text_of(member->string));
        has_stray |= field == NO_FIELD && (cJSON_IsObject(member) || cJSON_IsString(member));
        has_params |= field == FIELD_EVENT_PARAMS;
        if (field == NO_FIELD || field_is_leaf(field) || cJSON_IsNull(member)) continue;
        bool is_list = FIELDS[field].type == VALUE_LIST;
        if (!(is_list ? cJSON_IsArray(member) : cJSON_IsObject(member)) || is_reshaped(field, member)) return true;
        for (const cJSON *element = is_list ? member->child : NULL; element; element = element->next) {
            if (cJSON_IsArray(element) || is_reshaped(field, element)) return true;
        }
    }
    return parent == FIELD_ROOT && has_stray && !has_params;
}

static const char *judge_record(Oracle *oracle, Text record, bool was_taken, Verdict *verdict) {
    const cJSON *tree;
    Error error;
    arena_reset(&oracle->arena);
    bool is_json = json_parse(record, &oracle->arena, &tree, &error) == GA4_OK;
    verdict->events += was_taken;
    if (!is_json) return was_taken && !is_beyond_cjson(record) ? "cJSON refuses a record that was taken" : NULL;
    if (!was_taken) return takes_reprinted(tree) ? NULL : "valid JSON is refused";
    verdict->compared++;
    const char *difference = compare_with_tree(oracle, tree);
    return difference && !is_reshaped(FIELD_ROOT, tree) ? difference : NULL;
}

/* Notes each record's extent, line and message in `story`. */
static Verdict judge_path(Oracle *oracle, Scanner *scanner, Text padded, Buffer *story) {
    Verdict verdict = {0};
    for (Records records = records_in(padded); !verdict.disagreement && records_remain(&records);) {
        Error error;
        event_clear(&oracle->got);
        bool was_taken = records_read(&records, scanner, &oracle->got, &error) == GA4_OK;
        buffer_printf(story, "%zu %lld %s\n", records.record.length, (long long)records.newlines_before,
                      was_taken ? "" : error.message);
        verdict.disagreement = judge_record(oracle, records.record, was_taken, &verdict);
    }
    return verdict;
}

Verdict oracle_judge(Oracle *oracle, Text json) {
    /* Exactly the padding that the scanner is promised, so that a sanitizer sees any read past it. */
    char *padded = calloc(json.length + SCAN_PADDING, 1);
    if (!padded) abort();
    memcpy(padded, json.data, json.length);
    Buffer first = {.memory = &MALLOC}, story = {.memory = &MALLOC};
    Verdict verdict = judge_path(oracle, &oracle->scanners[0], (Text){padded, json.length}, &first);
    /* The first path comes round again, now predicting. */
    for (int i = 1; i <= oracle->count && !verdict.disagreement; i++) {
        story.size = 0;
        verdict = judge_path(oracle, &oracle->scanners[i % oracle->count], (Text){padded, json.length}, &story);
        if (!verdict.disagreement && !text_equals(buffer_text(&first), buffer_text(&story)))
            verdict.disagreement = "the paths differ";
    }
    buffer_free(&first);
    buffer_free(&story);
    free(padded);
    return verdict;
}
