/* The subscribers of each table. All of this runs on the caller's thread. */
#ifndef GA4_ENGINE_DELIVER_SINKS_H
#define GA4_ENGINE_DELIVER_SINKS_H

#include "engine/deliver/table_file.h"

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

/* The first member of its owner, which is one allocation. Errors go in the context's `error`. */
struct Sink {
    const SinkKind *kind;
    const Context *context;
    const Table *table;
    Sink *next;
    bool takes_codes; /* else it is given no coded column */
};

typedef struct {
    const Context *context;
    Sink *of_table[TABLE_COUNT];
    Files files;
    TableSet withheld; /* their rows leave in another round of divided work */
    bool has_released_rows;
} Sinks;

void sinks_init(Sinks *sinks, const Context *context);

/* Adds a subscriber of `size` bytes, zeroed but for the Sink. NULL, with the error set, when memory runs out. */
Sink *sinks_add(Sinks *sinks, TableId table, const SinkKind *kind, size_t size);

/* Whether these tables have subscribers, and all of them do. */
bool sinks_take_codes(const Sinks *sinks, TableSet tables);

/* Hands sealed batches, linked by `next`, to their tables' subscribers. Takes them over, also on failure. */
ga4_status sinks_deliver(Sinks *sinks, Batch *batches);

ga4_status sinks_release(Sinks *sinks);
ga4_status sinks_flush(Sinks *sinks, TableSet tables);
ga4_status sinks_end(Sinks *sinks);
/* Once the threads have stopped. */
void sinks_free(Sinks *sinks);

/* The error for a callback that returned other than 0. */
ga4_status sink_stopped(const Sink *sink);

#endif
