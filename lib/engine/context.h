/* What the parts of a pipeline share. Each part has its own state besides, and knows only the parts after it:
 *
 *   calls/ and snapshot/ -> ingest/ -> schedule/ -> deliver/
 *
 * Input is cut into chunks, decoded on any thread and committed on the caller's. Flat rows are delivered at once. Hits
 * go to the schedule, which sweeps them at the end or, in a stream, passes them as the watermark moves. */
#ifndef GA4_ENGINE_CONTEXT_H
#define GA4_ENGINE_CONTEXT_H

#include "base/threads.h"
#include "engine/budget.h"
#include "event/event.h"
#include "rows/output.h"
#include "store/store.h"

typedef struct {
    int64_t records, events, rejected, late_events, bytes;
    int64_t rows[TABLE_COUNT];
} Counters;

typedef struct {
    bool (*skips)(const void *context, Text user_pseudo_id, Text user_id); /* NULL to skip nobody */
    const void *context;
} UserFilter;

typedef struct {
    /* These no longer change once the pipeline has started. */
    const Settings *settings;
    const Memory *memory;
    int64_t max_lateness; /* the setting, unless a job has turned it off */
    UserFilter filter;
    Needs needs;
    Budget budget;
    Finality finality; /* dates can be added until the first rows that show it are made */

    /* Any thread may use these. */
    Threads *threads;
    BatchStock *stock;
    Spill *spill;
    Dictionary *dictionary;

    /* Only the caller's thread may use these. */
    Error *error;  /* of the current call */
    Error *notice; /* a recoverable failure that the current call will return once its work is done */
    Counters *counters;
} Context;

/* Makes a task's failure the current call's. */
static inline ga4_status fail_as(const Context *context, const Error *error) {
    *context->error = *error;
    return error->status;
}

/* For state that does not read back as it was written. */
static inline ga4_status fail_damaged_state(Error *error) {
    return fail(error, GA4_IO_ERROR, "saved state is damaged");
}

#endif
