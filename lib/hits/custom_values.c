#include "hits/custom_values.h"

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

static bool is_derived(const CustomColumn *column) {
    for (TableSet tables = DERIVED_TABLES; tables;) {
        if (column->column[take_lowest_bit(&tables)]) return true;
    }
    return false;
}

Text pack_custom_values(const EventFacts *facts, bool of_item, size_t position, Buffer *buffer) {
    bool any = false;
    buffer->size = 0;
    for (size_t i = 0; i < facts->settings->columns.count; i++) {
        const CustomColumn *column = &facts->settings->columns.items[i];
        if (is_of_item(column) != of_item) continue;
        Text value = is_derived(column) ? custom_value(facts, column, position) : NO_TEXT;
        buffer_add_counted(buffer, value);
        any |= value.data != NULL;
    }
    return any ? buffer_text(buffer) : NO_TEXT;
}

void add_custom_value_fields(const Settings *settings, bool of_items_too, FieldSet *fields) {
    for (size_t i = 0; i < settings->columns.count; i++) {
        const CustomColumn *column = &settings->columns.items[i];
        if (!is_derived(column) || (is_of_item(column) && !of_items_too)) continue;
        if (column->origin == FROM_USER_PROPERTY) field_set_add(fields, FIELD_USER_PROPERTIES);
        if (column->origin == FROM_ITEM_PARAM) field_set_add(fields, FIELD_ITEM_PARAMS);
        if (column->origin == FROM_ITEM_FIELD) field_set_add(fields, ITEM_FIELD(column->item_slot));
    }
}

void unpack_custom_values(const Settings *settings, Text packed, bool of_item, Text *values) {
    Reader reader = reader_of(packed);
    for (size_t i = 0; i < settings->columns.count; i++) {
        if (is_of_item(&settings->columns.items[i]) == of_item) values[i] = read_counted(&reader);
    }
}
