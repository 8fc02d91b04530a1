/* Where hits wait for their turn: in a store until the end, or in a stream until the watermark passes them. */
#ifndef GA4_ENGINE_SCHEDULE_SCHEDULE_H
#define GA4_ENGINE_SCHEDULE_SCHEDULE_H

#include "engine/schedule/stream.h"

/* Writes a full table of hits to disk while the next fills. */
typedef struct {
    Task task;
    Store *store;
    Memtable table;
    Error error;
} HitSpill;

typedef struct {
    const Context *context;
    Results *results;
    Store hits; /* by user; they wait here until there is a watermark, and then in `stream` */
    HitSpill spill;
    TaskLine spill_line;
    Store frozen_users;
    bool has_unsurveyed_users; /* from a snapshot of format 1 */
    int64_t horizon;           /* the time that `horizon_advance` has taken them to */
    Stream stream;
} Schedule;

/* False when memory runs out; it can still be freed. */
bool schedule_init(Schedule *schedule, const Context *context, Results *results);
/* No task may be running. */
void schedule_free(Schedule *schedule);

/* Called after adding to the table of `hits`, which then must not be read before `schedule_wait`. */
ga4_status schedule_spill_hits_if_full(Schedule *schedule);
ga4_status schedule_wait(Schedule *schedule);

/* For a snapshot that was taken of a stream. */
void schedule_become_stream(Schedule *schedule);

/* Turns the stream on, taking in the hits that have waited so far. */
ga4_status schedule_start_stream(Schedule *schedule);

#endif
