#include "store/record_map.h"

#include "base/hash.h"

typedef struct {
    HashNode node;
    uint64_t key;
    char stored[]; /* as in a Memtable */
} MapEntry;

void record_map_init(RecordMap *map, Spill *spill, size_t budget, bool (*has_expired)(void *context, Record record),
                     void *context) {
    *map = (RecordMap){.pool.arena.memory = spill->memory, .seed = hash_random_seed()};
    store_init(&map->spilled, spill, (StoreOptions){budget / 2, true, true, budget / 32 * 8, has_expired, context});
}

static void empty_table(RecordMap *map) {
    const Memory *memory = map->pool.arena.memory;
    arena_free(&map->pool.arena);
    map->pool = (Pool){.arena.memory = memory};
    map->table = (HashTable){0};
}

void record_map_free(RecordMap *map) {
    empty_table(map);
    store_free(&map->spilled);
}

static uint64_t hash_of(const RecordMap *map, uint64_t key) {
    return hash_fold(key ^ map->seed, HASH_ODD_A);
}

static MapEntry *find_entry(const RecordMap *map, uint64_t key) {
    uint64_t hash = hash_of(map, key);
    for (HashNode *node = hash_table_find(&map->table, hash); node; node = hash_chain_find(node->next, hash)) {
        if (((MapEntry *)node)->key == key) return (MapEntry *)node;
    }
    return NULL;
}

static Record record_of(const HashNode *node) {
    const MapEntry *entry = (const MapEntry *)node;
    return (Record){entry->key, stored_bytes(entry->stored)};
}

static size_t entry_size(Record record) {
    return sizeof(MapEntry) + STORED_LENGTH_SIZE + record.bytes.length;
}

static bool is_live(const RecordMap *map, Record record) {
    const StoreOptions *options = &map->spilled.options;
    return record.bytes.data && !options->has_expired(options->context, record);
}

static ga4_status spill_table(RecordMap *map, Error *error) {
    Memtable *index = &map->spilled.table;
    for (HashNode *node = NULL; (node = hash_table_next(&map->table, node));) {
        const MapEntry *entry = (MapEntry *)node;
        if (!memtable_index(index, entry->key, entry->stored)) return fail_memory(error);
    }
    index->size = map->pool.arena.size;
    TRY(store_spill(&map->spilled, index, error));
    empty_table(map);
    return GA4_OK;
}

ga4_status record_map_put(RecordMap *map, Record record, Error *error) {
    MapEntry *entry = pool_alloc(&map->pool, entry_size(record)), *older = find_entry(map, record.key);
    if (!entry) return fail_memory(error);
    *entry = (MapEntry){{NULL, hash_of(map, record.key)}, record.key};
    store32(entry->stored, (uint32_t)record.bytes.length);
    copy_bytes(entry->stored + STORED_LENGTH_SIZE, record.bytes.data, record.bytes.length);
    if (older) {
        hash_table_remove(&map->table, &older->node);
        pool_give_back(&map->pool, older, entry_size(record_of(&older->node)));
    }
    if (!hash_table_add(&map->pool, &map->table, &entry->node)) return fail_memory(error);
    return map->pool.arena.size > map->spilled.options.budget ? spill_table(map, error) : GA4_OK;
}

ga4_status record_map_get(RecordMap *map, uint64_t key, Cursor *search, Text *bytes, Error *error) {
    const MapEntry *entry = find_entry(map, key);
    Record found = entry ? record_of(&entry->node) : (Record){key, NO_TEXT};
    if (!entry && store_may_have_spilled(&map->spilled, key)) {
        TRY(cursor_open(search, &map->spilled, key, key, 0, error));
        found = search->record;
    }
    *bytes = is_live(map, found) ? found.bytes : NO_TEXT;
    return GA4_OK;
}

typedef struct {
    const RecordMap *map;
    RecordTaker take;
    void *context;
} MapWalk;

static ga4_status take_unless_replaced(void *context, Record record) {
    const MapWalk *walk = context;
    return is_live(walk->map, record) && !find_entry(walk->map, record.key) ? walk->take(walk->context, record)
                                                                            : GA4_OK;
}

ga4_status record_map_each(RecordMap *map, RecordTaker take, void *context, Error *error) {
    TRY(store_each(&map->spilled, take_unless_replaced, &(MapWalk){map, take, context}, error));
    for (HashNode *node = NULL; (node = hash_table_next(&map->table, node));) {
        if (is_live(map, record_of(node))) TRY(take(context, record_of(node)));
    }
    return GA4_OK;
}
