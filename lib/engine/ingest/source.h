/* One input, in any format. Several can be open at once.
 *
 * A format is a file of its own here, and a line in input_formats.c. It cuts its bytes into chunks of its own kinds.
 * An input in none of them (a zip, a CSV) gives one reject that names it for what it is, and the rest is ignored. */
#ifndef GA4_ENGINE_INGEST_SOURCE_H
#define GA4_ENGINE_INGEST_SOURCE_H

#include "engine/ingest/json_chunks.h"
#include "input/origin.h"

/* All of these run on the caller's thread, with errors in the context's `error`. `flush` and `free` may be NULL. */
typedef struct {
    Text magic; /* its first bytes */
    /* The next bytes, cut anywhere, of an input that is pushed or piped. */
    ga4_status (*take)(Source *source, Text bytes);
    /* The next megabyte or so of a regular file, from `offset`, which it moves on. NULL to get the bytes by `take`. */
    ga4_status (*read)(Source *source, bool *ended);
    /* Sends off the whole records that it holds, however few. */
    ga4_status (*flush)(Source *source);
    /* Sends off all the rest. */
    ga4_status (*end)(Source *source);
    /* Frees `format_state`, once no chunk is left. */
    void (*free)(Source *source);
} InputFormat;

extern const InputFormat AVRO_FORMAT, COMPRESSED_JSON_FORMAT, JSON_FORMAT, PARQUET_FORMAT;

/* input_formats.c: the format that starts so, or NULL if more bytes must tell. */
const InputFormat *recognise_format(Text start, bool is_whole);

struct Source {
    Ingest *ingest;
    const Context *context;
    Source *next;
    int brand;
    Origin origin;

    /* How far its chunks have been committed. */
    int64_t lines, records, open_arrays;
    bool ends_in_reject;

    const InputFormat *format; /* NULL until `start` tells it */
    Buffer start;
    bool is_refused;
    void *format_state;
    JsonText json; /* also for the formats that hold JSON */

    int descriptor; /* its own, of a regular file; else -1 */
    uint64_t offset, size;

    char name[];
};

/* NULL, with the error set, when memory runs out. The sources that are left are freed with the Ingest. */
Source *source_new(Ingest *ingest, int brand, Text name);
void source_free(Source *source);

ga4_status source_take(Source *source, Text bytes);

/* Takes in the next stretch, of about a megabyte. A regular file is read from its start, by the worker threads where
 * possible; anything else from where it stands, after any bytes pushed. */
ga4_status source_read_on(Source *source, int descriptor, bool *ended);

ga4_status source_flush(Source *source);

/* Gives up the source, which is freed after its last chunk. */
ga4_status source_end(Source *source);

/* source_snapshot.c. `input` may be NULL; what is loaded becomes the current input. */
ga4_status source_check_savable(const Source *input);
void source_save(const Source *input, Buffer *buffer);
ga4_status source_load(Ingest *ingest, Reader *reader);

/* For formats: makes a reject for the input as a whole, and ignores the rest of it. */
ga4_status source_reject(Source *source, const char *reason);

/* The same for an input that is in its format but cannot be read to its end. As rows are lost that no reject shows,
 * a job does not keep going after it. */
ga4_status source_refuse(Source *source, const char *reason);
/* Only stops the job, for a part whose loss a chunk has made a reject for. */
void source_note_unreadable(Source *source, const char *reason);

#endif
