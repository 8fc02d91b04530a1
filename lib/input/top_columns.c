#include "input/top_columns.h"

#define NESTED_TABLE \
    "export the nested table analytics_<property id>.events_YYYYMMDD instead, with its event_params and items"

static const char *const ENVELOPES[] = {"raw", "_airbyte_data", "record_content"};
static const char *const ITEM_ONLY[] = {"item_category5", "creative_slot"};
static const char *const PARAMETER_PREFIXES[] = {"param_", "params_"};
static const char *const PARAMETERS[] = {"session_number",       "session_id",    "session_key", "unique_item_id",
                                         "page_location",        "page_referrer", "page_title",  "session_engaged",
                                         "engagement_time_msec", "string_value",  "int_value"};

static bool is_among(Text name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_equals_ignoring_case(name, text_of(names[i]))) return true;
    }
    return false;
}

/* With ".", "_" or "__" between its parts. */
static bool spells_path(Text name, Text path) {
    const char *at = name.data, *end = text_end(name);
    for (size_t i = 0; i < path.length; i++) {
        if (at == end) return false;
        char letter = ascii_lower(*at++);
        if (path.data[i] == '.' && letter == '_') {
            at += at < end && *at == '_';
        } else if (letter != path.data[i]) {
            return false;
        }
    }
    return at == end;
}

static bool ends_in_word(Text name, Text word) {
    if (name.length < word.length) return false;
    const char *start = text_end(name) - word.length;
    return text_equals_ignoring_case((Text){start, word.length}, word) &&
           (start == name.data || start[-1] == '_' || start[-1] == '.');
}

static bool was_lifted(Text name) {
    for (size_t i = 0; i < COUNT_OF(PARAMETER_PREFIXES); i++) {
        Text prefix = text_of(PARAMETER_PREFIXES[i]);
        if (text_equals_ignoring_case((Text){name.data, LESSER(name.length, prefix.length)}, prefix)) return true;
    }
    for (size_t i = 0; i < COUNT_OF(PARAMETERS); i++) {
        if (ends_in_word(name, text_of(PARAMETERS[i]))) return true;
    }
    for (int field = 0; field < FIELD_COUNT; field++) {
        if (field_is_leaf(field) && spells_path(name, FIELDS[field].path)) return true;
    }
    return field_child(FIELD_ECOMMERCE, name) != NO_FIELD || field_child(FIELD_ITEMS, name) != NO_FIELD;
}

void top_columns_add(TopColumns *top, Text name, FieldId field) {
    top->holds_events |= tells_of_events(field);
    top->has_params |= field == FIELD_EVENT_PARAMS;
    if (field != NO_FIELD) return;
    top->has_brand |= text_equals(name, TEXT("brand"));
    top->has_key |= text_equals_ignoring_case(name, TEXT("key"));
    top->has_value |= text_equals_ignoring_case(name, TEXT("value"));
    if (is_among(name, ITEM_ONLY, COUNT_OF(ITEM_ONLY))) top->unnested = name;
    if (!top->has_params && !top->flattened.data && was_lifted(name)) top->flattened = name;
}

ga4_status top_columns_check(const TopColumns *top, Error *error) {
    if (!top->holds_events) return GA4_OK;
    if (!top->has_params && top->flattened.data) {
        return fail(error, GA4_BAD_INPUT,
                    "this table is already flattened%s: it has the column %.*s and no event_params; " NESTED_TABLE,
                    top->has_brand ? ", perhaps one that libga4 wrote" : "",
                    (int)LESSER(top->flattened.length, (size_t)80), top->flattened.data);
    }
    Text sign = top->has_key && top->has_value ? TEXT("key") : top->unnested;
    if (!sign.data) return GA4_OK;
    return fail(
        error, GA4_BAD_INPUT,
        "this table is already flattened: its column %.*s comes from UNNEST, which repeats each event; " NESTED_TABLE,
        TEXT_ARGS(sign));
}

bool may_be_envelope(const TopColumns *top, Text name) {
    return !top->has_params && (!top->holds_events || is_among(name, ENVELOPES, COUNT_OF(ENVELOPES)));
}

bool hints_at_unnesting(Text name) {
    return text_equals_ignoring_case(name, TEXT("key")) || is_among(name, ITEM_ONLY, COUNT_OF(ITEM_ONLY));
}
