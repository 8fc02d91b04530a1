/* Records in memory, divided into slices by their keys and sorted only when they are read. */
#ifndef GA4_STORE_MEMTABLE_H
#define GA4_STORE_MEMTABLE_H

#include "base/arena.h"
#include "store/run.h"

/* A stored record is a 32-bit length and its bytes. */
enum { STORED_LENGTH_SIZE = 4 };

typedef struct {
    uint64_t key;
    const char *stored;
} IndexedRecord;

typedef ARRAY(IndexedRecord) Slice;

/* Start one as `(Memtable){.arena.memory = memory}`. */
typedef struct {
    Arena arena;
    ARRAY(void *) blocks;
    Slice *slices;
    size_t size; /* of the memory that it holds, about */
} Memtable;

static inline Text stored_bytes(const char *stored) {
    return (Text){stored + STORED_LENGTH_SIZE, load32(stored)};
}

/* These are false when memory runs out. */
bool memtable_add(Memtable *table, Record record);
/* Takes over an allocation of stored records, also on failure; `memtable_index` then adds each without a copy. */
bool memtable_adopt(Memtable *table, void *block, size_t size);
bool memtable_index(Memtable *table, uint64_t key, const char *stored);
/* Equal keys stay in the order they came. Different slices can be sorted at the same time. */
bool slice_sort(Slice *slice, const Memory *memory);

void memtable_free(Memtable *table);

#endif
