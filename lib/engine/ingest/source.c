/* From an input's bytes to chunks of whole records in UTF-8. */
#include "engine/pipeline.h"
#include "input/json/framing.h"
#include "input/not_an_export.h"

#include <errno.h>
#include <unistd.h>

enum { KEPT_WHILE_SKIPPING = 256 };

Source *source_new(ga4_pipeline *pipeline, int brand, Text name) {
    Source *source = memory_zeroed(pipeline->memory, 1, sizeof *source + name.length + 1);
    if (!source) {
        fail_memory(&pipeline->error);
        return NULL;
    }
    source->pipeline = pipeline;
    source->brand = brand;
    source->descriptor = -1;
    source->undecoded.memory = source->pending.memory = pipeline->memory;
    utf8_printable(source->name, name.length + 1, name);
    source->next = pipeline->sources;
    return pipeline->sources = source;
}

void source_free(Source *source) {
    Source **link = &source->pipeline->sources;
    while (*link != source) link = &(*link)->next;
    *link = source->next;
    if (source->converter) iconv_close(source->converter);
    if (source->descriptor >= 0) close(source->descriptor);
    buffer_free(&source->undecoded);
    buffer_free(&source->pending);
    memory_free(source->pipeline->memory, source);
}

/* The chunk takes the buffer, and the source the chunk's old one with what is left over. */
static ga4_status send_pending(Source *source, ChunkKind kind, size_t length) {
    Chunk *chunk = chunk_new(source, kind);
    if (!chunk) return GA4_NO_MEMORY;
    Buffer rest = chunk->bytes;
    buffer_add(&rest, source->pending.data + length, source->pending.size - length);
    chunk->bytes = source->pending;
    chunk->bytes.size = length;
    chunk->bytes.failed |= rest.failed;
    chunk->lines_skipped = source->lines_skipped;
    source->pending = rest;
    source->lines_skipped = 0;
    return chunk_submit(chunk);
}

static ga4_status padded_pending(Source *source, Text *pending) {
    char *end = buffer_room(&source->pending, 1);
    if (!end || source->pending.failed) return fail_memory(&source->pipeline->error);
    memset(end, 0, SCAN_PADDING);
    *pending = buffer_text(&source->pending);
    return GA4_OK;
}

static ga4_status skip_oversized(Source *source, bool is_last) {
    Text pending;
    TRY(padded_pending(source, &pending));
    const char *next = next_likely_record(pending);
    size_t kept = is_last ? 0 : LESSER(pending.length, (size_t)KEPT_WHILE_SKIPPING);
    size_t skipped = next ? (size_t)(next - pending.data) : pending.length - kept;
    source->lines_skipped += count_newlines((Text){pending.data, skipped});
    source->pending.size -= skipped;
    memmove(source->pending.data, pending.data + skipped, source->pending.size);
    source->is_skipping = !next;
    return GA4_OK;
}

static ga4_status refuse_oversized(Source *source, Text pending) {
    Json json = {.at = pending.data};
    int64_t open_arrays = 0;
    skip_to_record(&json, &open_arrays);
    if (json.at > pending.data) return send_pending(source, CHUNK_BYTES, (size_t)(json.at - pending.data));
    Chunk *chunk = chunk_new(source, CHUNK_OVERSIZED);
    if (!chunk) return GA4_NO_MEMORY;
    buffer_add(&chunk->bytes, pending.data, 4 * KIB);
    chunk->lines_skipped = source->lines_skipped;
    source->lines_skipped = 0;
    source->is_skipping = true;
    return chunk_submit(chunk);
}

ga4_status source_cut(Source *source, bool at_once) {
    for (;;) {
        if (source->is_skipping) TRY(skip_oversized(source, false));
        size_t size = source->pending.size;
        if (source->is_skipping || (!at_once && size < GREATER(source->retry_at, source->pipeline->budget.chunk)))
            return GA4_OK;
        Text pending;
        TRY(padded_pending(source, &pending));
        size_t whole = whole_records_length(source->pipeline->scan_path, pending);
        source->retry_at = whole ? 0 : LESSER(2 * size, (size_t)MAX_RECORD_SIZE + 1);
        if (whole) return send_pending(source, CHUNK_BYTES, whole);
        if (size <= MAX_RECORD_SIZE) return GA4_OK;
        source->retry_at = 0;
        TRY(refuse_oversized(source, pending));
    }
}

static ga4_status decode_utf16(Source *source, bool is_last) {
    Error *error = &source->pipeline->error;
    if (!source->converter) {
        iconv_t converter = iconv_open("UTF-8", source->form == FORM_UTF16LE ? "UTF-16LE" : "UTF-16BE");
        if ((intptr_t)converter == -1) return fail_errno(error, "cannot convert %s from UTF-16", source->name);
        source->converter = converter;
    }
    char *from = source->undecoded.data;
    size_t left = source->undecoded.size, room = 2 * left + 4;
    char *to = buffer_room(&source->pending, room);
    if (!to) return fail_memory(error);
    while (left && iconv(source->converter, &from, &left, &to, &room) == (size_t)-1 && (errno == EILSEQ || is_last)) {
        to = utf8_store(to, UTF8_REPLACEMENT);
        room -= 3;
        from += LESSER(left, (size_t)2);
        left -= LESSER(left, (size_t)2);
    }
    buffer_end_at(&source->pending, to);
    if (left) memmove(source->undecoded.data, from, left);
    source->undecoded.size = left;
    return GA4_OK;
}

/* By the byte order mark, or by where the first character's zero byte is. */
static Form form_of(Text start) {
    if (text_starts_with(start, TEXT("\xFF\xFE")) || (start.length >= 2 && start.data[0] && !start.data[1]))
        return FORM_UTF16LE;
    if (text_starts_with(start, TEXT("\xFE\xFF")) || (start.length >= 2 && !start.data[0] && start.data[1]))
        return FORM_UTF16BE;
    return FORM_UTF8;
}

static ga4_status refuse_input(Source *source, const char *reason) {
    source->form = FORM_UNUSABLE;
    source->undecoded.size = source->pending.size = 0;
    Chunk *chunk = chunk_new(source, CHUNK_UNUSABLE);
    if (!chunk) return GA4_NO_MEMORY;
    chunk->reason = reason;
    return chunk_submit(chunk);
}

static ga4_status decode(Source *source, bool is_last) {
    if (source->form != FORM_UTF8) return decode_utf16(source, is_last);
    buffer_add_text(&source->pending, buffer_text(&source->undecoded));
    buffer_free(&source->undecoded);
    return source->pending.failed ? fail_memory(&source->pipeline->error) : GA4_OK;
}

static ga4_status decide_form(Source *source, bool is_last) {
    Text start = buffer_text(&source->undecoded), first = text_trim(start);
    bool starts_as_json = start.length >= 2 && first.length && (first.data[0] == '{' || first.data[0] == '[');
    if (!starts_as_json && !is_last && start.length < TELLING_LENGTH) return GA4_OK;
    source->form = form_of(start);
    TRY(decode(source, is_last));
    start = (Text){buffer_text(&source->pending).data, LESSER(source->pending.size, (size_t)TELLING_LENGTH)};
    const char *other = starts_as_json ? NULL : describe_other_format(start);
    return other ? refuse_input(source, other) : GA4_OK;
}

static ga4_status add_bytes(Source *source, Text bytes, bool is_last) {
    if (source->form == FORM_UNUSABLE) return GA4_OK;
    buffer_add_text(source->form == FORM_UTF8 ? &source->pending : &source->undecoded, bytes);
    if (source->pending.failed || source->undecoded.failed) return fail_memory(&source->pipeline->error);
    if (source->form == FORM_UNDECIDED) return decide_form(source, is_last);
    return source->form == FORM_UTF8 ? GA4_OK : decode(source, is_last);
}

ga4_status source_take(Source *source, Text bytes) {
    ga4_pipeline *pipeline = source->pipeline;
    pipeline->counters.bytes += (int64_t)bytes.length;
    for (size_t done = 0, step = pipeline->budget.chunk; done < bytes.length; done += step) {
        TRY(add_bytes(source, (Text){bytes.data + done, LESSER(step, bytes.length - done)}, false));
        TRY(source_cut(source, false));
    }
    return GA4_OK;
}

ga4_status source_flush(Source *source) {
    return source->pending.size ? source_cut(source, true) : GA4_OK;
}

ga4_status source_end(Source *source) {
    TRY(add_bytes(source, TEXT(""), true));
    if (source->pending.size > MAX_RECORD_SIZE) TRY(source_cut(source, true));
    if (source->is_skipping) TRY(skip_oversized(source, true));
    if (source->pending.size || source->pending.failed) TRY(send_pending(source, CHUNK_BYTES, source->pending.size));
    Chunk *chunk = chunk_new(source, CHUNK_END);
    return chunk ? chunk_submit(chunk) : GA4_NO_MEMORY;
}

ga4_status source_open(ga4_pipeline *pipeline, int brand, const char *name, Source **source) {
    TRY(pipeline_enter_to_push(pipeline, true));
    *source = source_new(pipeline, brand, text_of(name));
    return pipeline_leave(pipeline, *source ? GA4_OK : GA4_NO_MEMORY);
}

ga4_status source_push(Source *source, const void *bytes, size_t size) {
    TRY(pipeline_enter_to_push(source->pipeline, true));
    return pipeline_leave(source->pipeline, source_take(source, (Text){bytes, size}));
}

ga4_status source_close(Source *source) {
    ga4_pipeline *pipeline = source->pipeline;
    TRY(pipeline_enter_to_push(pipeline, true));
    return pipeline_leave(pipeline, source_end(source));
}
