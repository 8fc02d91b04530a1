/* Reads a range of a store's keys in order, merging its table and its runs. Cursors over different slices can work at
 * the same time; the store must not change meanwhile. */
#ifndef GA4_STORE_CURSOR_H
#define GA4_STORE_CURSOR_H

#include "base/heap.h"
#include "store/key_filter.h"
#include "store/store.h"

typedef struct {
    Memtable *table; /* or NULL */
    const Run *runs;
    size_t run_count;
    uint64_t low, high; /* both included */
    size_t buffer_budget;
    const KeyFilter *only; /* or NULL for every key */
} Selection;

typedef struct Strand Strand;

/* All zeros is closed. It can be opened again, which reuses its buffers. */
typedef struct {
    Record record;   /* the current one; null bytes before the first and after the last */
    bool is_lasting; /* its bytes last as long as the store's table, not just until the next */

    const Store *store;
    Selection selection;
    Strand *strands;
    size_t strand_capacity;
    Heap ahead;
    Strand *current;
    Slice picked; /* what `only` leaves of a slice */
} Cursor;

ga4_status cursor_open_selection(Cursor *cursor, const Store *store, Selection selection, Error *error);
ga4_status cursor_next(Cursor *cursor, Error *error);
void cursor_free(Cursor *cursor);

/* Opens it on the whole store and moves to the first record. */
ga4_status cursor_open(Cursor *cursor, Store *store, uint64_t low, uint64_t high, size_t buffer_budget, Error *error);
ga4_status cursor_open_filtered(Cursor *cursor, Store *store, uint64_t low, uint64_t high, size_t buffer_budget,
                                const KeyFilter *only, Error *error);

static inline bool cursor_has_key(const Cursor *cursor, uint64_t key) {
    return cursor->record.bytes.data && cursor->record.key == key;
}

/* Calls `take` with every record of the store. */
typedef ga4_status (*RecordTaker)(void *context, Record record);
ga4_status store_each(Store *store, RecordTaker take, void *context, Error *error);

#endif
