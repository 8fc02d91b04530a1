/* The latest record of each key, to be looked up while more are added: a hash table that spills to a store. Several
 * threads can look up at once, each with a cursor of its own, while nothing is added. */
#ifndef GA4_STORE_RECORD_MAP_H
#define GA4_STORE_RECORD_MAP_H

#include "base/hash_table.h"
#include "store/cursor.h"

typedef struct {
    Pool pool;
    HashTable table;
    uint64_t seed;
    Store spilled;
} RecordMap;

/* A record for which `has_expired` is true counts as absent. */
void record_map_init(RecordMap *map, Spill *spill, size_t budget, bool (*has_expired)(void *context, Record record),
                     void *context);
/* Leaves it empty and usable. */
void record_map_free(RecordMap *map);

static inline bool record_map_is_empty(const RecordMap *map) {
    return map->pool.arena.size == 0 && store_is_empty(&map->spilled);
}

ga4_status record_map_put(RecordMap *map, Record record, Error *error);

/* The bytes are null if there is none, and last until the map changes or `search` is used again. */
ga4_status record_map_get(RecordMap *map, uint64_t key, Cursor *search, Text *bytes, Error *error);

ga4_status record_map_each(RecordMap *map, RecordTaker take, void *context, Error *error);

#endif
