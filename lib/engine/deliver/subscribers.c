#include "engine/deliver/subscribers.h"

#include "output/arrow_export.h"

enum { FULL_BATCH_ROWS = 65536 };

typedef struct {
    Sink sink;
    ga4_row_fn callback;
    void *context;
} RowSink;

static ga4_status show_rows(Sink *sink, Batch *batch) {
    const RowSink *rows = (RowSink *)sink;
    for (Row row = {batch, 0}; row.index < batch->rows; row.index++) {
        if (rows->callback(rows->context, &row) != 0) return sink_stopped(sink);
    }
    return GA4_OK;
}

ga4_status subscribe_rows(Sinks *sinks, TableId table, ga4_row_fn callback, void *context) {
    static const SinkKind kind = {.add = show_rows};
    Sink *sink = sinks_add(sinks, table, &kind, sizeof(RowSink));
    if (sink) *(RowSink *)sink = (RowSink){*sink, callback, context};
    return sink ? GA4_OK : GA4_NO_MEMORY;
}

typedef struct {
    Sink sink;
    ga4_batch_fn callback;
    void *context;
    struct ArrowSchema schema;
    Batch *gathered;
    size_t size;
} ArrowSink;

static bool is_full(const ArrowSink *arrow) {
    return arrow->gathered->rows >= FULL_BATCH_ROWS || arrow->size >= arrow->sink.context->budget.arrow_batch;
}

static ga4_status send_gathered(Sink *sink) {
    ArrowSink *arrow = (ArrowSink *)sink;
    Batch *batch = arrow->gathered;
    if (!batch || !batch->rows) return GA4_OK;
    if (!batch_seal(batch) ||
        (!arrow->schema.release && ga4_table_arrow_schema(sink->table, &arrow->schema) != GA4_OK)) {
        return fail_memory(sink->context->error);
    }
    /* After one that came full the next will too, and growing it step by step would cost more than filling it. */
    Batch *next = is_full(arrow) ? batch_new_like(batch) : NULL;
    if (is_full(arrow) && !next) return fail_memory(sink->context->error);
    arrow->gathered = next;
    arrow->size = 0;
    struct ArrowArray array;
    if (!arrow_export_batch(batch, &array)) return fail_memory(sink->context->error);
    int result = arrow->callback(arrow->context, &arrow->schema, &array);
    if (array.release) array.release(&array);
    return result == 0 ? GA4_OK : sink_stopped(sink);
}

static ga4_status gather(Sink *sink, Batch *batch) {
    ArrowSink *arrow = (ArrowSink *)sink;
    if (!arrow->gathered && !(arrow->gathered = batch_new(sink->table))) return fail_memory(sink->context->error);
    batch_append(arrow->gathered, batch, 0, batch->rows);
    arrow->size += batch_size(batch);
    return is_full(arrow) ? send_gathered(sink) : GA4_OK;
}

static void free_arrow_sink(Sink *sink) {
    ArrowSink *arrow = (ArrowSink *)sink;
    batch_free(arrow->gathered);
    if (arrow->schema.release) arrow->schema.release(&arrow->schema);
}

ga4_status subscribe_batches(Sinks *sinks, TableId table, ga4_batch_fn callback, void *context) {
    static const SinkKind kind = {
        .add = gather, .release = send_gathered, .flush = send_gathered, .free = free_arrow_sink};
    Sink *sink = sinks_add(sinks, table, &kind, sizeof(ArrowSink));
    if (sink) *(ArrowSink *)sink = (ArrowSink){*sink, callback, .context = context};
    return sink ? GA4_OK : GA4_NO_MEMORY;
}

typedef struct {
    Sink sink;
    TableFile file;
} FileSink;

static ga4_status add_to_file(Sink *sink, Batch *batch) {
    return table_file_add(&((FileSink *)sink)->file, batch);
}

static ga4_status flush_file(Sink *sink) {
    return table_file_flush(&((FileSink *)sink)->file);
}

static ga4_status end_file(Sink *sink) {
    return table_file_end(&((FileSink *)sink)->file);
}

static void free_file(Sink *sink) {
    table_file_free(&((FileSink *)sink)->file);
}

ga4_status subscribe_file(Sinks *sinks, TableId table, Format format, ga4_write_fn callback, void *context) {
    static const SinkKind kind = {true, add_to_file, NULL, flush_file, end_file, free_file};
    Sink *sink = sinks_add(sinks, table, &kind, sizeof(FileSink));
    if (!sink) return GA4_NO_MEMORY;
    sink->takes_codes = format == FORMAT_PARQUET;
    return table_file_init(&((FileSink *)sink)->file, &sinks->files, sink->table, format, callback, context);
}
