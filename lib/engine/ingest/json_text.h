/* JSON on its way from an input's bytes to pieces of whole records in UTF-8. One thread at a time may use it. */
#ifndef GA4_ENGINE_INGEST_JSON_TEXT_H
#define GA4_ENGINE_INGEST_JSON_TEXT_H

#include "base/buffer.h"
#include "input/json/scanner.h"

#include <iconv.h>

/* Snapshots hold these numbers. */
typedef enum { FORM_UNDECIDED, FORM_UTF8, FORM_UTF16LE, FORM_UTF16BE, FORM_UNUSABLE } Form;

typedef struct {
    Form form;
    iconv_t converter; /* NULL until UTF-16 needs one */
    Buffer undecoded;  /* a start too short to tell its form, or UTF-16 */
    Buffer pending;    /* UTF-8 that is in no piece yet */
    size_t retry_at;   /* the size of `pending` at which it is worth looking for whole records again */
    bool is_skipping;  /* the rest of an oversized record */
    bool is_array;
    int64_t lines_skipped;
} JsonText;

/* What stays the same for a pipeline. */
typedef struct {
    const ScanPath *scan_path;
    size_t piece_size;
} Cutter;

/* When whole records make a piece: once there are enough; however few; or with all the rest, as no more will come. */
typedef enum { CUT_WHEN_FULL, CUT_NOW, CUT_AT_END } Cut;

typedef struct {
    enum { PIECE_NONE, PIECE_RECORDS, PIECE_OVERSIZED, PIECE_NOT_JSON } kind;
    size_t length;
    const char *reason; /* why it is not JSON, which ends the text */
} JsonPiece;

/* Where the next bytes are to be appended. */
static inline Buffer *json_text_inlet(JsonText *json) {
    return json->form == FORM_UTF8 ? &json->pending : &json->undecoded;
}

ga4_status json_text_find_piece(JsonText *json, Cutter cutter, Cut cut, JsonPiece *piece, Error *error);

/* Moves the records that were found, or the start of an oversized one, into the empty `bytes`, whose allocation may
 * change places with that of `pending`. Gives the number of lines that were skipped before them. */
int64_t json_text_remove_piece(JsonText *json, JsonPiece piece, Buffer *bytes);

void json_text_free(JsonText *json);

#endif
