/* What one thread works with. */
#ifndef GA4_ENGINE_INGEST_WORKER_H
#define GA4_ENGINE_INGEST_WORKER_H

#include "hits/compact.h"
#include "input/json/scanner.h"

#include <ga4/pipeline.h>

/* An Output, and the first failure of what it has handed over. */
typedef struct {
    Output out;
    ga4_pipeline *pipeline;
    Error error;
} Desk;

typedef struct {
    Desk desk;
    Scanner scanner;
    Event event;
    Event *rows; /* ARROW_ROWS_AT_ONCE of them, once Arrow has been pushed */
    Compactor compactor;
    Buffer input, hits;
} Worker;

/* With `delivers`, it is the caller's own and hands full batches straight to the subscribers. */
void desk_init(Desk *desk, ga4_pipeline *pipeline, bool delivers);
void desk_free(Desk *desk);

/* The first failure of any of the models' work. */
ga4_status desk_status(Desk *desk, Error *error);

/* Seals its batches, joins the look-ups and gives them, linked by `next`, also on failure. */
ga4_status desk_take_batches(Desk *desk, Batch **batches, Error *error);

/* For the caller's own: delivers its rows. */
ga4_status desk_deliver(Desk *desk);

/* Moves its running totals to the pipeline's store. */
ga4_status desk_store_totals(Desk *desk, Error *error);

/* Made by the thread itself on first use. NULL when memory runs out. */
Worker *worker_of(ga4_pipeline *pipeline, int thread);
void workers_free(ga4_pipeline *pipeline);

#endif
