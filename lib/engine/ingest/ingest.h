/* The way in: all that is kept while input becomes flat rows and hits. */
#ifndef GA4_ENGINE_INGEST_INGEST_H
#define GA4_ENGINE_INGEST_INGEST_H

#include "engine/ingest/chunk.h"
#include "engine/ingest/seen.h"
#include "engine/ingest/source.h"
#include "engine/schedule/schedule.h"

struct Ingest {
    /* Any thread may read these. */
    const Context *context;
    Results *results;
    const ScanPath *scan_path; /* NULL if this processor lacks the one that was asked for */
    ParameterIndex parameters;
    Worker *workers[MAX_THREADS];

    /* The rest is the caller's thread's. */
    Schedule *schedule;
    Source *sources, *input; /* all that are open; the one that the public calls push to */
    TaskLine chunks;
    uint64_t chunks_submitted;
    Error first_unreadable; /* of the inputs given to `source_refuse` */
    Chunk *spare_chunks;
    ARRAY(Renumbering) renumberings;
    Seen seen;
    uint32_t late_ids;
    UnknownFields unknown;
};

/* `results` and `schedule` need not be set up before `ingest_start`, which comes before the first chunk. */
void ingest_init(Ingest *ingest, const Context *context, Results *results, Schedule *schedule);
void ingest_start(Ingest *ingest);
/* Once the threads have stopped. */
void ingest_free(Ingest *ingest);

/* The source of the public calls, opened if need be. NULL, with the error set, when memory runs out. */
Source *ingest_input(Ingest *ingest);

/* Commits every whole record that was pushed. */
ga4_status ingest_flush(Ingest *ingest);

/* Commits the rest, and frees what only the input needed. */
ga4_status ingest_end(Ingest *ingest);

#endif
