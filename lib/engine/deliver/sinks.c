#include "engine/deliver/sinks.h"

void sinks_init(Sinks *sinks, const Context *context) {
    *sinks = (Sinks){.context = context, .files = {.context = context, .line.takes_long = true}};
}

Sink *sinks_add(Sinks *sinks, TableId table, const SinkKind *kind, size_t size) {
    const Context *context = sinks->context;
    Sink *sink = memory_zeroed(context->memory, 1, size);
    if (!sink) {
        fail_memory(context->error);
        return NULL;
    }
    /* Borrowers go first, so that the last subscriber can keep the batch itself. */
    Sink **link = &sinks->of_table[table];
    while (*link && (kind->keeps_batches || !(*link)->kind->keeps_batches)) link = &(*link)->next;
    *sink = (Sink){kind, context, &context->settings->tables[table], *link, false};
    return *link = sink;
}

bool sinks_take_codes(const Sinks *sinks, TableSet tables) {
    bool has_any = false;
    for (int table = 0; table < TABLE_COUNT; table++) {
        for (const Sink *sink = sinks->of_table[table]; sink && tables & TABLE_BIT(table); sink = sink->next) {
            if (!sink->takes_codes) return false;
            has_any = true;
        }
    }
    return has_any;
}

ga4_status sink_stopped(const Sink *sink) {
    return fail(sink->context->error, GA4_STOPPED, "a callback of the table %s stopped the run", sink->table->name);
}

static ga4_status add_copy(Sinks *sinks, Sink *sink, const Batch *batch) {
    Batch *copy = batch_stock_take(sinks->context->stock, batch->table->id);
    if (copy) batch_append(copy, batch, 0, batch->rows);
    if (copy && batch_seal(copy)) return sink->kind->add(sink, copy);
    batch_free(copy);
    return fail_memory(sinks->context->error);
}

static ga4_status deliver(Sinks *sinks, Batch *batch) {
    if (UNLIKELY(sinks->withheld & TABLE_BIT(batch->table->id))) {
        batch_stock_give(sinks->context->stock, batch);
        return GA4_OK;
    }
    sinks->context->counters->rows[batch->table->id] += batch->rows;
    sinks->has_released_rows |= (TABLE_BIT(batch->table->id) & DERIVED_TABLES) != 0;
    ga4_status status = GA4_OK;
    for (Sink *sink = sinks->of_table[batch->table->id]; sink && status == GA4_OK; sink = sink->next) {
        if (sink->kind->keeps_batches && !sink->next) return sink->kind->add(sink, batch);
        status = sink->kind->keeps_batches ? add_copy(sinks, sink, batch) : sink->kind->add(sink, batch);
    }
    batch_stock_give(sinks->context->stock, batch);
    return status;
}

ga4_status sinks_deliver(Sinks *sinks, Batch *batches) {
    ga4_status status = GA4_OK;
    while (batches && status == GA4_OK) {
        Batch *batch = batches;
        batches = batch->next;
        batch->next = NULL;
        status = deliver(sinks, batch);
    }
    if (batches) batch_stock_give(sinks->context->stock, batches);
    return status;
}

#define TELL_EACH(sinks, told, method)                                                          \
    for (uint64_t left = (sinks)->context->needs.tables & (told); left;) {                      \
        for (Sink *sink = (sinks)->of_table[take_lowest_bit(&left)]; sink; sink = sink->next) { \
            if (sink->kind->method) TRY(sink->kind->method(sink));                              \
        }                                                                                       \
    }

ga4_status sinks_release(Sinks *sinks) {
    if (!sinks->has_released_rows) return GA4_OK;
    sinks->has_released_rows = false;
    TELL_EACH(sinks, DERIVED_TABLES, release)
    return GA4_OK;
}

ga4_status sinks_flush(Sinks *sinks, TableSet tables) {
    TELL_EACH(sinks, tables, flush)
    return GA4_OK;
}

ga4_status sinks_end(Sinks *sinks) {
    TRY(sinks_flush(sinks, ALL_TABLES));
    TRY(files_wait(&sinks->files));
    TELL_EACH(sinks, ALL_TABLES, end)
    return GA4_OK;
}

void sinks_free(Sinks *sinks) {
    files_free(&sinks->files);
    for (int table = 0; table < TABLE_COUNT; table++) {
        for (Sink *sink = sinks->of_table[table], *next; sink; sink = next) {
            next = sink->next;
            if (sink->kind->free) sink->kind->free(sink);
            memory_free(sinks->context->memory, sink);
        }
    }
}
