#include "engine/ingest/ingest.h"

Chunk *chunk_new(Source *source, const ChunkKind *kind) {
    Ingest *ingest = source->ingest;
    const Context *context = ingest->context;
    Chunk *chunk = ingest->spare_chunks;
    if (chunk) {
        ingest->spare_chunks = chunk->next_spare;
    } else if ((chunk = memory_zeroed(context->memory, 1, sizeof *chunk))) {
        chunk->task.run = chunk_decode;
        chunk->ingest = ingest;
        chunk->bytes.memory = chunk->hits.memory = chunk->reject_texts.memory = context->memory;
    } else {
        fail_memory(context->error);
        return NULL;
    }
    chunk->kind = kind;
    chunk->source = source;
    chunk->brand = source->brand;
    chunk->input = NULL;
    chunk->bytes.size = chunk->hits.size = chunk->events.count = chunk->rejects.count = 0;
    chunk->lines_skipped = chunk->records = chunk->lines = chunk->open_arrays = 0;
    chunk->ends_in_reject = false;
    chunk->error.status = GA4_OK;
    return chunk;
}

ga4_status chunk_read_stretch(Chunk *chunk, Buffer *bytes) {
    bytes->size = 0;
    if (!buffer_room(bytes, chunk->count + 1)) return fail_memory(&chunk->error);
    int64_t count = file_read_at(chunk->source->descriptor, bytes->data, chunk->count, chunk->first);
    if (count < 0) return fail_errno(&chunk->error, "cannot read %s", chunk->source->name);
    if ((uint64_t)count < chunk->count)
        return fail(&chunk->error, GA4_IO_ERROR, "%s shrank while it was read", chunk->source->name);
    bytes->size = chunk->count;
    return GA4_OK;
}

static void keep_as_spare(Chunk *chunk) {
    Ingest *ingest = chunk->ingest;
    if (chunk->kind->release) chunk->kind->release(chunk);
    arena_reset(&chunk->reject_texts);
    /* Or each chunk in turn would come to hold a buffer the size of the largest record. */
    if (chunk->bytes.capacity > 4 * ingest->context->budget.chunk) buffer_free(&chunk->bytes);
    chunk->next_spare = ingest->spare_chunks;
    ingest->spare_chunks = chunk;
}

static ga4_status commit_and_keep(Chunk *chunk) {
    ga4_status status = chunk_commit(chunk);
    keep_as_spare(chunk);
    return status;
}

static ga4_status commit_down_to(Ingest *ingest, int most) {
    TaskLine *line = &ingest->chunks;
    for (Task *task; (task = threads_collect(ingest->context->threads, line, line->count > most));)
        TRY(commit_and_keep((Chunk *)task));
    return GA4_OK;
}

ga4_status chunks_wait(Ingest *ingest) {
    return commit_down_to(ingest, 0);
}

void chunks_abandon(Ingest *ingest) {
    for (Task *task; (task = threads_collect(ingest->context->threads, &ingest->chunks, true));)
        keep_as_spare((Chunk *)task);
}

ga4_status chunk_submit(Chunk *chunk) {
    Ingest *ingest = chunk->ingest;
    const Context *context = ingest->context;
    ingest->chunks_submitted++;
    if (!chunk->kind->decode && !ingest->chunks.count) return commit_and_keep(chunk);
    bool is_large = chunk->bytes.size > 4 * context->budget.chunk;
    threads_submit(context->threads, &ingest->chunks, &chunk->task);
    return commit_down_to(ingest, is_large ? 0 : context->budget.tasks);
}

ga4_status chunk_run_now(Chunk *chunk) {
    if (chunks_wait(chunk->ingest) == GA4_OK) {
        chunk_decode(&chunk->task, 0);
    } else {
        chunk->error = *chunk->ingest->context->error;
    }
    return commit_and_keep(chunk);
}

static void chunk_free(Chunk *chunk) {
    const Context *context = chunk->ingest->context;
    batch_stock_give(context->stock, chunk->batches);
    buffer_free(&chunk->bytes);
    buffer_free(&chunk->hits);
    arena_free(&chunk->reject_texts);
    ARRAY_FREE(context->memory, chunk->events);
    ARRAY_FREE(context->memory, chunk->rejects);
    memory_free(context->memory, chunk->unknown);
    memory_free(context->memory, chunk);
}

void chunks_free(Ingest *ingest) {
    for (Task *task = ingest->chunks.first; task; task = task->next_in_line) keep_as_spare((Chunk *)task);
    for (Chunk *chunk = ingest->spare_chunks, *next; chunk; chunk = next) {
        next = chunk->next_spare;
        chunk_free(chunk);
    }
    ingest->chunks = (TaskLine){0};
    ingest->spare_chunks = NULL;
}
