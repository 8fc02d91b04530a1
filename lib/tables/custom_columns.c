#include "tables/custom_columns.h"

#include "base/number.h"
#include "formats/url.h"

Text custom_value(const EventFacts *facts, const CustomColumn *column, size_t position) {
    Event *event = facts->event;
    switch (column->origin) {
    case FROM_EVENT_PARAM: return fact_text(facts, find_parameter(event->params, column->key));
    case FROM_USER_PROPERTY: return fact_text(facts, find_parameter(event->properties, column->key));
    case FROM_URL_PARAM: return url_parameter(facts->url_as_sent, column->key, &event->arena);
    case FROM_ITEM_PARAM: return fact_text(facts, find_parameter(event_item_params(event, position), column->key));
    default: return item_text(&event->items.items[position], column->item_slot);
    }
}

bool set_custom(Row row, int number, Text value) {
    if (!value.data) return false;
    int64_t whole;
    double real;
    switch (row.batch->table->columns[number].type) {
    case GA4_TYPE_INT64:
        if (!parse_int(value, &whole)) return false;
        set_int(row, number, whole);
        return true;
    case GA4_TYPE_DOUBLE:
        if (!parse_double(value, &real) || !isfinite(real)) return false;
        set_double(row, number, real);
        return true;
    case GA4_TYPE_BOOL:
        if (!parse_truth(value, &whole)) return false;
        set_bool(row, number, whole);
        return true;
    default: set_text(row, number, value); return true;
    }
}

Text pack_custom_values(const EventFacts *facts, const Needs *needs, bool of_item, size_t position, Buffer *buffer) {
    bool any = false;
    buffer->size = 0;
    for (size_t i = 0; i < facts->settings->columns.count; i++) {
        const CustomColumn *column = &facts->settings->columns.items[i];
        if (is_of_item(column) != of_item) continue;
        Text value = needs_custom_column(needs, column) ? custom_value(facts, column, position) : NO_TEXT;
        buffer_add_counted(buffer, value);
        any |= value.data != NULL;
    }
    return any ? buffer_text(buffer) : NO_TEXT;
}

void unpack_custom_values(const Settings *settings, Text packed, bool of_item, Text *values) {
    Reader reader = reader_of(packed);
    for (size_t i = 0; i < settings->columns.count; i++) {
        if (is_of_item(&settings->columns.items[i]) == of_item) values[i] = read_counted(&reader);
    }
}

void set_custom_columns(const Settings *settings, Row row, Text packed, bool of_item) {
    Reader reader = reader_of(packed);
    for (size_t i = 0; packed.data && i < settings->columns.count; i++) {
        const CustomColumn *column = &settings->columns.items[i];
        if (is_of_item(column) != of_item) continue;
        Text value = read_counted(&reader);
        if (column->column[row.batch->table->id]) set_custom(row, column->column[row.batch->table->id], value);
    }
}
