#include "hits/custom_values.h"

#include "base/number.h"
#include "formats/url.h"

#include <math.h>

static Text value_as_text(FieldId field, Value value, Arena *arena) {
    if (FIELDS[field].type == VALUE_TEXT) return value.text;
    if (FIELDS[field].type == VALUE_BOOL) return value.integer ? TEXT("true") : TEXT("false");
    bool is_real = FIELDS[field].type == VALUE_DOUBLE;
    char *text = is_real && !isfinite(value.real) ? NULL : arena_alloc(arena, NUMBER_TEXT_MAX);
    if (!text) return NO_TEXT;
    return text_between(text, is_real ? format_double(text, value.real) : format_int(text, value.integer));
}

Text custom_value(const EventFacts *facts, const CustomColumn *column, size_t position) {
    Event *event = facts->event;
    switch (column->origin) {
    case FROM_EVENT_PARAM: return fact_text(facts, find_parameter(event->params, column->key));
    case FROM_USER_PROPERTY: return fact_text(facts, find_parameter(event->properties, column->key));
    case FROM_URL_PARAM: return url_parameter(facts->url_as_sent, column->key, &event->arena);
    case FROM_ITEM_PARAM: return fact_text(facts, find_parameter(event_item_params(event, position), column->key));
    case FROM_FIELD:
        if (!event_has(event, column->field)) return NO_TEXT;
        return filled(value_as_text(column->field, event->values[column->field], &event->arena));
    default: break;
    }
    const Item *item = &event->items.items[position];
    if (!item_has(item, column->item_slot)) return NO_TEXT;
    return value_as_text(column->field, item->values[column->item_slot], &event->arena);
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
        if (column->origin == FROM_ITEM_FIELD || column->origin == FROM_FIELD) field_set_add(fields, column->field);
    }
}

void unpack_custom_values(const Settings *settings, Text packed, bool of_item, Text *values) {
    Reader reader = reader_of(packed);
    for (size_t i = 0; i < settings->columns.count; i++) {
        if (is_of_item(&settings->columns.items[i]) == of_item) values[i] = read_counted(&reader);
    }
}
