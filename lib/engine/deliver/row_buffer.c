#include "engine/deliver/row_buffer.h"

#include "tables/joins.h"

ga4_status row_buffer_status(RowBuffer *buffer, Error *error) {
    if (LIKELY(buffer->error.status == GA4_OK)) return output_failed(&buffer->out) ? fail_memory(error) : GA4_OK;
    *error = buffer->error;
    return error->status;
}

ga4_status row_buffer_take_batches(RowBuffer *buffer, Batch **batches, Error *error) {
    Output *out = &buffer->out;
    for (uint64_t tables = out->rows ? out->needs->tables : 0; tables;) {
        int table = take_lowest_bit(&tables);
        Batch *batch = out->batches[table];
        if (!batch) continue;
        out->batches[table] = NULL;
        out->failed |= !batch_seal(batch) || !join_lookups(out->settings, batch);
        *batches = batch;
        batches = &batch->next;
    }
    *batches = NULL;
    out->rows = 0;
    return row_buffer_status(buffer, error);
}

ga4_status results_deliver(Results *results) {
    Batch *batches;
    ga4_status status = row_buffer_take_batches(&results->own, &batches, results->context->error);
    if (status == GA4_OK) return sinks_deliver(results->sinks, batches);
    batch_stock_give(results->context->stock, batches);
    return status;
}

static void deliver_rows(Output *out) {
    RowBuffer *buffer = (RowBuffer *)out;
    if (results_deliver(buffer->results) != GA4_OK) buffer->error = *buffer->results->context->error;
}

static ga4_status store_total(void *context, uint64_t group, Text packed) {
    RowBuffer *buffer = context;
    return store_add(&buffer->results->sums, (Record){group, packed}, &buffer->error);
}

static void store_totals(Output *out) {
    RowBuffer *buffer = (RowBuffer *)out;
    pthread_mutex_lock(&buffer->results->lock);
    totals_drain(&out->totals, store_total, buffer); /* a failure stays in the buffer */
    pthread_mutex_unlock(&buffer->results->lock);
}

ga4_status row_buffer_store_totals(RowBuffer *buffer, Error *error) {
    store_totals(&buffer->out);
    return row_buffer_status(buffer, error);
}

ga4_status results_gather(Results *results) {
    const Context *context = results->context;
    for (int thread = 0; thread < context->settings->threads; thread++) {
        if (results->of_tasks[thread]) TRY(row_buffer_store_totals(results->of_tasks[thread], context->error));
    }
    return row_buffer_store_totals(&results->own, context->error);
}

ga4_status results_take_sum(Results *results, Record record, const Dictionary *dictionary) {
    const Context *context = results->context;
    Total total;
    bool is_sound =
        total_unpack(record.bytes, dictionary, &total) && (size_t)total.key.brand < context->settings->brands.count;
    if (is_sound) record.key = total_family_hash(&total.key); /* version 1 had other families */
    return is_sound ? store_add(&results->sums, record, context->error) : GA4_BAD_INPUT;
}

static void share(Output *out, SharedKind kind, const SharedRecord *record) {
    RowBuffer *buffer = (RowBuffer *)out;
    uint64_t key = shared_record_pack(record, &buffer->record);
    out->failed |= buffer->record.failed;
    if (out->failed || buffer->error.status != GA4_OK) return;
    shared_add(&buffer->results->shared, kind, (Record){key, buffer_text(&buffer->record)}, &buffer->error);
}

static Text find_chains(Output *out, uint64_t key) {
    RowBuffer *buffer = (RowBuffer *)out;
    Text chains = NO_TEXT;
    record_map_get(&buffer->results->shared.chains, key, &buffer->chain_search, &chains, &buffer->error);
    return chains;
}

static void row_buffer_init(RowBuffer *buffer, Results *results, size_t row_limit) {
    const Context *context = results->context;
    buffer->results = results;
    error_clear(&buffer->error);
    buffer->record = (Buffer){.memory = context->memory};
    buffer->chain_search = (Cursor){0};
    buffer->out = (Output){.settings = context->settings,
                           .needs = &context->needs,
                           .dictionary = context->dictionary,
                           .finality = &context->finality,
                           .stock = context->stock,
                           .takes_codes = sinks_take_codes(results->sinks, FLAT_TABLES),
                           .scratch.memory = context->memory,
                           .error = &buffer->error,
                           .details.memory = context->memory,
                           .take_rows = deliver_rows,
                           .take_totals = store_totals,
                           .row_limit = row_limit,
                           .totals_limit = context->budget.totals,
                           .share = share,
                           .find_chains = find_chains};
    totals_init(&buffer->out.totals, context->memory, context->dictionary);
}

static void row_buffer_free(RowBuffer *buffer) {
    for (int table = 0; table < TABLE_COUNT; table++) batch_free(buffer->out.batches[table]);
    totals_free(&buffer->out.totals);
    arena_free(&buffer->out.scratch);
    buffer_free(&buffer->out.details);
    buffer_free(&buffer->record);
    cursor_free(&buffer->chain_search);
}

RowBuffer *results_buffer(Results *results, int thread) {
    RowBuffer **buffer = &results->of_tasks[thread];
    if (UNLIKELY(!*buffer) && (*buffer = memory_alloc(results->context->memory, sizeof **buffer)))
        row_buffer_init(*buffer, results, SIZE_MAX);
    return *buffer;
}

bool results_init(Results *results, const Context *context, Sinks *sinks) {
    *results = (Results){.context = context, .sinks = sinks, .lock = PTHREAD_MUTEX_INITIALIZER};
    row_buffer_init(&results->own, results, context->budget.rows);
    store_init(&results->sums, context->spill, (StoreOptions){.budget = context->budget.sums});
    return shared_state_init(&results->shared, context);
}

void results_free(Results *results) {
    for (int thread = 0; thread < results->context->settings->threads; thread++) {
        if (results->of_tasks[thread]) row_buffer_free(results->of_tasks[thread]);
        memory_free(results->context->memory, results->of_tasks[thread]);
    }
    row_buffer_free(&results->own);
    store_free(&results->sums);
    shared_state_free(&results->shared);
    pthread_mutex_destroy(&results->lock);
}
