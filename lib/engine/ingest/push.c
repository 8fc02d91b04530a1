/* The public ways in. */
#include "engine/pipeline.h"

#include <errno.h>

/* An Arrow row holds about what this many bytes of JSON do. */
enum { BYTES_PER_ROW = 1024, SMALL_PENDING = 32 * KIB };

Source *pipeline_input(ga4_pipeline *pipeline) {
    if (!pipeline->input) pipeline->input = source_new(pipeline, 0, TEXT("input"));
    return pipeline->input;
}

static ga4_status begin_input(ga4_pipeline *pipeline, const char *brand_name, const char *name) {
    int brand;
    TRY(find_brand(pipeline->settings, brand_name, &brand, &pipeline->error));
    Source *before = pipeline->input;
    pipeline->input = source_new(pipeline, brand, text_of(name ? name : "input"));
    if (!pipeline->input) return GA4_NO_MEMORY;
    if (!before) return GA4_OK;
    if (!pipeline->has_started) {
        source_free(before);
        return GA4_OK;
    }
    TRY(source_end(before));
    return chunks_wait(pipeline);
}

ga4_status ga4_begin_input(ga4_pipeline *pipeline, const char *brand, const char *name) {
    TRY(pipeline_enter(pipeline, true));
    return pipeline_leave(pipeline, begin_input(pipeline, brand, name));
}

static Chunk *input_chunk(ga4_pipeline *pipeline, ChunkKind kind) {
    Source *input = pipeline_input(pipeline);
    return input ? chunk_new(input, kind) : NULL;
}

/* The last line lets the analyser see that a null argument never gets through. */
static ga4_status enter_with(ga4_pipeline *pipeline, const void *argument) {
    TRY(pipeline_enter_to_push(pipeline, argument != NULL));
    return argument ? GA4_OK : GA4_MISUSE;
}

static ga4_status push_json(ga4_pipeline *pipeline, Text json) {
    bool is_oversized = json.length > MAX_RECORD_SIZE;
    Chunk *chunk = input_chunk(pipeline, is_oversized ? CHUNK_OVERSIZED : CHUNK_ONE_JSON);
    if (!chunk) return GA4_NO_MEMORY;
    pipeline->counters.bytes += (int64_t)json.length;
    buffer_add(&chunk->bytes, json.data, is_oversized ? 4 * KIB : json.length);
    return chunk_run_now(chunk);
}

ga4_status ga4_push_json(ga4_pipeline *pipeline, const char *json, size_t length) {
    TRY(enter_with(pipeline, json));
    return pipeline_leave(pipeline, push_json(pipeline, (Text){json, length}));
}

static ga4_status push_event(ga4_pipeline *pipeline, ga4_event *event) {
    if (event->error.status == GA4_MISUSE) return fail(&pipeline->error, GA4_MISUSE, "%s", event->error.message);
    Chunk *chunk = input_chunk(pipeline, CHUNK_BUILT);
    if (!chunk) return GA4_NO_MEMORY;
    chunk->built = event;
    return chunk_run_now(chunk);
}

ga4_status ga4_push_event(ga4_pipeline *pipeline, ga4_event *event) {
    TRY(enter_with(pipeline, event));
    ga4_status status = push_event(pipeline, event);
    ga4_event_clear(event);
    return pipeline_leave(pipeline, status);
}

/* Unless threads are working in the background, what has arrived whole is dealt with before the call returns. */
static ga4_status push_bytes(ga4_pipeline *pipeline, Text bytes) {
    Source *input = pipeline_input(pipeline);
    if (!input) return GA4_NO_MEMORY;
    TRY(source_take(input, bytes));
    if (pipeline->budget.tasks && !pipeline->state.stream.is_on) return GA4_OK;
    /* Looking for whole records after every byte of a long one would take quadratic time. */
    bool may_end_record =
        input->pending.size <= SMALL_PENDING && bytes.length && memchr(bytes.data, '\n', bytes.length);
    if (may_end_record || input->pending.size >= GREATER(input->retry_at, (size_t)SMALL_PENDING))
        TRY(source_flush(input));
    return chunks_wait(pipeline);
}

ga4_status ga4_push_bytes(ga4_pipeline *pipeline, const void *bytes, size_t size) {
    TRY(pipeline_enter_to_push(pipeline, bytes || !size));
    return pipeline_leave(pipeline, push_bytes(pipeline, (Text){bytes ? bytes : "", size}));
}

static ga4_status submit_rows(ga4_pipeline *pipeline, const ArrowReader *reader, uint64_t rows) {
    uint64_t most = pipeline->budget.chunk / BYTES_PER_ROW, threads = (uint64_t)pipeline->settings->threads;
    uint64_t step = LESSER(most, GREATER(rows / threads / 4, most / 4));
    for (uint64_t first = 0; first < rows; first += step) {
        Chunk *chunk = input_chunk(pipeline, CHUNK_ARROW);
        if (!chunk) return GA4_NO_MEMORY;
        chunk->arrow = reader;
        chunk->first = first;
        chunk->count = LESSER(step, rows - first);
        TRY(chunk_submit(chunk));
    }
    return chunks_wait(pipeline);
}

static ga4_status push_arrow(ga4_pipeline *pipeline, const struct ArrowSchema *schema, const struct ArrowArray *array) {
    Error *error = &pipeline->error;
    if (!pipeline_input(pipeline)) return GA4_NO_MEMORY;
    ArrowReader *reader;
    ga4_status status =
        arrow_reader_new(pipeline->memory, schema, array, &pipeline->needs.fields, &pipeline->unknown, &reader, error);
    if (status != GA4_OK) return fail(error, status, "%s: %s", pipeline->input->name, error->message);
    status = submit_rows(pipeline, reader, (uint64_t)array->length);
    /* After a failure too, no thread may go on reading the caller's memory. */
    for (Task *task; (task = threads_collect(pipeline->threads, &pipeline->chunks, true));) {
        ((Chunk *)task)->next_spare = pipeline->spare_chunks;
        pipeline->spare_chunks = (Chunk *)task;
    }
    arrow_reader_free(reader);
    return status;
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
