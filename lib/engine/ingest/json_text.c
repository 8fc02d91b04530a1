#include "engine/ingest/json_text.h"

#include "base/utf8.h"
#include "input/json/framing.h"
#include "input/json/records.h"
#include "input/not_an_export.h"

#include <errno.h>

enum { KEPT_WHILE_SKIPPING = 256, SHOWN_OF_OVERSIZED = 4 * KIB };

static ga4_status decode_utf16(JsonText *json, bool is_last, Error *error) {
    if (!json->converter) {
        iconv_t converter = iconv_open("UTF-8", json->form == FORM_UTF16LE ? "UTF-16LE" : "UTF-16BE");
        if ((intptr_t)converter == -1) return fail_errno(error, "cannot convert the input from UTF-16");
        json->converter = converter;
    }
    char *from = json->undecoded.data;
    size_t left = json->undecoded.size, room = 2 * left + 4;
    char *to = buffer_room(&json->pending, room);
    if (!to) return fail_memory(error);
    while (left && iconv(json->converter, &from, &left, &to, &room) == (size_t)-1 && (errno == EILSEQ || is_last)) {
        to = utf8_store(to, UTF8_REPLACEMENT);
        room -= 3;
        from += LESSER(left, (size_t)2);
        left -= LESSER(left, (size_t)2);
    }
    buffer_end_at(&json->pending, to);
    if (left) memmove(json->undecoded.data, from, left);
    json->undecoded.size = left;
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

static ga4_status decode(JsonText *json, bool is_last, Error *error) {
    if (json->form != FORM_UTF8) return decode_utf16(json, is_last, error);
    buffer_add_text(&json->pending, buffer_text(&json->undecoded));
    buffer_free(&json->undecoded);
    return json->pending.failed ? fail_memory(error) : GA4_OK;
}

static ga4_status decide_form(JsonText *json, bool is_last, JsonPiece *piece, Error *error) {
    Text start = buffer_text(&json->undecoded), first = text_trim(start);
    bool starts_as_json = start.length >= 2 && first.length && (first.data[0] == '{' || first.data[0] == '[');
    if (!starts_as_json && !is_last && start.length < TELLING_LENGTH) return GA4_OK;
    json->form = form_of(start);
    TRY(decode(json, is_last, error));
    start = (Text){buffer_text(&json->pending).data, LESSER(json->pending.size, (size_t)TELLING_LENGTH)};
    const char *brace = memchr(start.data, '{', start.length);
    json->is_array = !brace || memchr(start.data, '[', (size_t)(brace - start.data));
    const char *other = starts_as_json ? NULL : describe_other_format(start);
    if (!other) return GA4_OK;
    json->form = FORM_UNUSABLE;
    json->undecoded.size = json->pending.size = 0;
    *piece = (JsonPiece){.kind = PIECE_NOT_JSON, .reason = other};
    return GA4_OK;
}

static ga4_status pad_pending(JsonText *json, Error *error) {
    char *end = buffer_room(&json->pending, 1);
    if (!end) return fail_memory(error);
    memset(end, 0, SCAN_PADDING);
    return GA4_OK;
}

static ga4_status skip_oversized(JsonText *json, bool is_last, Error *error) {
    TRY(pad_pending(json, error));
    Text pending = buffer_text(&json->pending);
    const char *next = next_likely_record(pending);
    size_t kept = is_last ? 0 : LESSER(pending.length, (size_t)KEPT_WHILE_SKIPPING);
    size_t skipped = next ? (size_t)(next - pending.data) : pending.length - kept;
    json->lines_skipped += count_newlines((Text){pending.data, skipped});
    json->pending.size -= skipped;
    memmove(json->pending.data, pending.data + skipped, json->pending.size);
    json->is_skipping = !next;
    return GA4_OK;
}

static JsonPiece first_piece(JsonText *json, const ScanPath *scan_path) {
    Text pending = buffer_text(&json->pending);
    size_t whole = whole_records_length(scan_path, pending);
    bool goes_on = !whole && pending.length <= MAX_RECORD_SIZE;
    json->retry_at = goes_on ? LESSER(2 * pending.length, (size_t)MAX_RECORD_SIZE + 1) : 0;
    if (goes_on) return (JsonPiece){.kind = PIECE_NONE};
    if (whole) return (JsonPiece){.kind = PIECE_RECORDS, .length = whole};
    /* What stands before an oversized record, such as an array's bracket, still counts. */
    Json before = {.at = pending.data};
    int64_t open_arrays = 0;
    skip_to_record(&before, &open_arrays);
    size_t length = (size_t)(before.at - pending.data);
    return (JsonPiece){.kind = length ? PIECE_RECORDS : PIECE_OVERSIZED, .length = length};
}

ga4_status json_text_find_piece(JsonText *json, Cutter cutter, Cut cut, JsonPiece *piece, Error *error) {
    bool is_last = cut == CUT_AT_END;
    *piece = (JsonPiece){.kind = PIECE_NONE};
    if (json->pending.failed || json->undecoded.failed) return fail_memory(error);
    if (json->form == FORM_UNDECIDED) TRY(decide_form(json, is_last, piece, error));
    if (json->form == FORM_UNDECIDED || json->form == FORM_UNUSABLE) return GA4_OK;
    if (json->undecoded.size) TRY(decode(json, is_last, error));
    if (json->is_skipping) TRY(skip_oversized(json, is_last, error));
    size_t size = json->pending.size;
    if (json->is_skipping || size < (cut == CUT_WHEN_FULL ? GREATER(json->retry_at, cutter.piece_size) : 1))
        return GA4_OK;
    TRY(pad_pending(json, error));
    *piece = is_last && size <= MAX_RECORD_SIZE ? (JsonPiece){.kind = PIECE_RECORDS, .length = size}
                                                : first_piece(json, cutter.scan_path);
    return GA4_OK;
}

int64_t json_text_remove_piece(JsonText *json, JsonPiece piece, Buffer *bytes) {
    if (piece.kind == PIECE_OVERSIZED) {
        buffer_add(bytes, json->pending.data, SHOWN_OF_OVERSIZED);
        json->is_skipping = true;
    } else {
        Buffer rest = *bytes;
        buffer_add(&rest, json->pending.data + piece.length, json->pending.size - piece.length);
        *bytes = json->pending;
        bytes->size = piece.length;
        bytes->failed |= rest.failed;
        json->pending = rest;
    }
    int64_t lines = json->lines_skipped;
    json->lines_skipped = 0;
    return lines;
}

void json_text_free(JsonText *json) {
    if (json->converter) iconv_close(json->converter);
    buffer_free(&json->undecoded);
    buffer_free(&json->pending);
}
