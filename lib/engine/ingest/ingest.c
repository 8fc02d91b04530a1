#include "engine/ingest/ingest.h"

void ingest_init(Ingest *ingest, const Context *context, Results *results, Schedule *schedule) {
    *ingest = (Ingest){context, results, scan_path(context->settings->scanner), .schedule = schedule};
    parameter_index_init(&ingest->parameters);
}

void ingest_start(Ingest *ingest) {
    const Context *context = ingest->context;
    ingest->late_ids = 0;
    seen_init(&ingest->seen, context->spill, context->budget.seen, ingest->schedule->stream.watermarks);
}

void ingest_free(Ingest *ingest) {
    chunks_free(ingest);
    while (ingest->sources) source_free(ingest->sources);
    workers_free(ingest);
    ARRAY_FREE(ingest->context->memory, ingest->renumberings);
}

Source *ingest_input(Ingest *ingest) {
    if (!ingest->input) ingest->input = source_new(ingest, 0, TEXT("input"));
    return ingest->input;
}

ga4_status ingest_flush(Ingest *ingest) {
    if (ingest->input) TRY(source_flush(ingest->input));
    TRY(chunks_wait(ingest));
    return schedule_wait(ingest->schedule);
}

ga4_status ingest_end(Ingest *ingest) {
    Source *input = ingest->input;
    ingest->input = NULL;
    if (input) TRY(source_end(input));
    TRY(ingest_flush(ingest));
    chunks_free(ingest);
    workers_free(ingest);
    seen_free(&ingest->seen);
    return GA4_OK;
}
