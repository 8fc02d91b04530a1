/* The public ways to ask for a table. */
#include "engine/calls/handle.h"
#include "engine/deliver/subscribers.h"
#include "engine/pipeline.h"

static ga4_status enter_to_subscribe(ga4_pipeline *pipeline, const char *name, bool has_rest, TableId *table) {
    TRY(pipeline_enter(pipeline, name && has_rest));
    Error *error = &pipeline->error;
    if (pipeline->has_started) {
        fail(error, GA4_MISUSE, "subscribe before the first push or restore");
    } else if ((*table = table_by_name(text_of(name))) == NO_TABLE) {
        fail(error, GA4_BAD_CONFIG, "there is no table \"%s\"; `ga4 schema` lists them", name);
    } else {
        return GA4_OK;
    }
    return pipeline_leave(pipeline, error->status);
}

static ga4_status leave_subscribed(ga4_pipeline *pipeline, TableId table, ga4_status status) {
    Context *context = &pipeline->context;
    if (status == GA4_OK && table != NO_TABLE)
        needs_of(context->settings, context->needs.tables | TABLE_BIT(table), &context->needs);
    return pipeline_leave(pipeline, status);
}

ga4_status ga4_on_row(ga4_pipeline *pipeline, const char *table, ga4_row_fn callback, void *context) {
    TableId id = NO_TABLE;
    TRY(enter_to_subscribe(pipeline, table, callback != NULL, &id));
    return leave_subscribed(pipeline, id, subscribe_rows(&pipeline->sinks, id, callback, context));
}

ga4_status ga4_on_batch(ga4_pipeline *pipeline, const char *table, ga4_batch_fn callback, void *context) {
    TableId id = NO_TABLE;
    TRY(enter_to_subscribe(pipeline, table, callback != NULL, &id));
    return leave_subscribed(pipeline, id, subscribe_batches(&pipeline->sinks, id, callback, context));
}

ga4_status ga4_on_bytes(ga4_pipeline *pipeline, const char *table, const char *format, ga4_write_fn callback,
                        void *context) {
    TableId id = NO_TABLE;
    TRY(enter_to_subscribe(pipeline, table, format && callback, &id));
    Format chosen = format_by_name(text_of(format));
    ga4_status status = chosen != NO_FORMAT
                            ? subscribe_file(&pipeline->sinks, id, chosen, callback, context)
                            : fail(&pipeline->error, GA4_BAD_CONFIG,
                                   "there is no format \"%s\": use parquet, ndjson, csv or csv-raw", format);
    return leave_subscribed(pipeline, id, status);
}

ga4_status pipeline_subscribe(ga4_pipeline *pipeline, TableId table, const SinkKind *kind, size_t size, Sink **sink) {
    TRY(enter_to_subscribe(pipeline, BUILT_IN_TABLES[table].name, true, &table));
    *sink = sinks_add(&pipeline->sinks, table, kind, size);
    return leave_subscribed(pipeline, table, *sink ? GA4_OK : GA4_NO_MEMORY);
}
