/* Reading a regular file of JSON. The caller's thread only peeks for a boundary between records
 * every megabyte, and the workers read the stretches between. */
#include "engine/ingest/ingest.h"
#include "input/json/framing.h"

enum { FIRST_PEEK = 8 * KIB, LAST_PEEK = 128 * KIB };

/* Appends up to `size` bytes, padded as the scanner's input is. */
static ga4_status read_into(Source *source, uint64_t offset, size_t size, Buffer *buffer, size_t *count) {
    char *to = buffer_room(buffer, size + 1);
    if (!to) return fail_memory(source->context->error);
    int64_t result = file_read_at(source->descriptor, to, size, offset);
    if (result < 0) return fail_errno(source->context->error, "cannot read %s", source->name);
    *count = (size_t)result;
    buffer->size += *count;
    memset(to + *count, 0, SCAN_PADDING);
    return GA4_OK;
}

/* Where a stretch of about a chunk from here can end; 0 if no boundary is near. */
static ga4_status find_stretch_end(Source *source, uint64_t *end) {
    uint64_t near = source->offset + source->context->budget.chunk;
    *end = near + FIRST_PEEK >= source->size ? source->size : 0;
    for (size_t size = FIRST_PEEK, count; !*end && size <= LAST_PEEK; size *= 4) {
        TRY(read_into(source, near, size, &source->json.pending, &count));
        size_t boundary = first_sure_boundary(buffer_text(&source->json.pending));
        source->json.pending.size = 0;
        if (boundary) *end = near + boundary;
    }
    return GA4_OK;
}

static ga4_status decode_stretch(Chunk *chunk, Worker *worker) {
    TRY(chunk_read_stretch(chunk, &worker->input));
    return decode_json_records(chunk, worker, &worker->input);
}

static ga4_status send_stretch(Source *source, uint64_t end) {
    static const ChunkKind STRETCH = {.decode = decode_stretch, .placing = BY_LINE};
    Chunk *chunk = chunk_new(source, &STRETCH);
    if (!chunk) return GA4_NO_MEMORY;
    chunk->first = source->offset;
    chunk->count = end - source->offset;
    chunk->lines_skipped = source->json.lines_skipped;
    source->json.lines_skipped = 0;
    source->offset = end;
    source->context->counters->bytes += (int64_t)chunk->count;
    return chunk_submit(chunk);
}

/* Until the form is known, and for UTF-16, bytes go the way that pushed ones do. */
static ga4_status read_undecoded(Source *source, bool *ended) {
    Buffer bytes = {.memory = source->context->memory};
    size_t size = source->json.form == FORM_UNDECIDED ? FIRST_PEEK : 8 * FIRST_PEEK, count = 0;
    ga4_status status = read_into(source, source->offset, size, &bytes, &count);
    source->offset += count;
    if (status == GA4_OK) status = source_take(source, buffer_text(&bytes));
    *ended = count < size;
    buffer_free(&bytes);
    return status;
}

/* Forgets the pending bytes, which start between records, so that they are read again as part of a stretch. */
static void unread_pending(Source *source) {
    source->offset -= source->json.pending.size;
    source->context->counters->bytes -= (int64_t)source->json.pending.size;
    source->json.pending.size = 0;
}

ga4_status json_file_read(Source *source, bool *ended) {
    if (source->json.form != FORM_UTF8) return read_undecoded(source, ended);
    if (!source->json.is_array && !source->json.is_skipping && source->json.retry_at == 0) {
        unread_pending(source);
        uint64_t end;
        TRY(find_stretch_end(source, &end));
        *ended = end >= source->size;
        if (end > source->offset) return send_stretch(source, end);
    }
    size_t size = source->context->budget.chunk, count = 0;
    TRY(read_into(source, source->offset, size, &source->json.pending, &count));
    source->offset += count;
    source->context->counters->bytes += (int64_t)count;
    *ended = count < size;
    return json_send_pieces(source, CUT_WHEN_FULL);
}
