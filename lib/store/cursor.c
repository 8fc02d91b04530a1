#include "store/cursor.h"

enum { LEAST_STEP = 4 * KIB, GREATEST_STEP = 128 * KIB, PREFETCH_DISTANCE = 8 };

/* The table or one run. The records of a key come in the order they were added, or the newest first where it wins. */
struct Strand {
    HeapNode node;
    Record record;
    RunReader reader;
    int slice;
    const IndexedRecord *entry, *end;
};

/* Nearly every record of a slice lies on a page of its own. Before sorting, those pages are in the order of their
 * addresses, in which the processor finds them far sooner. */
static void prefetch_unsorted(const Slice *slice) {
    for (size_t i = 0; i < slice->count; i++) __builtin_prefetch(slice->items[i].stored, 0, 2);
}

static bool pick(Cursor *cursor, const Slice *slice) {
    cursor->picked.count = 0;
    for (size_t i = 0; i < slice->count; i++) {
        if (!key_filter_has(cursor->selection.only, slice->items[i].key)) continue;
        if (!ARRAY_PUSH(cursor->store->spill->memory, cursor->picked, slice->items[i])) return false;
    }
    return true;
}

static bool is_passed_over(const Selection *selection, uint64_t key) {
    if (key < selection->low) return true;
    return UNLIKELY(selection->only) && key <= selection->high && !key_filter_has(selection->only, key);
}

static ga4_status next_in_table(Cursor *cursor, Strand *strand, Error *error) {
    Memtable *table = cursor->selection.table;
    while (strand->entry == strand->end) {
        if (strand->slice > (int)(cursor->selection.high >> SLICE_SHIFT)) {
            strand->record.bytes = NO_TEXT;
            return GA4_OK;
        }
        Slice *slice = &table->slices[strand->slice++];
        if (cursor->selection.only) {
            if (!pick(cursor, slice)) return fail_memory(error);
            slice = &cursor->picked;
        }
        if (slice->count == 0) continue;
        if (cursor->selection.low != cursor->selection.high) prefetch_unsorted(slice);
        if (!slice_sort(slice, table->arena.memory)) return fail_memory(error);
        strand->entry = slice->items;
        strand->end = slice->items + slice->count;
    }
    if (strand->end - strand->entry > PREFETCH_DISTANCE) {
        for (int line = 0; line < 3; line++) __builtin_prefetch(strand->entry[PREFETCH_DISTANCE].stored + 64 * line);
    }
    strand->record = (Record){strand->entry->key, stored_bytes(strand->entry->stored)};
    strand->entry++;
    return GA4_OK;
}

/* Moves a strand that is in the heap to its next record in range. */
static ga4_status step_strand(Cursor *cursor, Strand *strand, Error *error) {
    Record *record = &strand->record;
    do {
        TRY(strand == cursor->strands ? next_in_table(cursor, strand, error)
                                      : run_next(&strand->reader, record, error));
    } while (record->bytes.data && is_passed_over(&cursor->selection, record->key));
    if (!record->bytes.data || record->key > cursor->selection.high) {
        heap_remove(&cursor->ahead, &strand->node);
        return GA4_OK;
    }
    strand->node.time = (int64_t)(record->key ^ (uint64_t)INT64_MIN);
    if (cursor->ahead.count > 1) heap_update(&cursor->ahead, &strand->node);
    return GA4_OK;
}

static bool make_strands(Cursor *cursor, const Store *store, size_t count) {
    if (count <= cursor->strand_capacity) return true;
    cursor_free(cursor);
    cursor->store = store;
    cursor->strands = memory_zeroed(store->spill->memory, count, sizeof(Strand) + sizeof(void *));
    if (!cursor->strands) return false;
    cursor->strand_capacity = count;
    cursor->ahead = (Heap){(void **)(cursor->strands + count), 0, (uint32_t)count};
    for (size_t i = 0; i < count; i++) cursor->strands[i].reader.buffer.memory = store->spill->memory;
    return true;
}

ga4_status cursor_open_selection(Cursor *cursor, const Store *store, Selection selection, Error *error) {
    if (!make_strands(cursor, store, selection.run_count + 1)) return fail_memory(error);
    cursor->store = store;
    cursor->selection = selection;
    cursor->record.bytes = NO_TEXT;
    cursor->current = NULL;
    cursor->ahead.count = 0;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there are never SIZE_MAX runs
    size_t share = selection.buffer_budget / (selection.run_count + 1);
    size_t step = GREATER(LESSER(share, (size_t)GREATEST_STEP), (size_t)LEAST_STEP);
    for (size_t age = selection.table && selection.table->slices ? 0 : 1; age <= selection.run_count; age++) {
        Strand *strand = &cursor->strands[age];
        strand->node = (HeapNode){INT64_MAX, store->options.newest_wins ? age : selection.run_count - age, 0};
        strand->slice = (int)(selection.low >> SLICE_SHIFT);
        strand->entry = strand->end = NULL;
        if (age)
            run_seek(&strand->reader, &selection.runs[selection.run_count - age], selection.low, selection.high, step);
        heap_add(NULL, &cursor->ahead, &strand->node); /* it has room, so needs no pool */
        TRY(step_strand(cursor, strand, error));
    }
    return GA4_OK;
}

ga4_status cursor_next(Cursor *cursor, Error *error) {
    const Strand *giver = cursor->current;
    Strand *strand = cursor->current;
    do {
        if (strand) TRY(step_strand(cursor, strand, error));
        strand = heap_first(&cursor->ahead);
    } while (cursor->store->options.newest_wins && giver && strand && strand != giver &&
             strand->record.key == cursor->record.key);
    cursor->current = strand;
    cursor->record = strand ? strand->record : (Record){0, NO_TEXT};
    cursor->is_lasting = strand && strand == cursor->strands;
    return GA4_OK;
}

void cursor_free(Cursor *cursor) {
    for (size_t i = 0; i < cursor->strand_capacity; i++) buffer_free(&cursor->strands[i].reader.buffer);
    if (cursor->picked.items) ARRAY_FREE(cursor->store->spill->memory, cursor->picked);
    if (cursor->strands) memory_free(cursor->store->spill->memory, cursor->strands);
    *cursor = (Cursor){0};
}

ga4_status cursor_open(Cursor *cursor, Store *store, uint64_t low, uint64_t high, size_t buffer_budget, Error *error) {
    return cursor_open_filtered(cursor, store, low, high, buffer_budget, NULL, error);
}

ga4_status cursor_open_filtered(Cursor *cursor, Store *store, uint64_t low, uint64_t high, size_t buffer_budget,
                                const KeyFilter *only, Error *error) {
    Selection selection = {&store->table, store->runs.items, store->runs.count, low, high, buffer_budget, only};
    TRY(cursor_open_selection(cursor, store, selection, error));
    return cursor_next(cursor, error);
}

ga4_status store_each(Store *store, RecordTaker take, void *context, Error *error) {
    Cursor cursor = {0};
    ga4_status status = cursor_open(&cursor, store, 0, UINT64_MAX, store->options.budget / 4, error);
    while (status == GA4_OK && cursor.record.bytes.data) {
        status = take(context, cursor.record);
        if (status == GA4_OK) status = cursor_next(&cursor, error);
    }
    cursor_free(&cursor);
    return status;
}
