/* All that a pipeline remembers of the events pushed: what a snapshot holds. */
#ifndef GA4_ENGINE_STATE_H
#define GA4_ENGINE_STATE_H

#include "base/dictionary.h"
#include "base/threads.h"
#include "engine/ingest/seen.h"
#include "engine/schedule/stream.h"

/* Writes a full table of hits to disk while the next fills. */
typedef struct {
    Task task;
    Store *store;
    Memtable table;
    Error error;
} HitSpill;

typedef struct {
    Dictionary dictionary;
    int64_t *watermarks; /* by brand */
    Seen seen;
    uint32_t late_ids;
    Store hits; /* by user; they wait here until there is a watermark, and then in `stream` */
    HitSpill spill;
    TaskLine spill_line;
    Store frozen_users;
    Stream stream;
    Store sums; /* partial totals, by group */
} State;

/* `dictionary` is a snapshot's, or null. On failure it can still be freed. */
ga4_status state_init(ga4_pipeline *pipeline, Text dictionary);
/* No task may be running. */
void state_free(ga4_pipeline *pipeline);

/* Called after adding to the table of `hits`, which then must not be read before `state_wait`. */
ga4_status state_spill_hits_if_full(ga4_pipeline *pipeline);
ga4_status state_wait(ga4_pipeline *pipeline);

/* Moves every thread's running totals into `sums`. No task may be running. */
ga4_status state_gather_sums(ga4_pipeline *pipeline);

#endif
