/* Parameters that the configuration promotes to typed columns. Values travel as text and are converted on output. */
#ifndef GA4_TABLES_CUSTOM_COLUMNS_H
#define GA4_TABLES_CUSTOM_COLUMNS_H

#include "hits/event_facts.h"
#include "rows/output.h"

static inline bool is_of_item(const CustomColumn *column) {
    return column->origin == FROM_ITEM_PARAM || column->origin == FROM_ITEM_FIELD;
}

/* `position` says which item, for an item's column. */
Text custom_value(const EventFacts *facts, const CustomColumn *column, size_t position);

/* Leaves the cell null, and is false, if the value does not convert exactly. */
bool set_custom(Row row, int number, Text value);

/* For a waiting hit or item: the values that chosen tables show, one after another. Null if none is filled. */
Text pack_custom_values(const EventFacts *facts, const Needs *needs, bool of_item, size_t position, Buffer *buffer);

/* Sets `values[i]` for each of the settings' columns of that kind. */
void unpack_custom_values(const Settings *settings, Text packed, bool of_item, Text *values);

/* Sets the row's custom columns of that kind from packed values. */
void set_custom_columns(const Settings *settings, Row row, Text packed, bool of_item);

#endif
