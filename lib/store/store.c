#include "store/store.h"

#include "store/cursor.h"

#include <unistd.h>

enum { SEARCHED_FAN_IN = 4, LEAST_STRIDE = 2 * KIB, MEMORY_PER_RUN = 96 * KIB };

void store_init(Store *store, Spill *spill, StoreOptions options) {
    *store = (Store){.spill = spill, .options = options, .table.arena.memory = spill->memory};
}

static void drop_runs_from(Store *store, size_t first) {
    for (size_t i = first; i < store->runs.count; i++) {
        Run *run = &store->runs.items[i];
        if (i == first || run->descriptor != run[-1].descriptor) close(run->descriptor);
        ARRAY_FREE(store->spill->memory, run->landmarks);
    }
    store->runs.count = first;
}

void store_free(Store *store) {
    memtable_free(&store->table);
    drop_runs_from(store, 0);
    ARRAY_FREE(store->spill->memory, store->runs);
    memory_free(store->spill->memory, store->filter);
    store->filter = NULL;
}

ga4_status store_add(Store *store, Record record, Error *error) {
    if (!memtable_add(&store->table, record)) return fail_memory(error);
    return store->table.size > store->options.budget ? store_spill(store, &store->table, error) : GA4_OK;
}

/* A Bloom filter with all of a key's bits in one word. Keys are hashes, and rising keys fill it from front to back. */
static uint64_t *filter_word(const Store *store, uint64_t key, uint64_t *bits) {
    *bits = key_filter_bits(key);
    return &store->filter[(size_t)((__uint128_t)key * (store->options.filter_size / 8) >> 64)];
}

bool store_may_have_spilled(const Store *store, uint64_t key) {
    uint64_t bits;
    return store->runs.count && (!store->filter || (*filter_word(store, key, &bits) & bits) == bits);
}

static size_t fan_in(const Store *store) {
    return store->options.is_searched ? SEARCHED_FAN_IN : GREATER(store->options.budget / MEMORY_PER_RUN, (size_t)8);
}

static ga4_status copy_records(Store *store, RunWriter *writer, RecordSource next, void *context, bool may_drop,
                               Error *error) {
    const StoreOptions *options = &store->options;
    for (Record record;;) {
        TRY(next(context, &record, error));
        if (!record.bytes.data) return GA4_OK;
        if (may_drop && options->has_expired && options->has_expired(options->context, record)) continue;
        uint64_t bits, *word = store->filter ? filter_word(store, record.key, &bits) : NULL;
        if (word) *word |= bits;
        TRY(run_append(writer, record, error));
    }
}

/* Writes a run of this level that takes the place of those from `first` on. */
static ga4_status write_run(Store *store, size_t first, int level, RecordSource next, void *context, uint64_t size,
                            Error *error) {
    const Memory *memory = store->spill->memory;
    const StoreOptions *options = &store->options;
    if (options->filter_size && !store->filter) store->filter = memory_alloc(memory, options->filter_size);
    if ((options->filter_size && !store->filter) || !ARRAY_RESERVE(memory, store->runs, first + 1))
        return fail_memory(error);
    if (store->filter && first == 0) memset(store->filter, 0, options->filter_size);
    const Run *sibling = first && store->runs.items[first - 1].level == level ? &store->runs.items[first - 1] : NULL;
    int descriptor = sibling ? sibling->descriptor : -1;
    if (!sibling) TRY(file_open_temporary(store->spill->temp_folder, &descriptor, error));
    uint64_t start = sibling ? sibling->end : 0, landmarks = GREATER(options->budget / 512, (size_t)SLICE_COUNT);
    uint64_t stride = options->is_searched ? GREATER(size / landmarks, (uint64_t)LEAST_STRIDE) : UINT64_MAX;
    RunWriter writer = run_writer(memory, descriptor, start, stride);
    /* An expired record must stay for as long as it hides an older one. */
    bool may_drop = first == 0 || !options->newest_wins;
    ga4_status status = run_finish(&writer, copy_records(store, &writer, next, context, may_drop, error), error);
    if (status != GA4_OK) {
        if (!sibling) close(descriptor);
        return status;
    }
    store->spill->spilled_bytes += (int64_t)(writer.run.end - start);
    /* What has shrunk through expiry goes down a level, or a long stream would pile up ever more levels. */
    writer.run.level = first == 0 && level > 0 && writer.run.end < size / 2 ? level - 1 : level;
    drop_runs_from(store, first);
    store->runs.items[store->runs.count++] = writer.run;
    return GA4_OK;
}

static ga4_status next_from_cursor(void *cursor, Record *record, Error *error) {
    ga4_status status = cursor_next(cursor, error);
    *record = ((Cursor *)cursor)->record;
    return status;
}

static ga4_status merge_full_levels(Store *store, Error *error) {
    ga4_status status = GA4_OK;
    while (status == GA4_OK && store->runs.count >= fan_in(store)) {
        size_t first = store->runs.count - fan_in(store);
        const Run *newest = &store->runs.items[store->runs.count - 1];
        if (store->runs.items[first].level != newest->level) break;
        Cursor cursor = {0};
        Selection selection = {NULL,       store->runs.items + first, fan_in(store), 0,
                               UINT64_MAX, store->options.budget / 4, NULL};
        status = cursor_open_selection(&cursor, store, selection, error);
        if (status == GA4_OK)
            status = write_run(store, first, newest->level + 1, next_from_cursor, &cursor, newest->end, error);
        cursor_free(&cursor);
    }
    return status;
}

ga4_status store_add_run(Store *store, RecordSource next, void *context, uint64_t size, Error *error) {
    TRY(write_run(store, store->runs.count, 0, next, context, size, error));
    return merge_full_levels(store, error);
}

ga4_status store_spill(Store *store, Memtable *table, Error *error) {
    if (table->size == 0) return GA4_OK;
    Cursor cursor = {0};
    ga4_status status =
        cursor_open_selection(&cursor, store, (Selection){table, NULL, 0, 0, UINT64_MAX, 0, NULL}, error);
    if (status == GA4_OK)
        status = write_run(store, store->runs.count, 0, next_from_cursor, &cursor, table->size, error);
    cursor_free(&cursor);
    memtable_free(table);
    return status == GA4_OK ? merge_full_levels(store, error) : status;
}
