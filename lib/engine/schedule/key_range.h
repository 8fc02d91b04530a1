/* A sweep is divided into ranges of keys, a task each. */
#ifndef GA4_ENGINE_SCHEDULE_KEY_RANGE_H
#define GA4_ENGINE_SCHEDULE_KEY_RANGE_H

#include "engine/schedule/sweep.h"

typedef struct KeyRange KeyRange;

/* Goes on until the range is done, or, unless the buffer is the caller's own, until it had better pause. */
typedef ga4_status (*RangeSweeper)(KeyRange *range, RowBuffer *rows, bool may_pause);

struct KeyRange {
    Task task;
    const Context *context;
    Results *results;
    RangeSweeper sweep;
    UserWork *work;
    Buffer yield;
    uint64_t low, high;
    bool is_open, is_done;
    bool needs_caller; /* it paused, to be taken up on the caller's thread */
    Cursor records, frozen;
    Users users;
    Overflow overflow;
    uint64_t key;
    List of_key; /* the users, or the partial totals, of that key */
    Batch *batches;
    Error error;
};

/* Runs `sweep` over every key, on the threads, or as one range on the caller's. */
ga4_status sweep_ranges(Results *results, RangeSweeper sweep, UserWork *work);
ga4_status sweep_here(Results *results, RangeSweeper sweep);

/* ---- For the sweepers. Errors go in the range's `error`. */

ga4_status range_open(KeyRange *range, Store *store, Cursor *cursor);
/* Frees all that the key before needed. */
void range_start_key(KeyRange *range, uint64_t key);
/* Only on the caller's thread. */
ga4_status range_collect_yield(KeyRange *range);
/* The first failure of the models' work. */
ga4_status range_status(KeyRange *range, RowBuffer *rows);

#endif
