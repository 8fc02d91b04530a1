#include "base/utf8.h"
#include "engine/ingest/ingest.h"
#include "input/json/framing.h"
#include "input/not_an_export.h"

#include <errno.h>

enum { KEPT_WHILE_SKIPPING = 256 };

/* The chunk takes the buffer, and the source the chunk's old one with what is left over. */
static ga4_status send_pending(Source *source, size_t length) {
    Chunk *chunk = chunk_new(source, &JSON_RECORDS);
    if (!chunk) return GA4_NO_MEMORY;
    Buffer rest = chunk->bytes;
    buffer_add(&rest, source->json.pending.data + length, source->json.pending.size - length);
    chunk->bytes = source->json.pending;
    chunk->bytes.size = length;
    chunk->bytes.failed |= rest.failed;
    chunk->lines_skipped = source->json.lines_skipped;
    source->json.pending = rest;
    source->json.lines_skipped = 0;
    return chunk_submit(chunk);
}

static ga4_status padded_pending(Source *source, Text *pending) {
    char *end = buffer_room(&source->json.pending, 1);
    if (!end || source->json.pending.failed) return fail_memory(source->context->error);
    memset(end, 0, SCAN_PADDING);
    *pending = buffer_text(&source->json.pending);
    return GA4_OK;
}

static ga4_status skip_oversized(Source *source, bool is_last) {
    Text pending;
    TRY(padded_pending(source, &pending));
    const char *next = next_likely_record(pending);
    size_t kept = is_last ? 0 : LESSER(pending.length, (size_t)KEPT_WHILE_SKIPPING);
    size_t skipped = next ? (size_t)(next - pending.data) : pending.length - kept;
    source->json.lines_skipped += count_newlines((Text){pending.data, skipped});
    source->json.pending.size -= skipped;
    memmove(source->json.pending.data, pending.data + skipped, source->json.pending.size);
    source->json.is_skipping = !next;
    return GA4_OK;
}

static ga4_status refuse_oversized(Source *source, Text pending) {
    Json json = {.at = pending.data};
    int64_t open_arrays = 0;
    skip_to_record(&json, &open_arrays);
    if (json.at > pending.data) return send_pending(source, (size_t)(json.at - pending.data));
    Chunk *chunk = chunk_new(source, &OVERSIZED_JSON_RECORD);
    if (!chunk) return GA4_NO_MEMORY;
    buffer_add(&chunk->bytes, pending.data, 4 * KIB);
    chunk->lines_skipped = source->json.lines_skipped;
    source->json.lines_skipped = 0;
    source->json.is_skipping = true;
    return chunk_submit(chunk);
}

ga4_status json_text_cut(Source *source, bool at_once) {
    for (;;) {
        if (source->json.is_skipping) TRY(skip_oversized(source, false));
        size_t size = source->json.pending.size;
        if (source->json.is_skipping ||
            (!at_once && size < GREATER(source->json.retry_at, source->context->budget.chunk)))
            return GA4_OK;
        Text pending;
        TRY(padded_pending(source, &pending));
        size_t whole = whole_records_length(source->ingest->scan_path, pending);
        source->json.retry_at = whole ? 0 : LESSER(2 * size, (size_t)MAX_RECORD_SIZE + 1);
        if (whole) return send_pending(source, whole);
        if (size <= MAX_RECORD_SIZE) return GA4_OK;
        source->json.retry_at = 0;
        TRY(refuse_oversized(source, pending));
    }
}

static ga4_status decode_utf16(Source *source, bool is_last) {
    Error *error = source->context->error;
    if (!source->json.converter) {
        iconv_t converter = iconv_open("UTF-8", source->json.form == FORM_UTF16LE ? "UTF-16LE" : "UTF-16BE");
        if ((intptr_t)converter == -1) return fail_errno(error, "cannot convert %s from UTF-16", source->name);
        source->json.converter = converter;
    }
    char *from = source->json.undecoded.data;
    size_t left = source->json.undecoded.size, room = 2 * left + 4;
    char *to = buffer_room(&source->json.pending, room);
    if (!to) return fail_memory(error);
    while (left && iconv(source->json.converter, &from, &left, &to, &room) == (size_t)-1 &&
           (errno == EILSEQ || is_last)) {
        to = utf8_store(to, UTF8_REPLACEMENT);
        room -= 3;
        from += LESSER(left, (size_t)2);
        left -= LESSER(left, (size_t)2);
    }
    buffer_end_at(&source->json.pending, to);
    if (left) memmove(source->json.undecoded.data, from, left);
    source->json.undecoded.size = left;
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

static ga4_status decode(Source *source, bool is_last) {
    if (source->json.form != FORM_UTF8) return decode_utf16(source, is_last);
    buffer_add_text(&source->json.pending, buffer_text(&source->json.undecoded));
    buffer_free(&source->json.undecoded);
    return source->json.pending.failed ? fail_memory(source->context->error) : GA4_OK;
}

static ga4_status decide_form(Source *source, bool is_last) {
    Text start = buffer_text(&source->json.undecoded), first = text_trim(start);
    bool starts_as_json = start.length >= 2 && first.length && (first.data[0] == '{' || first.data[0] == '[');
    if (!starts_as_json && !is_last && start.length < TELLING_LENGTH) return GA4_OK;
    source->json.form = form_of(start);
    TRY(decode(source, is_last));
    start = (Text){buffer_text(&source->json.pending).data, LESSER(source->json.pending.size, (size_t)TELLING_LENGTH)};
    const char *brace = memchr(start.data, '{', start.length);
    source->json.is_array = !brace || memchr(start.data, '[', (size_t)(brace - start.data));
    const char *other = starts_as_json ? NULL : describe_other_format(start);
    if (!other) return GA4_OK;
    source->json.form = FORM_UNUSABLE;
    source->json.undecoded.size = source->json.pending.size = 0;
    return source_refuse(source, other);
}

static ga4_status add_bytes(Source *source, Text bytes, bool is_last) {
    if (source->json.form == FORM_UNUSABLE) return GA4_OK;
    buffer_add_text(source->json.form == FORM_UTF8 ? &source->json.pending : &source->json.undecoded, bytes);
    if (source->json.pending.failed || source->json.undecoded.failed) return fail_memory(source->context->error);
    if (source->json.form == FORM_UNDECIDED) return decide_form(source, is_last);
    return source->json.form == FORM_UTF8 ? GA4_OK : decode(source, is_last);
}

ga4_status json_text_take(Source *source, Text bytes) {
    for (size_t done = 0, step = source->context->budget.chunk; done < bytes.length; done += step) {
        TRY(add_bytes(source, (Text){bytes.data + done, LESSER(step, bytes.length - done)}, false));
        TRY(json_text_cut(source, false));
    }
    return GA4_OK;
}

ga4_status json_text_flush(Source *source) {
    return source->json.pending.size ? json_text_cut(source, true) : GA4_OK;
}

ga4_status json_text_end(Source *source) {
    TRY(add_bytes(source, TEXT(""), true));
    if (source->json.pending.size > MAX_RECORD_SIZE) TRY(json_text_cut(source, true));
    if (source->json.is_skipping) TRY(skip_oversized(source, true));
    return source->json.pending.size || source->json.pending.failed ? send_pending(source, source->json.pending.size)
                                                                    : GA4_OK;
}

void json_text_free(JsonText *json) {
    if (json->converter) iconv_close(json->converter);
    buffer_free(&json->undecoded);
    buffer_free(&json->pending);
}

const InputFormat JSON_FORMAT = {TEXT_CONSTANT(""), json_text_take, json_file_read,
                                 json_text_flush,   json_text_end,  NULL};
