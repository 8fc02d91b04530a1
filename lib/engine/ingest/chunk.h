/* A chunk of input. Any thread decodes it into flat rows, hits and rejects; the caller's thread then commits chunks in
 * order, doing the little that depends on order: numbering identical events, counting lines and moving the watermark.
 */
#ifndef GA4_ENGINE_INGEST_CHUNK_H
#define GA4_ENGINE_INGEST_CHUNK_H

#include "engine/ingest/worker.h"
#include "tables/flatten.h"

typedef struct Chunk Chunk;
typedef struct Source Source;

/* How messages and `rejects` say where a record was. */
typedef enum { BY_RECORD, BY_LINE, BY_LAST_LINE, BY_INPUT_ALONE } Placing;

/* Each format defines its own kinds of chunk, in its own file. The functions may be NULL. */
typedef struct {
    /* On any thread: gives each record to `chunk_add_record`. Only a fatal failure is returned, in `chunk->error`. */
    ga4_status (*decode)(Chunk *chunk, Worker *worker);
    Placing placing;
    /* On the caller's thread, in order: before its records are committed. It can call `chunk_add_reject`. */
    ga4_status (*prepare)(Chunk *chunk);
    /* On the caller's thread, when nothing reads `input` any more: after the commit, or a failure. */
    void (*release)(Chunk *chunk);
    /* In place of `decode`, on a thread that has no memory to decode with. */
    void (*forgo)(Chunk *chunk);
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

struct Chunk {
    Task task;
    Ingest *ingest;
    struct Chunk *next_spare;

    const ChunkKind *kind;
    Source *source;
    int brand;
    int64_t lines_skipped; /* before it */

    /* What these three mean is up to the kind. */
    Buffer bytes;
    uint64_t first, count;
    void *input;

    ARRAY(Decoded) events;
    ARRAY(Reject) rejects;
    Arena reject_texts;
    Buffer hits; /* stored as in a Memtable */
    Batch *batches;
    int64_t records, lines, open_arrays;
    bool ends_in_reject;
    UnknownFields *unknown; /* NULL unless its thread has met more */
    Error error;
};

/* An empty one for the source, to fill and submit. NULL, with the error set, when memory runs out. */
Chunk *chunk_new(Source *source, const ChunkKind *kind);

/* Hands it to the threads, and commits chunks until few enough are under way. */
ga4_status chunk_submit(Chunk *chunk);

/* Decodes and commits it here, after all the others. */
ga4_status chunk_run_now(Chunk *chunk);

ga4_status chunks_wait(Ingest *ingest);
/* After a failure: waits until no thread is decoding, and drops the chunks. */
void chunks_abandon(Ingest *ingest);
/* Once the threads have stopped. */
void chunks_free(Ingest *ingest);

/* For `decode`: fills `bytes` with `count` bytes of the source's file, from `first`. */
ga4_status chunk_read_stretch(Chunk *chunk, Buffer *bytes);

/* For `decode`: takes a record and empties the event. `status` is that of filling and completing it; a recoverable
 * failure, whose message is in the chunk's `error`, makes a reject with `line` and `text` (0 and null if it has none).
 */
ga4_status chunk_add_record(Chunk *chunk, Worker *worker, Event *event, ga4_status status, int64_t line, Text text);

/* The same for a record that never became an event. */
ga4_status chunk_add_reject(Chunk *chunk, int64_t line, const char *reason, Text text);

/* decode.c and commit.c */
void chunk_decode(Task *task, int thread);
ga4_status chunk_commit(Chunk *chunk);

#endif
