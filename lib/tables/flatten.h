/* The flat tables: one grain each, lossless, never filtered. */
#ifndef GA4_TABLES_FLATTEN_H
#define GA4_TABLES_FLATTEN_H

#include "hits/event_facts.h"
#include "rows/output.h"

enum { FLAT_TABLE_COUNT = TABLE_ITEM_PARAMS + 1 };

/* Adds the event's rows, under the id of a first occurrence. */
void flatten_event(Output *out, const EventFacts *facts);

/* An event that has turned out not to be a first occurrence, and where its rows are. */
typedef struct {
    uint32_t first_row[FLAT_TABLE_COUNT], end_row[FLAT_TABLE_COUNT];
    uint32_t occurrence;
} Renumbering;

/* Puts the occurrences, given in the order of their rows, into the ids of a sealed batch. False when memory runs out.
 */
bool renumber_ids(Batch *batch, const Renumbering *events, size_t count);

#endif
