/* Where the rules put their rows and sums: a buffer for each thread, and the store that all sums end up in. */
#ifndef GA4_ENGINE_DELIVER_ROW_BUFFER_H
#define GA4_ENGINE_DELIVER_ROW_BUFFER_H

#include "engine/deliver/shared_state.h"
#include "engine/deliver/sinks.h"

#include <pthread.h>

typedef struct Results Results;

/* An Output, and the first failure of what it has handed over. */
typedef struct {
    Output out;
    Results *results;
    Error error;
    Buffer record;
    Cursor chain_search;
} RowBuffer;

struct Results {
    const Context *context;
    Sinks *sinks;
    RowBuffer own; /* the caller's, which hands full batches straight to the subscribers */
    RowBuffer *of_tasks[MAX_THREADS];
    Store sums;           /* partial totals, by group */
    pthread_mutex_t lock; /* for adding to that */
    SharedState shared;
};

/* False when memory runs out; it can still be freed. */
bool results_init(Results *results, const Context *context, Sinks *sinks);
void results_free(Results *results);

/* The buffer of a thread's tasks, made by the thread itself on first use. NULL when memory runs out. */
RowBuffer *results_buffer(Results *results, int thread);

/* Delivers the rows of the caller's own buffer. */
ga4_status results_deliver(Results *results);

/* Moves every buffer's running totals into the store. No task may be running. */
ga4_status results_gather(Results *results);

/* Adds a packed total from outside. GA4_BAD_INPUT, without a message, if it is damaged. */
ga4_status results_take_sum(Results *results, Record record, const Dictionary *dictionary);

/* The first failure of any of the rules' work. */
ga4_status row_buffer_status(RowBuffer *buffer, Error *error);

/* Seals its batches, joins the look-ups and gives them, linked by `next`, also on failure. */
ga4_status row_buffer_take_batches(RowBuffer *buffer, Batch **batches, Error *error);

/* Moves its running totals to the store. */
ga4_status row_buffer_store_totals(RowBuffer *buffer, Error *error);

#endif
