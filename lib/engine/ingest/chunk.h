/* A chunk of input. Any thread decodes it into flat rows, hits and rejects; the caller's thread then commits chunks in
 * order, doing the little that depends on order: numbering identical events, counting lines and moving the watermark.
 */
#ifndef GA4_ENGINE_INGEST_CHUNK_H
#define GA4_ENGINE_INGEST_CHUNK_H

#include "base/threads.h"
#include "engine/ingest/source.h"
#include "input/arrow/arrow_reader.h"
#include "input/builder.h"
#include "tables/flatten.h"

typedef enum {
    CHUNK_BYTES,     /* whole records, in `bytes` */
    CHUNK_FILE,      /* the same in the source's file, `count` bytes from `first` */
    CHUNK_ONE_JSON,  /* in `bytes` */
    CHUNK_BUILT,     /* in `built` */
    CHUNK_ARROW,     /* `count` rows from `first` */
    CHUNK_OVERSIZED, /* the start of a record past the limit, in `bytes` */
    CHUNK_UNUSABLE,  /* an input that is no JSON, for `reason` */
    CHUNK_END        /* of the source, which it frees */
} ChunkKind;

#define NO_HIT UINT32_MAX

typedef struct {
    uint64_t content, user_key;
    int64_t time;
    int32_t date;
    uint32_t hit; /* its offset in the chunk's hits */
    uint32_t end_row[FLAT_TABLE_COUNT];
    bool has_id, has_user, has_time;
} Decoded;

typedef struct {
    int64_t line, record; /* within the chunk, from 0 */
    Text reason, text;
} Reject;

typedef struct Chunk {
    Task task;
    ga4_pipeline *pipeline;
    struct Chunk *next_spare;

    ChunkKind kind;
    Source *source;
    int brand;
    Buffer bytes;
    uint64_t first, count;
    int64_t lines_skipped; /* before it */
    const ArrowReader *arrow;
    ga4_event *built;
    const char *reason;

    ARRAY(Decoded) events;
    ARRAY(Reject) rejects;
    Arena reject_texts;
    Buffer hits; /* stored as in a Memtable */
    Batch *batches;
    int64_t records, lines, open_arrays;
    bool ends_in_reject;
    UnknownFields *unknown; /* NULL unless its thread has met more */
    Error error;
} Chunk;

/* An empty one for the source, to fill and submit. NULL, with the pipeline's error set, when memory runs out. */
Chunk *chunk_new(Source *source, ChunkKind kind);

/* Hands it to the threads, and commits chunks until few enough are under way. */
ga4_status chunk_submit(Chunk *chunk);

/* Decodes and commits it here, after all the others. */
ga4_status chunk_run_now(Chunk *chunk);

ga4_status chunks_wait(ga4_pipeline *pipeline);
/* Once the threads have stopped. */
void chunks_free(ga4_pipeline *pipeline);

/* decode.c and commit.c */
void chunk_decode(Task *task, int thread);
ga4_status chunk_commit(Chunk *chunk);

#endif
