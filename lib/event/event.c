#include "event/event.h"

#include "base/date.h"
#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { SHOWN_LENGTH = 60 };

void event_init(Event *event, const Memory *memory) {
    *event = (Event){.arena = {.memory = memory}};
    event->newest[LEVEL_EVENT] = (Slots){event->present, event->values};
}

void event_clear(Event *event) {
    memset(event->present, 0, sizeof event->present);
    event->params.count = event->properties.count = event->item_params.count = event->items.count = 0;
    arena_reset(&event->arena);
}

void event_free(Event *event) {
    const Memory *memory = event->arena.memory;
    ARRAY_FREE(memory, event->params);
    ARRAY_FREE(memory, event->properties);
    ARRAY_FREE(memory, event->item_params);
    ARRAY_FREE(memory, event->items);
    arena_free(&event->arena);
}

/* Capacity never passes the limit, so that `event_add` need only look at the capacity. */
ga4_status event_grow_list(Event *event, Level level, Error *error) {
    static const struct {
        const char *name;
        size_t limit;
    } lists[LEVEL_COUNT] = {[LEVEL_PARAM] = {"event_params", MAX_PARAMS},
                            [LEVEL_PROPERTY] = {"user_properties", MAX_PARAMS},
                            [LEVEL_ITEM] = {"items", MAX_ITEMS},
                            [LEVEL_ITEM_PARAM] = {"items.item_params", MAX_ITEM_PARAMS}};
    ParamList *params = event_param_list(event, level);
    size_t *capacity = level == LEVEL_ITEM ? &event->items.capacity : &params->capacity, limit = lists[level].limit;
    if (*capacity == limit) {
        return fail(error, GA4_BAD_INPUT, "%s has more than the limit of %zu entries", lists[level].name, limit);
    }
    size_t wanted = *capacity + 16;
    const Memory *memory = event->arena.memory;
    bool grown =
        level == LEVEL_ITEM ? ARRAY_RESERVE(memory, event->items, wanted) : ARRAY_RESERVE(memory, *params, wanted);
    *capacity = LESSER(*capacity, limit);
    return grown ? GA4_OK : fail_memory(error);
}

static Value *slot_of(Event *event, FieldId field) {
    return event_slot(event, FIELDS[field].level, FIELDS[field].slot);
}

static ga4_status wrong_kind(FieldId field, Text shown, Error *error) {
    static const char *const kinds[] = {
        "text", "a whole number within 64 bits", "a number", "true or false", "an object", "a list of objects"};
    int length = (int)LESSER(shown.length, (size_t)SHOWN_LENGTH);
    return fail(error, GA4_BAD_INPUT, "%s must be %s, not \"%.*s\"", FIELDS[field].path.data, kinds[FIELDS[field].type],
                length, shown.data);
}

static bool is_timestamp(FieldId field) {
    return field == FIELD_EVENT_TIMESTAMP || field == FIELD_EVENT_PREVIOUS_TIMESTAMP ||
           field == FIELD_USER_FIRST_TOUCH_TIMESTAMP || field == FIELD_EVENT_ORIGINAL_OCCURRENCE_TIMESTAMP ||
           field == PARAM_FIELD(FIELD_USER_PROPERTIES, PARAM_SET_TIMESTAMP);
}

ga4_status event_set_text(Event *event, FieldId field, Text text, Error *error) {
    Value value = {.text = text};
    bool converted = false;
    switch (FIELDS[field].type) {
    case VALUE_TEXT: converted = true; break;
    case VALUE_INT:
        converted = parse_int(text, &value.integer) || (is_timestamp(field) && parse_timestamp(text, &value.integer));
        break;
    case VALUE_DOUBLE: converted = parse_double(text, &value.real); break;
    case VALUE_BOOL: converted = parse_truth(text, &value.integer); break;
    default: break;
    }
    if (!converted) return wrong_kind(field, text, error);
    *slot_of(event, field) = value;
    return GA4_OK;
}

ga4_status event_set_int(Event *event, FieldId field, int64_t number, Error *error) {
    if (FIELDS[field].type == VALUE_INT) {
        slot_of(event, field)->integer = number;
        return GA4_OK;
    }
    char *digits = arena_alloc(&event->arena, NUMBER_TEXT_MAX);
    if (!digits) return fail_memory(error);
    return event_set_text(event, field, text_between(digits, format_int(digits, number)), error);
}

/* An id such as 1234567.1609459200 looks like a number, but a double keeps neither all its digits nor its last zeros.
 */
static ga4_status refuse_rounded_id(FieldId field, double number, Error *error) {
    char digits[NUMBER_TEXT_MAX];
    const char *name = FIELDS[field].path.data;
    return fail(error, GA4_BAD_INPUT,
                "%s must be text, but has been turned into the float %.*s, which loses digits: give the original file, "
                "or read it again with the column as text (pandas: read_json(..., dtype=False))",
                name, (int)(format_double(digits, number) - digits), digits);
}

ga4_status event_set_double(Event *event, FieldId field, double number, Error *error) {
    if (FIELDS[field].type == VALUE_DOUBLE) {
        slot_of(event, field)->real = number;
        return GA4_OK;
    }
    if (isnan(number)) return GA4_OK;
    int64_t whole;
    bool is_whole = double_to_int(number, &whole);
    if (field_names_a_user(field) && (!is_whole || fabs(number) >= 0x1p53))
        return refuse_rounded_id(field, number, error);
    if (is_whole) return event_set_int(event, field, whole, error);
    char *digits = arena_alloc(&event->arena, NUMBER_TEXT_MAX);
    if (!digits) return fail_memory(error);
    return event_set_text(event, field, text_between(digits, format_double(digits, number)), error);
}

ga4_status event_set_bool(Event *event, FieldId field, bool truth, Error *error) {
    return event_set_text(event, field, truth ? TEXT("true") : TEXT("false"), error);
}

ga4_status event_set_decimal(Event *event, FieldId field, __int128_t units, int scale, Error *error) {
    int64_t exponent = -(int64_t)scale;
    for (; units != (int64_t)units && (units % 10 == 0 || FIELDS[field].type == VALUE_DOUBLE); units /= 10) exponent++;
    if (units != (int64_t)units)
        return fail(error, GA4_BAD_INPUT, "%s has more digits than 64 bits hold", FIELDS[field].path.data);
    char *text = arena_alloc(&event->arena, 2 * (size_t)NUMBER_TEXT_MAX);
    if (!text) return fail_memory(error);
    char *end = format_int(text, (int64_t)units);
    *end = 'e';
    return event_set_text(event, field, text_between(text, format_int(end + 1, exponent)), error);
}

/* A date reads as the export writes it. A timestamp is a date only at midnight: its time zone may not be UTC. */
ga4_status event_set_time(Event *event, FieldId field, int64_t micros, Error *error) {
    if (!is_real_time(micros))
        return fail(error, GA4_BAD_INPUT, "%s must lie in the years 1 to 9999", FIELDS[field].path.data);
    if (field != FIELD_EVENT_DATE) return event_set_int(event, field, micros, error);
    char *text = arena_alloc(&event->arena, NUMBER_TEXT_MAX);
    if (!text) return fail_memory(error);
    char *end = micros % MICROS_PER_DAY ? format_timestamp(text, micros) : format_compact_date(text, date_of(micros));
    return event_set_text(event, field, text_between(text, end), error);
}

/* A SELECT may keep few columns, but many other documents have a list called "items". */
static bool shows_an_event(const Event *event) {
    for (size_t i = 0; i < event->items.count; i++) {
        if (event->items.items[i].present) return true;
    }
    return event_has(event, FIELD_EVENT_NAME) || event_has(event, FIELD_USER_PSEUDO_ID) || event->params.count ||
           event->item_params.count;
}

/* pandas writes a column of datetimes in milliseconds, which would pass for a time in January 1970. */
static bool is_in_coarser_unit(int64_t time, int32_t date) {
    const int64_t year = 365;
    return time > 0 && time < year * MICROS_PER_DAY && date > year &&
           (abs(date_of(time * 1000) - date) <= 1 || llabs(time / (MICROS_PER_DAY / MICROS_PER_SECOND) - date) <= 1);
}

ga4_status event_complete(Event *event, Error *error) {
    if (event->arena.failed) return fail_memory(error);
    bool dated = event_has(event, FIELD_EVENT_DATE), timed = event_has(event, FIELD_EVENT_TIMESTAMP);
    if (!dated && !timed && !shows_an_event(event)) {
        return fail(error, GA4_BAD_INPUT,
                    "not a GA4 export event: it has no event_name, event_timestamp, event_date, user_pseudo_id, "
                    "event_params or items");
    }
    event->date = NO_DATE;
    event->time = 0;
    if (timed) {
        event->time = event->values[FIELD_EVENT_TIMESTAMP].integer;
        if (!is_real_time(event->time)) {
            return fail(error, GA4_BAD_INPUT, "event_timestamp must be microseconds since 1970, not %" PRId64,
                        event->time);
        }
        event->date = date_of(event->time);
    }
    if (dated) {
        Text date = event->values[FIELD_EVENT_DATE].text;
        if (!parse_date_or_midnight(date, &event->date)) {
            return fail(error, GA4_BAD_INPUT, "event_date must be a real date, as YYYYMMDD or YYYY-MM-DD, not \"%.*s\"",
                        (int)LESSER(date.length, (size_t)SHOWN_LENGTH), date.data);
        }
        if (!timed) event->time = event->date * MICROS_PER_DAY;
        if (UNLIKELY(is_in_coarser_unit(event->time, event->date))) {
            return fail(error, GA4_BAD_INPUT,
                        "event_timestamp must be microseconds, but %" PRId64 " is seconds or milliseconds",
                        event->time);
        }
    }
    return GA4_OK;
}
