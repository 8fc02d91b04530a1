/* The public ways in for events that are already in memory. */
#include "engine/calls/handle.h"
#include "engine/ingest/arrow_rows.h"
#include "input/builder.h"

#include <errno.h>

static Chunk *input_chunk(ga4_pipeline *pipeline, const ChunkKind *kind) {
    Source *input = ingest_input(&pipeline->ingest);
    return input ? chunk_new(input, kind) : NULL;
}

/* The last line lets the analyser see that a null argument never gets through. */
static ga4_status enter_with(ga4_pipeline *pipeline, const void *argument) {
    TRY(pipeline_enter_to_push(pipeline, argument != NULL));
    return argument ? GA4_OK : GA4_MISUSE;
}

static ga4_status push_json(ga4_pipeline *pipeline, Text json) {
    bool is_oversized = json.length > MAX_RECORD_SIZE;
    Chunk *chunk = input_chunk(pipeline, is_oversized ? &OVERSIZED_JSON_RECORD : &ONE_JSON_RECORD);
    if (!chunk) return GA4_NO_MEMORY;
    pipeline->counters.bytes += (int64_t)json.length;
    buffer_add(&chunk->bytes, json.data, is_oversized ? 4 * KIB : json.length);
    return chunk_run_now(chunk);
}

ga4_status ga4_push_json(ga4_pipeline *pipeline, const char *json, size_t length) {
    TRY(enter_with(pipeline, json));
    return pipeline_leave(pipeline, push_json(pipeline, (Text){json, length}));
}

static ga4_status decode_built(Chunk *chunk, Worker *worker) {
    ga4_event *built = chunk->input;
    if (built->error.status != GA4_OK) chunk->error = built->error;
    ga4_status status =
        chunk->error.status != GA4_OK ? chunk->error.status : event_complete(&built->event, &chunk->error);
    return chunk_add_record(chunk, worker, &built->event, status, 0, NO_TEXT);
}

static ga4_status push_event(ga4_pipeline *pipeline, ga4_event *event) {
    static const ChunkKind BUILT = {.decode = decode_built, .placing = BY_RECORD};
    if (event->error.status == GA4_MISUSE) return fail(&pipeline->error, GA4_MISUSE, "%s", event->error.message);
    Chunk *chunk = input_chunk(pipeline, &BUILT);
    if (!chunk) return GA4_NO_MEMORY;
    chunk->input = event;
    return chunk_run_now(chunk);
}

ga4_status ga4_push_event(ga4_pipeline *pipeline, ga4_event *event) {
    TRY(enter_with(pipeline, event));
    ga4_status status = push_event(pipeline, event);
    ga4_event_clear(event);
    return pipeline_leave(pipeline, status);
}

static ga4_status push_arrow(ga4_pipeline *pipeline, const struct ArrowSchema *schema, const struct ArrowArray *array) {
    Source *input = ingest_input(&pipeline->ingest);
    return input ? take_arrow_rows(input, schema, array) : GA4_NO_MEMORY;
}

ga4_status ga4_push_arrow(ga4_pipeline *pipeline, const struct ArrowSchema *schema, const struct ArrowArray *array) {
    TRY(pipeline_enter_to_push(pipeline, schema && array && schema->release && array->release));
    return pipeline_leave(pipeline, push_arrow(pipeline, schema, array));
}

/* A stream's callbacks return 0 or an errno number, and need not describe it. */
static ga4_status check_stream(ga4_pipeline *pipeline, struct ArrowArrayStream *stream, int code) {
    if (code == 0) return GA4_OK;
    const char *cause = stream->get_last_error(stream);
    if (cause && *cause) return fail(&pipeline->error, GA4_IO_ERROR, "the Arrow stream failed: %s", cause);
    errno = code;
    return fail_errno(&pipeline->error, "the Arrow stream failed");
}

static ga4_status push_stream(ga4_pipeline *pipeline, struct ArrowArrayStream *stream) {
    struct ArrowSchema schema;
    TRY(check_stream(pipeline, stream, stream->get_schema(stream, &schema)));
    ga4_status status = GA4_OK;
    while (status == GA4_OK) {
        struct ArrowArray array;
        status = check_stream(pipeline, stream, stream->get_next(stream, &array));
        if (status != GA4_OK || !array.release) break;
        status = push_arrow(pipeline, &schema, &array);
        array.release(&array);
    }
    schema.release(&schema);
    return status;
}

ga4_status ga4_push_arrow_stream(ga4_pipeline *pipeline, struct ArrowArrayStream *stream) {
    TRY(enter_with(pipeline, stream && stream->release ? stream : NULL));
    return pipeline_leave(pipeline, push_stream(pipeline, stream));
}
