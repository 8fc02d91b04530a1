#include "engine/calls/updating.h"

#include "engine/calls/handle.h"

static ga4_status enter_flushed(ga4_pipeline *pipeline) {
    TRY(pipeline_enter_to_push(pipeline, true));
    ga4_status status = pipeline_flush(pipeline);
    return status == GA4_OK ? GA4_OK : pipeline_leave(pipeline, status);
}

ga4_status pipeline_measure_reach(ga4_pipeline *pipeline, Reach *reach) {
    TRY(enter_flushed(pipeline));
    return pipeline_leave(pipeline, horizon_measure(&pipeline->schedule, reach));
}

ga4_status pipeline_move_horizon(ga4_pipeline *pipeline, int32_t before, int32_t horizon) {
    TRY(enter_flushed(pipeline));
    /* Identical events are in the same day's export. */
    seen_free(&pipeline->ingest.seen);
    return pipeline_leave(pipeline, horizon_advance(&pipeline->schedule, before, horizon));
}

ga4_status pipeline_save_at_horizon(ga4_pipeline *pipeline, int32_t horizon, int32_t first_date, ga4_text bookmark,
                                    ga4_write_fn write, void *context) {
    TRY(pipeline_enter_to_push(pipeline, true));
    Results *results = &pipeline->results;
    Store aside;
    store_init(&aside, &pipeline->spill, results->sums.options);
    ga4_status status = pipeline_leave(pipeline, horizon_divide_sums(results, horizon, first_date, &aside));
    if (status == GA4_OK) status = ga4_save(pipeline, bookmark.data, bookmark.length, write, context);
    store_free(&results->sums);
    results->sums = aside;
    return status;
}

ga4_status pipeline_finish_from(ga4_pipeline *pipeline, int32_t horizon, int32_t first_date) {
    TRY(enter_flushed(pipeline));
    TRY(pipeline_leave(pipeline, horizon_finish(&pipeline->schedule, horizon, first_date)));
    return ga4_finish(pipeline);
}
