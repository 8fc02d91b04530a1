/* A sweep is divided into ranges of keys, a task each. */
#ifndef GA4_ENGINE_SCHEDULE_RANGE_H
#define GA4_ENGINE_SCHEDULE_RANGE_H

#include "engine/pipeline.h"
#include "engine/schedule/sweep.h"

typedef struct Range Range;

/* Goes on until the range is done, or, unless the desk is the caller's own, until it had better pause. */
typedef ga4_status (*RangeStep)(Range *range, Desk *desk, bool may_pause);

struct Range {
    Task task;
    ga4_pipeline *pipeline;
    RangeStep step;
    UserWork *work;
    Buffer yield;
    uint64_t low, high;
    bool is_open, is_done;
    bool needs_caller; /* the step paused, to be taken up on the caller's thread */
    Cursor records, frozen;
    Users users;
    Overflow overflow;
    uint64_t key;
    List of_key; /* the users, or the partial totals, of that key */
    Batch *batches;
    Error error;
};

/* Runs `step` over every key, on the threads, or as one range on the caller's. */
ga4_status sweep_ranges(ga4_pipeline *pipeline, RangeStep step, UserWork *work);
ga4_status sweep_here(ga4_pipeline *pipeline, RangeStep step);

/* ---- For the steps. Errors go in the range's `error`. */

ga4_status range_open(Range *range, Store *store, Cursor *cursor);
/* Frees all that the key before needed. */
void range_start_key(Range *range, uint64_t key);
/* The first failure of the models' work. */
ga4_status range_status(Range *range, Desk *desk);

#endif
