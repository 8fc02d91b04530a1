/* Records with 64-bit keys, read back in order of key, in bounded memory: past its budget a store spills runs to
 * temporary files without names, and merges them when they get many. Everything that can outgrow memory is in one. */
#ifndef GA4_STORE_STORE_H
#define GA4_STORE_STORE_H

#include "store/memtable.h"

#include <stdatomic.h>

/* What all of a pipeline's stores share. */
typedef struct {
    const Memory *memory;
    const char *temp_folder;
    atomic_int_fast64_t spilled_bytes;
} Spill;

typedef struct {
    size_t budget;
    /* It is searched by key, so it keeps few runs with many landmarks. */
    bool is_searched;
    /* The records of a key in a newer run replace those in older ones. */
    bool newest_wins;
    /* Bytes for a filter that answers most searches for absent keys without reading. */
    size_t filter_size;
    /* If given, records for which it is true may be dropped. */
    bool (*has_expired)(void *context, Record record);
    void *context;
} StoreOptions;

typedef struct {
    Spill *spill;
    StoreOptions options;
    Memtable table;
    ARRAY(Run) runs; /* oldest first; those of one level share a file */
    uint64_t *filter;
} Store;

void store_init(Store *store, Spill *spill, StoreOptions options);
/* Leaves it empty and usable. */
void store_free(Store *store);

static inline bool store_is_empty(const Store *store) {
    return store->table.size == 0 && store->runs.count == 0;
}

ga4_status store_add(Store *store, Record record, Error *error);

/* Writes a table, the store's own or one taken from it, as the newest run, and frees it. Touches nothing else of the
 * store but its runs. */
ga4_status store_spill(Store *store, Memtable *table, Error *error);

/* The same for `size` bytes of records, which `next` gives in order of key and ends with one of null bytes. */
typedef ga4_status (*RecordSource)(void *context, Record *record, Error *error);
ga4_status store_add_run(Store *store, RecordSource next, void *context, uint64_t size, Error *error);

/* False only if no run has the key. */
bool store_may_have_spilled(const Store *store, uint64_t key);

#endif
