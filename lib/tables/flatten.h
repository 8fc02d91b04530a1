/* The flat tables: one grain each, lossless, never filtered. */
#ifndef GA4_TABLES_FLATTEN_H
#define GA4_TABLES_FLATTEN_H

#include "hits/event_facts.h"
#include "rows/output.h"

#define ONE_IF_FLAT(with, T, traits, ...) +(((traits)&TRAIT_FLAT) != 0) // NOLINT(bugprone-macro-parentheses): a term
enum { FLAT_TABLE_COUNT = 0 TABLES(ONE_IF_FLAT, ) };

/* Every flat table has an id right after its date; `items` has two. */
enum { FLAT_ID_COLUMN = COLUMN_DATE + 1 };

/* A flat table's place among those. */
static inline int flat_place(TableId table) {
    return __builtin_popcountll(FLAT_TABLES & (TABLE_BIT(table) - 1));
}

/* Notes how many rows each of them has so far. */
static inline void count_flat_rows(const Output *out, uint32_t rows[FLAT_TABLE_COUNT]) {
    for (TableSet left = FLAT_TABLES; left; rows++) {
        const Batch *batch = out->batches[take_lowest_bit(&left)];
        *rows = batch ? batch->rows : 0;
    }
}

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
