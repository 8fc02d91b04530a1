/* Reading a source from a descriptor. In a regular file the caller's thread only peeks for a boundary between records
 * every megabyte, and the workers read the stretches between. */
#include "engine/pipeline.h"
#include "input/json/framing.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { FIRST_PEEK = 8 * KIB, LAST_PEEK = 128 * KIB };

static ga4_status fail_to_read(Source *source) {
    return fail_errno(&source->pipeline->error, "cannot read %s", source->name);
}

/* Appends up to `size` bytes, padded as the scanner's input is; from the file's `offset` if it is a regular one. */
static ga4_status read_into(Source *source, int descriptor, uint64_t offset, size_t size, Buffer *buffer,
                            size_t *count) {
    char *to = buffer_room(buffer, size + 1);
    if (!to) return fail_memory(&source->pipeline->error);
    int64_t result =
        source->descriptor >= 0 ? file_read_at(descriptor, to, size, offset) : file_read(descriptor, to, size);
    if (result < 0) return fail_to_read(source);
    *count = (size_t)result;
    buffer->size += *count;
    memset(to + *count, 0, SCAN_PADDING);
    return GA4_OK;
}

static ga4_status adopt_if_regular(Source *source, int descriptor) {
    struct stat about;
    if (fstat(descriptor, &about) != 0) return fail_to_read(source);
    if (!S_ISREG(about.st_mode) || about.st_size == 0) return GA4_OK;
    source->size = (uint64_t)about.st_size;
    source->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return source->descriptor >= 0 ? GA4_OK : fail_to_read(source);
}

/* Where a stretch of about a chunk from here can end; 0 if no boundary is near. */
static ga4_status find_stretch_end(Source *source, uint64_t *end) {
    uint64_t near = source->offset + source->pipeline->budget.chunk;
    *end = near + FIRST_PEEK >= source->size ? source->size : 0;
    for (size_t size = FIRST_PEEK, count; !*end && size <= LAST_PEEK; size *= 4) {
        TRY(read_into(source, source->descriptor, near, size, &source->pending, &count));
        size_t boundary = first_sure_boundary(buffer_text(&source->pending));
        source->pending.size = 0;
        if (boundary) *end = near + boundary;
    }
    return GA4_OK;
}

static ga4_status send_stretch(Source *source, uint64_t end) {
    Chunk *chunk = chunk_new(source, CHUNK_FILE);
    if (!chunk) return GA4_NO_MEMORY;
    chunk->first = source->offset;
    chunk->count = end - source->offset;
    chunk->lines_skipped = source->lines_skipped;
    source->lines_skipped = 0;
    source->offset = end;
    source->pipeline->counters.bytes += (int64_t)chunk->count;
    return chunk_submit(chunk);
}

/* Until the form is known, and for UTF-16, bytes go the way that pushed ones do. */
static ga4_status read_undecoded(Source *source, int descriptor, bool *ended) {
    Buffer bytes = {.memory = source->pipeline->memory};
    size_t size = source->form == FORM_UNDECIDED ? FIRST_PEEK : 8 * FIRST_PEEK, count = 0;
    ga4_status status = read_into(source, descriptor, source->offset, size, &bytes, &count);
    Text first = text_trim(buffer_text(&bytes));
    if (source->offset == 0) source->is_array = first.length && first.data[0] == '[';
    source->offset += count;
    if (status == GA4_OK) status = source_take(source, buffer_text(&bytes));
    *ended = count < size || source->form == FORM_UNUSABLE;
    buffer_free(&bytes);
    return status;
}

/* Forgets the pending bytes, which start between records, so that they are read again as part of a stretch. */
static void unread_pending(Source *source) {
    source->offset -= source->pending.size;
    source->pipeline->counters.bytes -= (int64_t)source->pending.size;
    source->pending.size = 0;
}

static ga4_status read_on(Source *source, int descriptor, bool *ended) {
    bool is_fresh = source->form == FORM_UNDECIDED && source->offset == 0 && source->undecoded.size == 0;
    if (is_fresh && source->descriptor < 0) TRY(adopt_if_regular(source, descriptor));
    if (source->form != FORM_UTF8) return read_undecoded(source, descriptor, ended);
    if (source->descriptor >= 0 && !source->is_array && !source->is_skipping && source->retry_at == 0) {
        unread_pending(source);
        uint64_t end;
        TRY(find_stretch_end(source, &end));
        *ended = end >= source->size;
        if (end > source->offset) return send_stretch(source, end);
    }
    size_t size = source->pipeline->budget.chunk, count = 0;
    TRY(read_into(source, descriptor, source->offset, size, &source->pending, &count));
    source->offset += count;
    source->pipeline->counters.bytes += (int64_t)count;
    *ended = count < size;
    return source_cut(source, false);
}

ga4_status source_read(Source *source, int descriptor, bool *ended) {
    *ended = false;
    TRY(pipeline_enter_to_push(source->pipeline, true));
    return pipeline_leave(source->pipeline, read_on(source, descriptor, ended));
}
