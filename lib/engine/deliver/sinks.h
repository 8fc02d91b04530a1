/* The subscribers of each table. All of this runs on the caller's thread. */
#ifndef GA4_ENGINE_DELIVER_SINKS_H
#define GA4_ENGINE_DELIVER_SINKS_H

#include "base/error.h"
#include "output/batch.h"

#include <ga4/pipeline.h>

typedef struct Sink Sink;

typedef struct {
    /* It takes over each batch, and gives it back to the pipeline's stock; the others only borrow it. */
    bool keeps_batches;
    ga4_status (*add)(Sink *sink, Batch *batch);
    /* These may be NULL. `release` says that the watermark has moved; `end` follows a last `flush`. */
    ga4_status (*release)(Sink *sink);
    ga4_status (*flush)(Sink *sink);
    ga4_status (*end)(Sink *sink);
    void (*free)(Sink *sink);
} SinkKind;

/* The first member of its owner, which is one allocation. Errors go in the pipeline's `error`. */
struct Sink {
    const SinkKind *kind;
    ga4_pipeline *pipeline;
    const Table *table;
    Sink *next;
};

/* Adds a subscriber of `size` bytes, zeroed but for the Sink. For use between `pipeline_enter` and `pipeline_leave`. */
ga4_status sinks_subscribe(ga4_pipeline *pipeline, const char *name, const SinkKind *kind, size_t size, Sink **sink);

/* Hands sealed batches, linked by `next`, to their tables' subscribers. Takes them over, also on failure. */
ga4_status sinks_deliver(ga4_pipeline *pipeline, Batch *batches);

ga4_status sinks_release(ga4_pipeline *pipeline);
ga4_status sinks_flush(ga4_pipeline *pipeline, TableSet tables);
ga4_status sinks_end(ga4_pipeline *pipeline);
void sinks_free(ga4_pipeline *pipeline);

/* The error for a callback that returned other than 0. */
ga4_status sink_stopped(const Sink *sink);

#endif
