#include "engine/pipeline.h"

ga4_status sinks_subscribe(ga4_pipeline *pipeline, const char *name, const SinkKind *kind, size_t size, Sink **sink) {
    Error *error = &pipeline->error;
    if (pipeline->has_started) return fail(error, GA4_MISUSE, "subscribe before the first push or restore");
    TableId table = table_by_name(text_of(name));
    if (table == NO_TABLE)
        return fail(error, GA4_BAD_CONFIG, "there is no table \"%s\"; `ga4 schema` lists them", name);
    *sink = memory_zeroed(pipeline->memory, 1, size);
    if (!*sink) return fail_memory(error);
    /* Borrowers go first, so that the last subscriber can keep the batch itself. */
    Sink **link = &pipeline->sinks[table];
    while (*link && (kind->keeps_batches || !(*link)->kind->keeps_batches)) link = &(*link)->next;
    **sink = (Sink){kind, pipeline, &pipeline->settings->tables[table], *link};
    *link = *sink;
    needs_of(pipeline->settings, pipeline->needs.tables | TABLE_BIT(table), &pipeline->needs);
    return GA4_OK;
}

ga4_status sink_stopped(const Sink *sink) {
    return fail(&sink->pipeline->error, GA4_STOPPED, "a callback of the table %s stopped the run", sink->table->name);
}

static ga4_status add_copy(ga4_pipeline *pipeline, Sink *sink, const Batch *batch) {
    Batch *copy = batch_stock_take(&pipeline->stock, batch->table->id);
    if (copy) batch_append(copy, batch, 0, batch->rows);
    if (copy && batch_seal(copy)) return sink->kind->add(sink, copy);
    batch_free(copy);
    return fail_memory(&pipeline->error);
}

static ga4_status deliver(ga4_pipeline *pipeline, Batch *batch) {
    pipeline->counters.rows[batch->table->id] += batch->rows;
    pipeline->has_released_rows |= (TABLE_BIT(batch->table->id) & DERIVED_TABLES) != 0;
    ga4_status status = GA4_OK;
    for (Sink *sink = pipeline->sinks[batch->table->id]; sink && status == GA4_OK; sink = sink->next) {
        if (sink->kind->keeps_batches && !sink->next) return sink->kind->add(sink, batch);
        status = sink->kind->keeps_batches ? add_copy(pipeline, sink, batch) : sink->kind->add(sink, batch);
    }
    batch_stock_give(&pipeline->stock, batch);
    return status;
}

ga4_status sinks_deliver(ga4_pipeline *pipeline, Batch *batches) {
    ga4_status status = GA4_OK;
    while (batches && status == GA4_OK) {
        Batch *batch = batches;
        batches = batch->next;
        batch->next = NULL;
        status = deliver(pipeline, batch);
    }
    if (batches) batch_stock_give(&pipeline->stock, batches);
    return status;
}

#define TELL_EACH(pipeline, told, method)                                                       \
    for (uint64_t left = (pipeline)->needs.tables & (told); left;) {                            \
        for (Sink *sink = (pipeline)->sinks[take_lowest_bit(&left)]; sink; sink = sink->next) { \
            if (sink->kind->method) TRY(sink->kind->method(sink));                              \
        }                                                                                       \
    }

ga4_status sinks_release(ga4_pipeline *pipeline) {
    if (!pipeline->has_released_rows) return GA4_OK;
    pipeline->has_released_rows = false;
    TELL_EACH(pipeline, DERIVED_TABLES, release)
    return GA4_OK;
}

ga4_status sinks_flush(ga4_pipeline *pipeline, TableSet tables) {
    TELL_EACH(pipeline, tables, flush)
    return GA4_OK;
}

ga4_status sinks_end(ga4_pipeline *pipeline) {
    TRY(sinks_flush(pipeline, ALL_TABLES));
    TRY(files_wait(pipeline));
    TELL_EACH(pipeline, ALL_TABLES, end)
    return GA4_OK;
}

void sinks_free(ga4_pipeline *pipeline) {
    for (int table = 0; table < TABLE_COUNT; table++) {
        for (Sink *sink = pipeline->sinks[table], *next; sink; sink = next) {
            next = sink->next;
            if (sink->kind->free) sink->kind->free(sink);
            memory_free(pipeline->memory, sink);
        }
    }
}
