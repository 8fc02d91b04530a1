#include "engine/pipeline.h"

Chunk *chunk_new(Source *source, ChunkKind kind) {
    ga4_pipeline *pipeline = source->pipeline;
    Chunk *chunk = pipeline->spare_chunks;
    if (chunk) {
        pipeline->spare_chunks = chunk->next_spare;
    } else if ((chunk = memory_zeroed(pipeline->memory, 1, sizeof *chunk))) {
        chunk->task.run = chunk_decode;
        chunk->pipeline = pipeline;
        chunk->bytes.memory = chunk->hits.memory = chunk->reject_texts.memory = pipeline->memory;
    } else {
        fail_memory(&pipeline->error);
        return NULL;
    }
    chunk->kind = kind;
    chunk->source = source;
    chunk->brand = source->brand;
    chunk->bytes.size = chunk->hits.size = chunk->events.count = chunk->rejects.count = 0;
    chunk->lines_skipped = chunk->records = chunk->lines = chunk->open_arrays = 0;
    chunk->ends_in_reject = false;
    chunk->error.status = GA4_OK;
    return chunk;
}

static ga4_status commit_and_keep(Chunk *chunk) {
    ga4_pipeline *pipeline = chunk->pipeline;
    ga4_status status = chunk_commit(chunk);
    arena_reset(&chunk->reject_texts);
    /* Or each chunk in turn would come to hold a buffer the size of the largest record. */
    if (chunk->bytes.capacity > 4 * pipeline->budget.chunk) buffer_free(&chunk->bytes);
    chunk->next_spare = pipeline->spare_chunks;
    pipeline->spare_chunks = chunk;
    return status;
}

static ga4_status commit_down_to(ga4_pipeline *pipeline, int most) {
    TaskLine *line = &pipeline->chunks;
    for (Task *task; (task = threads_collect(pipeline->threads, line, line->count > most));)
        TRY(commit_and_keep((Chunk *)task));
    return GA4_OK;
}

ga4_status chunks_wait(ga4_pipeline *pipeline) {
    return commit_down_to(pipeline, 0);
}

ga4_status chunk_submit(Chunk *chunk) {
    ga4_pipeline *pipeline = chunk->pipeline;
    bool is_large = chunk->bytes.size > 4 * pipeline->budget.chunk;
    threads_submit(pipeline->threads, &pipeline->chunks, &chunk->task);
    return commit_down_to(pipeline, is_large ? 0 : pipeline->budget.tasks);
}

ga4_status chunk_run_now(Chunk *chunk) {
    ga4_pipeline *pipeline = chunk->pipeline;
    if (chunks_wait(pipeline) == GA4_OK) {
        chunk_decode(&chunk->task, 0);
    } else {
        chunk->error = pipeline->error;
    }
    return commit_and_keep(chunk);
}

static void chunk_free(Chunk *chunk) {
    const Memory *memory = chunk->pipeline->memory;
    batch_stock_give(&chunk->pipeline->stock, chunk->batches);
    buffer_free(&chunk->bytes);
    buffer_free(&chunk->hits);
    arena_free(&chunk->reject_texts);
    ARRAY_FREE(memory, chunk->events);
    ARRAY_FREE(memory, chunk->rejects);
    memory_free(memory, chunk->unknown);
    memory_free(memory, chunk);
}

void chunks_free(ga4_pipeline *pipeline) {
    for (Task *task = pipeline->chunks.first, *next; task; task = next) {
        next = task->next_in_line;
        chunk_free((Chunk *)task);
    }
    for (Chunk *chunk = pipeline->spare_chunks, *next; chunk; chunk = next) {
        next = chunk->next_spare;
        chunk_free(chunk);
    }
    pipeline->chunks = (TaskLine){0};
    pipeline->spare_chunks = NULL;
}
