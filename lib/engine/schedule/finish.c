/* The public ways to get rows out: moving the watermark, flushing and finishing. */
#include "engine/pipeline.h"
#include "engine/schedule/sweep.h"
#include "tables/channel_performance.h"

static ga4_status finish_pushes(ga4_pipeline *pipeline) {
    if (pipeline->input) TRY(source_flush(pipeline->input));
    TRY(chunks_wait(pipeline));
    return state_wait(pipeline);
}

static ga4_status advance(ga4_pipeline *pipeline, int64_t watermark) {
    if (pipeline->parts.callback)
        return fail(&pipeline->error, GA4_MISUSE, "a pipeline that makes parts has no watermark");
    TRY(finish_pushes(pipeline));
    TRY(stream_start(&pipeline->state.stream));
    int brand = pipeline->input ? pipeline->input->brand : 0;
    TRY(stream_advance(&pipeline->state.stream, brand, LESSER(watermark, INT64_MAX / 2)));
    TRY(desk_deliver(&pipeline->desk));
    return sinks_release(pipeline);
}

ga4_status ga4_advance(ga4_pipeline *pipeline, int64_t micros) {
    TRY(pipeline_enter_to_push(pipeline, true));
    return pipeline_leave(pipeline, advance(pipeline, micros));
}

ga4_status pipeline_flush(ga4_pipeline *pipeline) {
    TRY(finish_pushes(pipeline));
    TRY(sinks_flush(pipeline, ALL_TABLES));
    return files_wait(pipeline);
}

ga4_status ga4_flush(ga4_pipeline *pipeline) {
    TRY(pipeline_enter_to_push(pipeline, true));
    return pipeline_leave(pipeline, pipeline_flush(pipeline));
}

/* Frees what only the input needed, to make room for the sweep. */
static ga4_status end_input(ga4_pipeline *pipeline) {
    Source *input = pipeline->input;
    pipeline->input = NULL;
    if (input) TRY(source_end(input));
    TRY(finish_pushes(pipeline));
    chunks_free(pipeline);
    for (int thread = 0; thread < pipeline->settings->threads; thread++) {
        if (pipeline->workers[thread]) buffer_free(&pipeline->workers[thread]->input);
    }
    seen_free(&pipeline->state.seen);
    TRY(sinks_flush(pipeline, FLAT_TABLES));
    batch_stock_drop(&pipeline->stock, FLAT_TABLES);
    return GA4_OK;
}

static ga4_status finish(ga4_pipeline *pipeline) {
    Stream *stream = &pipeline->state.stream;
    pipeline->has_finished = true;
    TRY(end_input(pipeline));
    /* The sweep gives each user windows of their own, so whatever full windows held back now leaves. */
    if (pipeline->notice.status == GA4_WINDOWS_FULL) pipeline->notice.status = GA4_OK;
    TRY(stream_freeze_users(stream));
    TRY(sweep_users(pipeline));
    bool makes_parts = pipeline->parts.callback != NULL;
    for (int brand = 0; !makes_parts && brand < (int)pipeline->settings->brands.count; brand++) {
        count_spend(&pipeline->desk.out, brand, stream->brands[brand].finished.of_sessions, INT32_MAX);
    }
    TRY(state_gather_sums(pipeline));
    TRY(makes_parts ? parts_hand_over(pipeline) : sweep_sums(pipeline));
    TRY(desk_deliver(&pipeline->desk));
    return sinks_end(pipeline);
}

ga4_status ga4_finish(ga4_pipeline *pipeline) {
    TRY(pipeline_enter_to_push(pipeline, true));
    return pipeline_leave(pipeline, finish(pipeline));
}
