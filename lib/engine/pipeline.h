/* The pipeline's insides.
 *
 *   input -> chunks -> decode (any thread) -> commit (the caller's) -> flat rows to the sinks
 *                                                                   -> hits to the store, swept at the end,
 *                                                                      or to the stream, as the watermark moves */
#ifndef GA4_ENGINE_PIPELINE_H
#define GA4_ENGINE_PIPELINE_H

#include "engine/budget.h"
#include "engine/deliver/sinks.h"
#include "engine/deliver/table_file.h"
#include "engine/ingest/chunk.h"
#include "engine/ingest/worker.h"
#include "engine/schedule/parts.h"
#include "engine/state.h"

typedef struct {
    int64_t records, events, rejected, late_events, bytes;
    int64_t rows[TABLE_COUNT];
} Counters;

struct ga4_pipeline {
    /* The workers read these, which no longer change once it has started. */
    const Settings *settings;
    const Memory *memory;
    const ScanPath *scan_path;
    ParameterIndex parameters;
    int64_t max_lateness; /* the setting, unless a job has turned it off */
    Needs needs;
    Budget budget;
    Finality finality; /* dates can be added until the first rows that show it are made */

    /* These have locks, or an entry per thread. */
    Threads *threads;
    Worker *workers[MAX_THREADS];
    Encoder *encoders[MAX_THREADS];
    BatchStock stock;
    Spill spill;
    pthread_mutex_t sums_lock;

    /* The rest is the caller's thread's. */
    Error error;       /* of the last call */
    Error notice;      /* a recoverable failure that the current call will return once its work is done */
    ga4_status broken; /* the fatal status, if there was one */
    bool is_busy, has_started, has_restored, has_finished, has_released_rows;
    Sink *sinks[TABLE_COUNT];
    PartTaker parts;
    Files files;
    Source *sources, *input; /* all that are open; the one that the public calls push to */
    TaskLine chunks;
    Chunk *spare_chunks;
    ARRAY(Renumbering) renumberings;
    Desk desk;
    State state;
    Counters counters;
    Buffer bookmark;
    UnknownFields unknown;
};

/* Takes a reference of its own to the settings. */
ga4_status pipeline_new(const Settings *settings, ga4_pipeline **result);

/* Every call from outside starts with one of these and, if that gave GA4_OK, ends with `pipeline_leave`. The second
 * also fixes the subscriptions. */
ga4_status pipeline_enter(ga4_pipeline *pipeline, bool arguments_are_given);
ga4_status pipeline_enter_to_push(ga4_pipeline *pipeline, bool arguments_are_given);
ga4_status pipeline_leave(ga4_pipeline *pipeline, ga4_status status);

/* Finishes all that was pushed and delivers every row that is ready. */
ga4_status pipeline_flush(ga4_pipeline *pipeline);

/* The source of the public calls, opened if need be. NULL, with the error set, when memory runs out. */
Source *pipeline_input(ga4_pipeline *pipeline);

/* For state that does not read back as it was written. */
static inline ga4_status fail_damaged_state(Error *error) {
    return fail(error, GA4_IO_ERROR, "saved state is damaged");
}

#endif
