/* One input of JSON bytes. Several can be open at once, so that several decompressors can run side by side.
 *
 * The statuses are those of `ga4_push_bytes`, with the message on the pipeline. An input that is no JSON at all (a
 * zip, a CSV) gives one reject that names it for what it is, and the rest of its bytes are ignored. */
#ifndef GA4_ENGINE_INGEST_SOURCE_H
#define GA4_ENGINE_INGEST_SOURCE_H

#include "base/buffer.h"
#include "base/error.h"

#include <ga4/pipeline.h>
#include <iconv.h>

typedef enum { FORM_UNDECIDED, FORM_UTF8, FORM_UTF16LE, FORM_UTF16BE, FORM_UNUSABLE } Form;

typedef struct Source {
    ga4_pipeline *pipeline;
    struct Source *next;
    int brand;

    /* How far its chunks have been committed. */
    int64_t lines, records, open_arrays;
    bool ends_in_reject;

    Form form;
    iconv_t converter; /* NULL until UTF-16 needs one */
    Buffer undecoded;  /* a start too short to tell its form, or part of a UTF-16 character */
    Buffer pending;    /* UTF-8 that is in no chunk yet */
    size_t retry_at;   /* the size of `pending` at which it is worth looking for whole records again */
    bool is_skipping;  /* the rest of an oversized record */
    int64_t lines_skipped;

    int descriptor; /* its own, of a regular file; else -1 */
    uint64_t offset, size;
    bool is_array;

    char name[];
} Source;

/* `brand` is a position in the settings' list. */
ga4_status source_open(ga4_pipeline *pipeline, int brand, const char *name, Source **source);

ga4_status source_push(Source *source, const void *bytes, size_t size);

/* Takes in the next stretch, of about a megabyte. A regular file is read from its start, by the worker threads where
 * possible; anything else from where it stands, after any bytes pushed. */
ga4_status source_read(Source *source, int descriptor, bool *ended);

/* Ends the input and gives up the source, whatever the status. Its last rejects may come from a later call. */
ga4_status source_close(Source *source);

/* ---- Within the engine, between `pipeline_enter` and `pipeline_leave` */

/* NULL, with the pipeline's error set, when memory runs out. The pipeline frees the sources that are left. */
Source *source_new(ga4_pipeline *pipeline, int brand, Text name);
void source_free(Source *source);

ga4_status source_take(Source *source, Text bytes);
/* Sends off the whole records that are pending, however few. */
ga4_status source_flush(Source *source);
ga4_status source_end(Source *source);

/* From `pending`: sends off whole records if it is worth it. */
ga4_status source_cut(Source *source, bool at_once);

#endif
