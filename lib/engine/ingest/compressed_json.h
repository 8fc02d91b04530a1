/* JSON in gzip or Zstandard, as a format of input. */
#ifndef GA4_ENGINE_INGEST_COMPRESSED_JSON_H
#define GA4_ENGINE_INGEST_COMPRESSED_JSON_H

#include "engine/ingest/source.h"
#include "engine/ingest/turns.h"
#include "formats/codecs/decompressor.h"

/* The source's `format_state`. */
typedef struct {
    Compression compression;
    Decompressor *decompressor;

    /* The rest is for a regular file. Whoever has the turn has these, the decompressor and the source's JSON text. */
    Turns turns;
    uint64_t offset;
    bool is_read, is_over; /* all of the file; all of its pieces too */
    Error damage;
    const char *why_not_json;

    /* The caller's thread's. */
    uint64_t turns_given;
    uint64_t last_chunk; /* its place among all that were submitted, or 0 until it has been committed */
} CompressedJson;

/* Gives the source this format. */
ga4_status compressed_json_start(Source *source, Compression compression);

/* GA4_BAD_INPUT unless the stream may end where the input has. */
ga4_status compressed_json_check_end(const CompressedJson *state, Error *damage);

/* Gives the input up, once the whole records before the damage have been sent off. */
ga4_status compressed_json_refuse(Source *source, const Error *damage);

/* compressed_file.c */
ga4_status compressed_file_read(Source *source, bool *ended);

#endif
