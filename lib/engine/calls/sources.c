/* The ways in for bytes and files. */
#include "engine/calls/sources.h"

#include "engine/calls/handle.h"

#include <unistd.h>

enum { SMALL_PENDING = 32 * KIB };

/* Whether ending it can reject nothing for being cut short, once its whole records have been sent off. */
static bool ends_between_records(const Source *source) {
    const JsonText *json = &source->json;
    if (!source->format) return source->start.size == 0;
    return source->format == &JSON_FORMAT && json->form == FORM_UTF8 && !json->is_array && !json->is_skipping &&
           source->open_arrays <= 0 && text_trim(buffer_text(&json->pending)).length == 0;
}

static ga4_status begin_input(ga4_pipeline *pipeline, const char *brand_name, const char *name) {
    Ingest *ingest = &pipeline->ingest;
    int brand;
    TRY(find_brand(pipeline->context.settings, brand_name, &brand, &pipeline->error));
    Source *before = ingest->input;
    ingest->input = source_new(ingest, brand, text_of(name ? name : "input"));
    if (!ingest->input) return GA4_NO_MEMORY;
    if (!before) return GA4_OK;
    if (!pipeline->has_started) {
        source_free(before);
        return GA4_OK;
    }
    /* The workers go on with it, unless this call has to say that it was cut short. */
    TRY(source_flush(before));
    bool is_whole = ends_between_records(before);
    if (is_whole) before->json.pending.size = 0;
    TRY(source_end(before));
    return is_whole ? GA4_OK : chunks_wait(ingest);
}

ga4_status ga4_begin_input(ga4_pipeline *pipeline, const char *brand, const char *name) {
    TRY(pipeline_enter(pipeline, true));
    return pipeline_leave(pipeline, begin_input(pipeline, brand, name));
}

/* Unless threads are working in the background, what has arrived whole is dealt with before the call returns. */
static ga4_status push_bytes(ga4_pipeline *pipeline, Text bytes) {
    Source *input = ingest_input(&pipeline->ingest);
    if (!input) return GA4_NO_MEMORY;
    TRY(source_take(input, bytes));
    if (pipeline->context.budget.tasks && !pipeline->schedule.stream.is_on) return GA4_OK;
    /* Looking for whole records after every byte of a long one would take quadratic time. */
    size_t pending = input->json.pending.size;
    bool is_plain = input->format == &JSON_FORMAT;
    bool may_end_record =
        pending <= SMALL_PENDING && bytes.length && (!is_plain || memchr(bytes.data, '\n', bytes.length));
    if (may_end_record || pending >= GREATER(input->json.retry_at, (size_t)SMALL_PENDING)) TRY(source_flush(input));
    return chunks_wait(&pipeline->ingest);
}

ga4_status ga4_push_bytes(ga4_pipeline *pipeline, const void *bytes, size_t size) {
    TRY(pipeline_enter_to_push(pipeline, bytes || !size));
    return pipeline_leave(pipeline, push_bytes(pipeline, (Text){bytes ? bytes : "", size}));
}

static ga4_status read_whole(Ingest *ingest, const char *path, int descriptor) {
    if (ingest->input) TRY(source_flush(ingest->input));
    Source *source = source_new(ingest, ingest->input ? ingest->input->brand : 0, text_of(path));
    if (!source) return GA4_NO_MEMORY;
    origin_of_path(&source->origin, text_of(path));
    for (bool ended = false; !ended;) TRY(source_read_on(source, descriptor, &ended));
    TRY(source_end(source));
    return chunks_wait(ingest);
}

ga4_status ga4_push_file(ga4_pipeline *pipeline, const char *path) {
    TRY(pipeline_enter_to_push(pipeline, path != NULL));
    int descriptor;
    ga4_status status = pipeline_open_file(pipeline, path, &descriptor);
    if (status == GA4_OK) {
        status = read_whole(&pipeline->ingest, path, descriptor);
        close(descriptor);
    }
    return pipeline_leave(pipeline, status);
}

static ga4_pipeline *pipeline_of(const Source *source) {
    return OWNER_OF(source->ingest, ga4_pipeline, ingest);
}

ga4_status source_open(ga4_pipeline *pipeline, int brand, const char *name, Source **source) {
    TRY(pipeline_enter_to_push(pipeline, true));
    *source = source_new(&pipeline->ingest, brand, text_of(name));
    return pipeline_leave(pipeline, *source ? GA4_OK : GA4_NO_MEMORY);
}

ga4_status source_push(Source *source, const void *bytes, size_t size) {
    TRY(pipeline_enter_to_push(pipeline_of(source), true));
    return pipeline_leave(pipeline_of(source), source_take(source, (Text){bytes, size}));
}

ga4_status source_read(Source *source, int descriptor, bool *ended) {
    *ended = false;
    TRY(pipeline_enter_to_push(pipeline_of(source), true));
    return pipeline_leave(pipeline_of(source), source_read_on(source, descriptor, ended));
}

ga4_status source_close(Source *source) {
    ga4_pipeline *pipeline = pipeline_of(source);
    TRY(pipeline_enter_to_push(pipeline, true));
    return pipeline_leave(pipeline, source_end(source));
}

ga4_status sources_wait(ga4_pipeline *pipeline) {
    TRY(pipeline_enter_to_push(pipeline, true));
    return pipeline_leave(pipeline, chunks_wait(&pipeline->ingest));
}

void source_set_origin(Source *source, const Origin *origin) {
    source->origin = *origin;
}

uint64_t source_position(const Source *source) {
    return source->offset;
}

bool source_is_compressed(const Source *source) {
    return source->format == &COMPRESSED_JSON_FORMAT;
}

const char *first_unreadable_input(const ga4_pipeline *pipeline) {
    const Error *first = &pipeline->ingest.first_unreadable;
    return first->status == GA4_OK ? NULL : first->message;
}
