/* The values of the configuration's `columns`. They travel as text and are converted on output. */
#ifndef GA4_HITS_CUSTOM_VALUES_H
#define GA4_HITS_CUSTOM_VALUES_H

#include "base/buffer.h"
#include "hits/event_facts.h"

static inline bool is_of_item(const CustomColumn *column) {
    return column->origin == FROM_ITEM_PARAM || column->origin == FROM_ITEM_FIELD;
}

/* `position` says which item, for an item's column. */
Text custom_value(const EventFacts *facts, const CustomColumn *column, size_t position);

/* For a waiting hit or item: the values that any derived table shows, one after another. They break ties, so they are
 * the same whichever tables are chosen. Null if none is filled. */
Text pack_custom_values(const EventFacts *facts, bool of_item, size_t position, Buffer *buffer);

/* Adds the export's fields that those come from. */
void add_custom_value_fields(const Settings *settings, bool of_items_too, FieldSet *fields);

/* Sets `values[i]` for each of the settings' columns of that kind. */
void unpack_custom_values(const Settings *settings, Text packed, bool of_item, Text *values);

#endif
