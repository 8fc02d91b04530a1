/* The public ways to get rows out: moving the watermark, flushing and finishing. */
#include "engine/calls/handle.h"
#include "engine/schedule/person_steps.h"
#include "engine/schedule/refund_steps.h"
#include "engine/schedule/survey.h"
#include "engine/schedule/sweep.h"
#include "tables/channel_performance.h"

static ga4_status advance(ga4_pipeline *pipeline, int64_t watermark) {
    if (pipeline->division.callback || pipeline->division.round != NO_ROUND)
        return fail(&pipeline->error, GA4_MISUSE, "a pipeline that makes parts has no watermark");
    TRY(ingest_flush(&pipeline->ingest));
    TRY(schedule_start_stream(&pipeline->schedule));
    int brand = pipeline->ingest.input ? pipeline->ingest.input->brand : 0;
    TRY(stream_advance(&pipeline->schedule.stream, brand, LESSER(watermark, INT64_MAX / 2)));
    TRY(results_deliver(&pipeline->results));
    return sinks_release(&pipeline->sinks);
}

ga4_status ga4_advance(ga4_pipeline *pipeline, int64_t micros) {
    TRY(pipeline_enter_to_push(pipeline, true));
    return pipeline_leave(pipeline, advance(pipeline, micros));
}

ga4_status pipeline_flush(ga4_pipeline *pipeline) {
    TRY(ingest_flush(&pipeline->ingest));
    TRY(sinks_flush(&pipeline->sinks, ALL_TABLES));
    return files_wait(&pipeline->sinks.files);
}

ga4_status ga4_flush(ga4_pipeline *pipeline) {
    TRY(pipeline_enter_to_push(pipeline, true));
    return pipeline_leave(pipeline, pipeline_flush(pipeline));
}

/* Users, then what they share, then sums. Divided work leaves to a later round what other pipelines have a say in. */
static ga4_status sweep_all(ga4_pipeline *pipeline) {
    const Division *division = &pipeline->division;
    Results *results = &pipeline->results;
    bool is_whole = division->round == NO_ROUND && !division->callback;
    TRY(sweep_users(&pipeline->schedule));
    if (division->round != GA4_ROUND_USERS) TRY(match_refunds(results, EVERY_BRAND, END_OF_TIME));
    TRY(sweep_devices(results));
    if (is_whole || division->round == GA4_ROUND_SHARED) TRY(sweep_persons(results));
    bool adds_spend = is_whole || (division->round == GA4_ROUND_SHARED && division->has_first_address);
    for (int brand = 0; adds_spend && brand < (int)pipeline->context.settings->brands.count; brand++) {
        count_spend(&results->own.out, brand, pipeline->schedule.stream.brands[brand].finished.of_sessions, INT32_MAX);
    }
    TRY(results_gather(results));
    return is_whole || division->round == GA4_ROUND_SUMS ? sweep_sums(results) : GA4_OK;
}

static ga4_status finish(ga4_pipeline *pipeline) {
    Stream *stream = &pipeline->schedule.stream;
    pipeline->has_finished = true;
    TRY(ingest_end(&pipeline->ingest));
    TRY(sinks_flush(&pipeline->sinks, FLAT_TABLES));
    batch_stock_drop(&pipeline->stock, FLAT_TABLES);
    /* The sweep gives each user windows of their own, so whatever full windows held back now leaves. */
    if (pipeline->notice.status == GA4_WINDOWS_FULL) pipeline->notice.status = GA4_OK;
    TRY(stream_freeze_users(stream));
    const Division *division = &pipeline->division;
    if (division->round != GA4_ROUND_REPEATS)
        TRY(survey_purchases(&pipeline->schedule, division->round == GA4_ROUND_PURCHASES));
    if (division->round == NO_ROUND || division->round >= GA4_ROUND_USERS) TRY(sweep_all(pipeline));
    if (division->callback) TRY(send_parts(division, &pipeline->results));
    TRY(results_deliver(&pipeline->results));
    return sinks_end(&pipeline->sinks);
}

ga4_status ga4_finish(ga4_pipeline *pipeline) {
    TRY(pipeline_enter_to_push(pipeline, true));
    return pipeline_leave(pipeline, finish(pipeline));
}
