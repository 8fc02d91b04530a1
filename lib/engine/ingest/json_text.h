/* JSON on its way from an input's bytes to chunks of whole records in UTF-8. */
#ifndef GA4_ENGINE_INGEST_JSON_TEXT_H
#define GA4_ENGINE_INGEST_JSON_TEXT_H

#include "engine/ingest/chunk.h"

#include <iconv.h>

/* Snapshots hold these numbers. */
typedef enum { FORM_UNDECIDED, FORM_UTF8, FORM_UTF16LE, FORM_UTF16BE, FORM_UNUSABLE } Form;

typedef struct {
    Form form;
    iconv_t converter; /* NULL until UTF-16 needs one */
    Buffer undecoded;  /* a start too short to tell its form, or part of a UTF-16 character */
    Buffer pending;    /* UTF-8 that is in no chunk yet */
    size_t retry_at;   /* the size of `pending` at which it is worth looking for whole records again */
    bool is_skipping;  /* the rest of an oversized record */
    bool is_array;
    int64_t lines_skipped;
} JsonText;

/* The functions of JSON_FORMAT, which a format that holds JSON calls with what it has unpacked. */
ga4_status json_text_take(Source *source, Text bytes);
ga4_status json_text_flush(Source *source);
ga4_status json_text_end(Source *source);
void json_text_free(JsonText *json);

/* From `pending`: sends off whole records if it is worth it. */
ga4_status json_text_cut(Source *source, bool at_once);

/* json_file.c */
ga4_status json_file_read(Source *source, bool *ended);

/* ---- json_records.c */

/* Whole records in the chunk's `bytes`; one record that is pushed alone; the start of a record past the limit. */
extern const ChunkKind JSON_RECORDS, ONE_JSON_RECORD, OVERSIZED_JSON_RECORD;

/* For any kind of chunk that comes down to whole JSON records. */
ga4_status decode_json_records(Chunk *chunk, Worker *worker, Buffer *bytes);

#endif
