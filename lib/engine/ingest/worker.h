/* What one thread decodes with. */
#ifndef GA4_ENGINE_INGEST_WORKER_H
#define GA4_ENGINE_INGEST_WORKER_H

#include "engine/deliver/row_buffer.h"
#include "hits/compact.h"
#include "input/json/scanner.h"

typedef struct Ingest Ingest;

/* Working memory that a format keeps on each thread from chunk to chunk. */
typedef struct {
    size_t size;
    void (*init)(void *scratch, const Context *context); /* of zeroed memory */
    void (*free)(void *scratch);
} ScratchKind;

typedef struct {
    const ScratchKind *kind;
    void *memory;
} Scratch;

typedef struct {
    const Context *context;
    RowBuffer *rows;
    Scanner scanner;
    Event event;  /* empty between records */
    Buffer input; /* for a chunk's bytes while it is decoded */
    Compactor compactor;
    Buffer hits;
    ARRAY(Scratch) scratches;
} Worker;

/* These two are made by the thread itself on first use. NULL when memory runs out. */
Worker *worker_of(Ingest *ingest, int thread);
void *worker_scratch(Worker *worker, const ScratchKind *kind);

/* No chunk may be under way. */
void workers_free(Ingest *ingest);

#endif
