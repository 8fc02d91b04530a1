#include "engine/pipeline.h"
#include "tables/joins.h"

ga4_status desk_status(Desk *desk, Error *error) {
    if (LIKELY(desk->error.status == GA4_OK)) return output_failed(&desk->out) ? fail_memory(error) : GA4_OK;
    *error = desk->error;
    return error->status;
}

ga4_status desk_take_batches(Desk *desk, Batch **batches, Error *error) {
    Output *out = &desk->out;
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
    return desk_status(desk, error);
}

ga4_status desk_deliver(Desk *desk) {
    ga4_pipeline *pipeline = desk->pipeline;
    Batch *batches;
    ga4_status status = desk_take_batches(desk, &batches, &pipeline->error);
    if (status == GA4_OK) return sinks_deliver(pipeline, batches);
    batch_stock_give(&pipeline->stock, batches);
    return status;
}

static void deliver_rows(Output *out) {
    Desk *desk = (Desk *)out;
    if (desk_deliver(desk) != GA4_OK) desk->error = desk->pipeline->error;
}

static ga4_status store_total(void *context, uint64_t group, Text packed) {
    Desk *desk = context;
    return store_add(&desk->pipeline->state.sums, (Record){group, packed}, &desk->error);
}

static void store_totals(Output *out) {
    Desk *desk = (Desk *)out;
    pthread_mutex_lock(&desk->pipeline->sums_lock);
    totals_drain(&out->totals, store_total, desk); /* a failure stays in the desk */
    pthread_mutex_unlock(&desk->pipeline->sums_lock);
}

ga4_status desk_store_totals(Desk *desk, Error *error) {
    store_totals(&desk->out);
    return desk_status(desk, error);
}

void desk_init(Desk *desk, ga4_pipeline *pipeline, bool delivers) {
    desk->pipeline = pipeline;
    error_clear(&desk->error);
    desk->out = (Output){.settings = pipeline->settings,
                         .needs = &pipeline->needs,
                         .dictionary = &pipeline->state.dictionary,
                         .finality = &pipeline->finality,
                         .stock = &pipeline->stock,
                         .scratch.memory = pipeline->memory,
                         .take_rows = deliver_rows,
                         .take_totals = store_totals,
                         .row_limit = delivers ? pipeline->budget.rows : SIZE_MAX,
                         .totals_limit = pipeline->budget.totals};
    totals_init(&desk->out.totals, pipeline->memory, desk->out.dictionary);
}

void desk_free(Desk *desk) {
    for (int table = 0; table < TABLE_COUNT; table++) batch_free(desk->out.batches[table]);
    totals_free(&desk->out.totals);
    arena_free(&desk->out.scratch);
}

Worker *worker_of(ga4_pipeline *pipeline, int thread) {
    if (LIKELY(pipeline->workers[thread])) return pipeline->workers[thread];
    const Memory *memory = pipeline->memory;
    Worker *worker = memory_alloc(memory, sizeof *worker);
    if (!worker) return NULL;
    desk_init(&worker->desk, pipeline, false);
    scanner_init(&worker->scanner, memory, pipeline->scan_path, &pipeline->needs.fields);
    event_init(&worker->event, memory);
    worker->rows = NULL;
    compactor_init(&worker->compactor, memory, pipeline->settings, &pipeline->needs, &pipeline->state.dictionary);
    worker->input = worker->hits = (Buffer){.memory = memory};
    return pipeline->workers[thread] = worker;
}

void workers_free(ga4_pipeline *pipeline) {
    for (int thread = 0; thread < pipeline->settings->threads; thread++) {
        Worker *worker = pipeline->workers[thread];
        if (!worker) continue;
        desk_free(&worker->desk);
        scanner_free(&worker->scanner);
        event_free(&worker->event);
        for (int i = 0; worker->rows && i < ARROW_ROWS_AT_ONCE; i++) event_free(&worker->rows[i]);
        memory_free(pipeline->memory, worker->rows);
        compactor_free(&worker->compactor);
        buffer_free(&worker->input);
        buffer_free(&worker->hits);
        memory_free(pipeline->memory, worker);
    }
}
