/* The values that cannot be taken as they are, one at a time: other types, doubtful text, JSON and maps. */
#include "base/number.h"
#include "input/arrow/arrow_reading.h"
#include "input/json/reshaped.h"

#include <inttypes.h>
#include <stdio.h>

ga4_status arrow_too_large(const Reading *reading) {
    return fail(reading->error, GA4_BAD_INPUT, "the row's text is larger than the limit of %zu MiB",
                MAX_RECORD_SIZE / MIB);
}

ga4_status arrow_out_of_range(const Reading *reading, const ColumnPlan *plan) {
    return fail(reading->error, GA4_BAD_INPUT, "%s is not a valid Arrow array: an offset or index is out of range",
                FIELDS[plan->field].path.data);
}

static ga4_status take_text(Reading *reading, const ColumnPlan *plan, const ArrowColumn *column, int64_t position,
                            Text *text) {
    *text = arrow_text(column, column->width, position);
    if (text->length >= BROKEN_TEXT_LENGTH) return arrow_out_of_range(reading, plan);
    reading->text_size += text->length;
    if (reading->text_size > MAX_RECORD_SIZE) return arrow_too_large(reading);
    if (!arrow_text_is_clean(column, position)) *text = utf8_mended(*text, &reading->event->arena);
    return GA4_OK;
}

static ga4_status convert_decimal(Reading *reading, FieldId field, const ArrowColumn *column, int64_t position) {
    __int128_t units;
    memcpy(&units, column->values + (column->first + position) * column->width, sizeof units);
    return event_set_decimal(reading->event, field, units, column->scale, reading->error);
}

static ga4_status convert_unsigned(Reading *reading, FieldId field, uint64_t number) {
    if (number <= INT64_MAX) return event_set_int(reading->event, field, (int64_t)number, reading->error);
    char *digits = arena_alloc(&reading->event->arena, NUMBER_TEXT_MAX);
    if (!digits) return fail_memory(reading->error);
    size_t length = (size_t)snprintf(digits, NUMBER_TEXT_MAX, "%" PRIu64, number);
    return event_set_text(reading->event, field, (Text){digits, length}, reading->error);
}

/* Follows the dictionary, if there is one. `column` is NULL for a null. */
static ga4_status locate(const Reading *reading, const ColumnPlan *plan, const ArrowColumn **column,
                         int64_t *position) {
    const ArrowColumn *found = &plan->column;
    if (plan->is_encoded) {
        *position = found->layout == LAYOUT_SIGNED ? arrow_signed(found, found->width, *position)
                                                   : (int64_t)arrow_unsigned(found, found->width, *position);
        found = &plan->inner;
        if (*position < 0 || *position >= found->count) return arrow_out_of_range(reading, plan);
    }
    *column = found->layout != LAYOUT_NULL && arrow_is_valid(found, *position) ? found : NULL;
    return GA4_OK;
}

/* Any value, into the event's newest element. `field` is the plan's own, or a member of the map that it is in. */
static ga4_status convert(Reading *reading, const ColumnPlan *plan, FieldId field, int64_t position) {
    const ArrowColumn *column = NULL;
    TRY(locate(reading, plan, &column, &position));
    if (!column) return GA4_OK;
    Event *event = reading->event;
    Error *error = reading->error;
    int64_t micros;
    Text text;
    switch (column->layout) {
    case LAYOUT_SIGNED: return event_set_int(event, field, arrow_signed(column, column->width, position), error);
    case LAYOUT_FLOAT: return event_set_double(event, field, arrow_double(column, column->width, position), error);
    case LAYOUT_UNSIGNED: return convert_unsigned(reading, field, arrow_unsigned(column, column->width, position));
    case LAYOUT_BOOL: return event_set_bool(event, field, arrow_bool(column, position), error);
    case LAYOUT_DECIMAL: return convert_decimal(reading, field, column, position);
    case LAYOUT_TIME:
        return event_set_time(event, field, arrow_micros(column, position, &micros) ? micros : INT64_MAX, error);
    default: break;
    }
    TRY(take_text(reading, plan, column, position, &text));
    if (field != plan->field) return event_set_map_text(event, field, text, reading->unknown, error);
    return plan->kind == COLUMN_JSON ? event_set_json(event, field, text, reading->unknown, error)
                                     : event_set_text(event, field, text, error);
}

ga4_status arrow_convert_leaves(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    while (valid) {
        int element = take_lowest_bit(&valid);
        turn_to(reading, run, element);
        TRY(convert(reading, plan, plan->field, run->position + element));
    }
    return GA4_OK;
}

ga4_status arrow_read_json_texts(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    for (int i = 0; i < run->count; i++) {
        if (run->level == LEVEL_ITEM) begin_item_params(run, i);
        turn_to(reading, run, i);
        if (valid >> i & 1) TRY(convert(reading, plan, plan->field, run->position + i));
    }
    return GA4_OK;
}

static ga4_status read_map_entry(Reading *reading, const ColumnPlan *map, int64_t entry) {
    const ColumnPlan *keys = map + 1, *values = map + 2;
    if (keys->column.layout == LAYOUT_NULL || !arrow_is_valid(&map->inner, entry) ||
        !arrow_is_valid(&keys->column, entry) || !arrow_is_valid(&values->column, entry)) {
        return GA4_OK;
    }
    const ArrowColumn *texts = NULL;
    int64_t position = entry;
    Text key;
    TRY(locate(reading, keys, &texts, &position));
    if (!texts) return GA4_OK;
    TRY(take_text(reading, keys, texts, position, &key));
    FieldId field = field_child(map->field, key);
    if (field != NO_FIELD) return convert(reading, values, field, entry);
    if (reading->unknown) unknown_fields_note(reading->unknown, map->field, key);
    return GA4_OK;
}

ga4_status arrow_read_maps(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    while (valid) {
        int element = take_lowest_bit(&valid);
        int64_t at, end;
        TRY(find_elements(reading, plan, run->position + element, &at, &end));
        turn_to(reading, run, element);
        for (; at < end; at++) TRY(read_map_entry(reading, plan, at));
    }
    return GA4_OK;
}
