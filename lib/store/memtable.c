#include "store/memtable.h"

enum { SHORT_PART = 48 };

bool memtable_index(Memtable *table, uint64_t key, const char *stored) {
    const Memory *memory = table->arena.memory;
    if (UNLIKELY(!table->parts) && !(table->parts = memory_zeroed(memory, PART_COUNT, sizeof(Part)))) return false;
    table->size += 2 * sizeof(Entry); /* arrays double */
    return ARRAY_PUSH(memory, table->parts[key >> PART_SHIFT], (Entry){key, stored});
}

bool memtable_add(Memtable *table, Record record) {
    char *stored = arena_alloc(&table->arena, STORED_LENGTH_SIZE + record.bytes.length);
    if (!stored) return false;
    store32(stored, (uint32_t)record.bytes.length);
    copy_bytes(stored + STORED_LENGTH_SIZE, record.bytes.data, record.bytes.length);
    table->size += 2 * (size_t)STORED_LENGTH_SIZE + record.bytes.length;
    return memtable_index(table, record.key, stored);
}

bool memtable_adopt(Memtable *table, void *block, size_t size) {
    table->size += size;
    if (ARRAY_PUSH(table->arena.memory, table->blocks, block)) return true;
    memory_free(table->arena.memory, block);
    return false;
}

static void insertion_sort(Entry *entries, size_t count) {
    for (size_t sorted = 1; sorted < count; sorted++) {
        Entry entry = entries[sorted];
        size_t at = sorted;
        for (; at > 0 && entries[at - 1].key > entry.key; at--) entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

/* By the highest byte in which the keys differ, then each bucket in turn. */
static void radix_sort(Entry *entries, Entry *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) differing |= entries[i].key ^ entries[0].key;
    if (count <= SHORT_PART || !differing) {
        insertion_sort(entries, count);
        return;
    }
    int shift = (63 - __builtin_clzll(differing)) / 8 * 8;
    size_t ends[257] = {0};
    for (size_t i = 0; i < count; i++) ends[(entries[i].key >> shift & 0xFF) + 1]++;
    for (int byte = 1; byte < 256; byte++) ends[byte] += ends[byte - 1];
    for (size_t i = 0; i < count; i++) spare[ends[entries[i].key >> shift & 0xFF]++] = entries[i];
    memcpy(entries, spare, count * sizeof *entries);
    for (size_t byte = 0, start = 0; byte < 256; start = ends[byte++]) {
        if (ends[byte] - start > 1) radix_sort(entries + start, spare, ends[byte] - start);
    }
}

bool memtable_sort_part(Memtable *table, int part) {
    Part *entries = &table->parts[part];
    Entry *spare = NULL;
    if (entries->count > SHORT_PART && !(spare = memory_alloc(table->arena.memory, entries->count * sizeof *spare)))
        return false;
    radix_sort(entries->items, spare, entries->count);
    memory_free(table->arena.memory, spare);
    return true;
}

void memtable_free(Memtable *table) {
    const Memory *memory = table->arena.memory;
    for (size_t i = 0; i < table->blocks.count; i++) memory_free(memory, table->blocks.items[i]);
    for (int part = 0; table->parts && part < PART_COUNT; part++) ARRAY_FREE(memory, table->parts[part]);
    ARRAY_FREE(memory, table->blocks);
    memory_free(memory, table->parts);
    arena_free(&table->arena);
    *table = (Memtable){.arena.memory = memory};
}
