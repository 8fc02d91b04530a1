#include "store/memtable.h"

#include "store/radix_sort.h"

_Static_assert(sizeof(IndexedRecord) == sizeof(SortItem), "slices are sorted as SortItems");

bool memtable_index(Memtable *table, uint64_t key, const char *stored) {
    const Memory *memory = table->arena.memory;
    if (UNLIKELY(!table->slices) && !(table->slices = memory_zeroed(memory, SLICE_COUNT, sizeof(Slice)))) return false;
    table->size += 2 * sizeof(IndexedRecord); /* arrays double */
    return ARRAY_PUSH(memory, table->slices[key >> SLICE_SHIFT], (IndexedRecord){key, stored});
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

bool slice_sort(Slice *slice, const Memory *memory) {
    SortItem *spare = NULL;
    if (slice->count > FEW_ITEMS && !(spare = memory_alloc(memory, slice->count * sizeof *spare))) return false;
    radix_sort((SortItem *)slice->items, spare, slice->count);
    memory_free(memory, spare);
    return true;
}

void memtable_free(Memtable *table) {
    const Memory *memory = table->arena.memory;
    for (size_t i = 0; i < table->blocks.count; i++) memory_free(memory, table->blocks.items[i]);
    for (int slice = 0; table->slices && slice < SLICE_COUNT; slice++) ARRAY_FREE(memory, table->slices[slice]);
    ARRAY_FREE(memory, table->blocks);
    memory_free(memory, table->slices);
    arena_free(&table->arena);
    *table = (Memtable){.arena.memory = memory};
}
