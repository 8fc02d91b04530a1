#include "engine/deliver/shared_state.h"

#include "rules/orders.h"
#include "store/sorted_records.h"

/* A purchase that waits out its handicap is still judged by its chain. */
static int64_t chains_end_before(const SharedState *shared, uint64_t brand) {
    return shared->passed[brand] - shared->context->settings->sessions.lookback - 2 * SESSIONLESS_HANDICAP;
}

static bool chains_have_ended(void *context, Record record) {
    Reader reader;
    int64_t end = chains_end_before(context, chains_open(record.bytes, &reader));
    for (PurchaseChain chain; chains_next(&reader, &chain);) {
        if (chain.last_counts_at >= end) return false;
    }
    return true;
}

bool shared_state_init(SharedState *shared, const Context *context) {
    *shared = (SharedState){context, PTHREAD_MUTEX_INITIALIZER, .displaced_date = INT32_MAX,
                            .merged.memory = context->memory};
    StoreOptions options = {.budget = context->budget.shared};
    for (int kind = 0; kind < SHARED_KINDS; kind++) store_init(&shared->records[kind], context->spill, options);
    store_init(&shared->buyers, context->spill, (StoreOptions){.budget = options.budget / 4});
    record_map_init(&shared->chains, context->spill, 2 * options.budget, chains_have_ended, shared);
    size_t brand_count = context->settings->brands.count;
    shared->passed = memory_alloc(context->memory, brand_count * sizeof *shared->passed);
    for (size_t brand = 0; shared->passed && brand < brand_count; brand++) shared->passed[brand] = INT64_MIN / 2;
    return shared->passed != NULL;
}

void shared_state_free(SharedState *shared) {
    cursor_free(&shared->search);
    for (int kind = 0; kind < SHARED_KINDS; kind++) store_free(&shared->records[kind]);
    store_free(&shared->buyers);
    record_map_free(&shared->chains);
    memory_free(shared->context->memory, shared->passed);
    buffer_free(&shared->merged);
    pthread_mutex_destroy(&shared->lock);
}

static ga4_status add_under_lock(SharedState *shared, Store *store, Record record, Error *error) {
    pthread_mutex_lock(&shared->lock);
    ga4_status status = store_add(store, record, error);
    pthread_mutex_unlock(&shared->lock);
    return status;
}

ga4_status shared_add(SharedState *shared, SharedKind kind, Record record, Error *error) {
    return add_under_lock(shared, &shared->records[kind], record, error);
}

ga4_status shared_note_buyer(SharedState *shared, Record record, Error *error) {
    Hit hit;
    if (!hit_unpack(record.bytes, shared->context->settings, &hit) || !is_purchase_with_id(&hit)) return GA4_OK;
    Values fields;
    hit_read(&hit, BIT(HIT_TRANSACTION_ID), shared->context->dictionary, &fields);
    uint64_t order = hash_text(get_text(&fields, HIT_TRANSACTION_ID), (uint64_t)hit.day.brand);
    return add_under_lock(shared, &shared->buyers, (Record){order, {(const char *)&record.key, sizeof record.key}},
                          error);
}

ga4_status shared_take(SharedState *shared, SharedKind kind, Record record) {
    SharedRecord unpacked;
    if (!shared_record_unpack(record.bytes, shared->context->settings->brands.count, &unpacked)) return GA4_BAD_INPUT;
    return shared_add(shared, kind, record, shared->context->error);
}

ga4_status shared_merge_chains(SharedState *shared, Record chains, int64_t judged_before) {
    const Settings *settings = shared->context->settings;
    Error *error = shared->context->error;
    Reader reader;
    uint64_t brand = chains_open(chains.bytes, &reader);
    if (brand >= settings->brands.count) return GA4_BAD_INPUT;
    ChainMerge merge = {settings->sessions.lookback, chains_end_before(shared, brand), judged_before,
                        shared->displaced_date};
    for (PurchaseChain chain; chains_next(&reader, &chain);) {
        Text known;
        TRY(record_map_get(&shared->chains, chains.key, &shared->search, &known, error));
        shared->merged.size = 0;
        chains_merge(&merge, (int)brand, known, chain, &shared->merged);
        if (shared->merged.failed) return fail_memory(error);
        TRY(record_map_put(&shared->chains, (Record){chains.key, buffer_text(&shared->merged)}, error));
    }
    shared->displaced_date = merge.displaced_date;
    return reader.failed ? GA4_BAD_INPUT : GA4_OK;
}

typedef struct {
    const Context *context;
    SharedTaker take;
    void *argument;
    Buffer subject; /* how the records of the subject at hand start */
} Draining;

static ga4_status take_shared(void *context, Record packed) {
    Draining *draining = context;
    Error *error = draining->context->error;
    SharedRecord record;
    if (!shared_record_unpack(packed.bytes, draining->context->settings->brands.count, &record))
        return fail_damaged_state(error);
    Reader reader = reader_of(packed.bytes);
    read_varint(&reader);
    read_counted(&reader);
    Text subject = text_between(packed.bytes.data, reader.at);
    bool is_first = !text_equals(subject, buffer_text(&draining->subject));
    draining->subject.size = 0;
    buffer_add_text(&draining->subject, subject);
    return draining->subject.failed ? fail_memory(error)
                                    : draining->take(draining->argument, &record, packed, is_first);
}

ga4_status shared_drain(SharedState *shared, SharedKind kind, SharedTaker take, void *context) {
    Store all = shared->records[kind];
    if (store_is_empty(&all)) return GA4_OK;
    store_init(&shared->records[kind], all.spill, all.options);
    Draining draining = {shared->context, take, context, {.memory = shared->context->memory}};
    ga4_status status = store_each_sorted(&all, take_shared, &draining, shared->context->error);
    buffer_free(&draining.subject);
    store_free(&all);
    return status;
}
