#include "engine/ingest/ingest.h"

Worker *worker_of(Ingest *ingest, int thread) {
    if (LIKELY(ingest->workers[thread])) return ingest->workers[thread];
    const Context *context = ingest->context;
    const Memory *memory = context->memory;
    RowBuffer *rows = results_buffer(ingest->results, thread);
    Worker *worker = rows ? memory_zeroed(memory, 1, sizeof *worker) : NULL;
    if (!worker) return NULL;
    worker->context = context;
    worker->rows = rows;
    scanner_init(&worker->scanner, memory, ingest->scan_path, &context->needs.fields);
    event_init(&worker->event, memory);
    compactor_init(&worker->compactor, memory, context->settings, &context->needs, context->dictionary);
    worker->input = worker->hits = (Buffer){.memory = memory};
    return ingest->workers[thread] = worker;
}

void *worker_scratch(Worker *worker, const ScratchKind *kind) {
    for (size_t i = 0; i < worker->scratches.count; i++) {
        if (worker->scratches.items[i].kind == kind) return worker->scratches.items[i].memory;
    }
    const Memory *memory = worker->context->memory;
    bool has_room = ARRAY_RESERVE(memory, worker->scratches, worker->scratches.count + 1);
    void *scratch = has_room ? memory_zeroed(memory, 1, kind->size) : NULL;
    if (!scratch) return NULL;
    kind->init(scratch, worker->context);
    worker->scratches.items[worker->scratches.count++] = (Scratch){kind, scratch};
    return scratch;
}

static void worker_free(Worker *worker) {
    const Memory *memory = worker->context->memory;
    for (size_t i = 0; i < worker->scratches.count; i++) {
        Scratch scratch = worker->scratches.items[i];
        scratch.kind->free(scratch.memory);
        memory_free(memory, scratch.memory);
    }
    ARRAY_FREE(memory, worker->scratches);
    scanner_free(&worker->scanner);
    event_free(&worker->event);
    compactor_free(&worker->compactor);
    buffer_free(&worker->input);
    buffer_free(&worker->hits);
    memory_free(memory, worker);
}

void workers_free(Ingest *ingest) {
    for (int thread = 0; thread < ingest->context->settings->threads; thread++) {
        if (ingest->workers[thread]) worker_free(ingest->workers[thread]);
        ingest->workers[thread] = NULL;
    }
}
