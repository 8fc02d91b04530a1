#include "engine/schedule/range.h"

enum { EVENTS_PER_RANGE = 8192 };

ga4_status range_open(Range *range, Store *store, Cursor *cursor) {
    const Budget *budget = &range->pipeline->budget;
    return cursor_open(cursor, store, range->low, range->high, budget->hits / 4 / (size_t)(budget->tasks + 1),
                       &range->error);
}

ga4_status range_status(Range *range, Desk *desk) {
    TRY(range->error.status);
    TRY(desk_status(desk, &range->error));
    return users_failed(&range->users) || range->yield.failed ? fail_memory(&range->error) : GA4_OK;
}

void range_start_key(Range *range, uint64_t key) {
    users_reset(&range->users);
    range->of_key = (List){0};
    range->key = key;
}

static ga4_status step_at(Range *range, Desk *desk, bool may_pause) {
    range->users.out = &desk->out;
    ga4_status status = range->step(range, desk, may_pause);
    range->is_open = true;
    return status;
}

static void run_range(Task *task, int thread) {
    Range *range = (Range *)task;
    Worker *worker = worker_of(range->pipeline, thread);
    if (!worker) {
        fail_memory(&range->error);
    } else if (step_at(range, &worker->desk, true) == GA4_OK) {
        desk_take_batches(&worker->desk, &range->batches, &range->error);
    }
}

static ga4_status step_here(Range *range) {
    ga4_pipeline *pipeline = range->pipeline;
    if (step_at(range, &pipeline->desk, false) == GA4_OK) return desk_deliver(&pipeline->desk);
    pipeline->error = range->error;
    return pipeline->error.status;
}

static ga4_status collect_range(Range *range) {
    ga4_pipeline *pipeline = range->pipeline;
    if (range->error.status != GA4_OK) {
        pipeline->error = range->error;
        return pipeline->error.status;
    }
    Batch *batches = range->batches;
    range->batches = NULL;
    TRY(sinks_deliver(pipeline, batches));
    if (range->needs_caller) TRY(step_here(range));
    Text yield = buffer_text(&range->yield);
    range->yield.size = 0;
    return yield.length ? range->work->collect(range->work, yield) : GA4_OK;
}

static void range_init(Range *range, ga4_pipeline *pipeline, RangeStep step) {
    *range = (Range){.task.run = run_range,
                     .pipeline = pipeline,
                     .step = step,
                     .high = UINT64_MAX,
                     .yield.memory = pipeline->memory};
    /* Each user's windows are freed before the next, so a sweep never fills them. */
    users_init(&range->users, pipeline->memory, NULL, SIZE_MAX);
}

static void range_free(Range *range) {
    range->pipeline->counters.late_events += range->users.late_events;
    batch_stock_give(&range->pipeline->stock, range->batches);
    buffer_free(&range->yield);
    cursor_free(&range->records);
    cursor_free(&range->frozen);
    users_free(&range->users);
}

static void submit_range(Range *range, TaskLine *line, int *next_part, int parts_each) {
    if (range->is_done || !range->is_open) {
        if (*next_part == PART_COUNT) return;
        range->low = (uint64_t)*next_part * (UINT64_C(1) << PART_SHIFT);
        *next_part = LESSER(*next_part + parts_each, PART_COUNT);
        range->high = (uint64_t)*next_part * (UINT64_C(1) << PART_SHIFT) - 1;
        range->is_open = range->is_done = false;
    }
    threads_submit(range->pipeline->threads, line, &range->task);
}

/* The ranges depend on nothing that varies between runs, so the order of the rows repeats. */
ga4_status sweep_ranges(ga4_pipeline *pipeline, RangeStep step, UserWork *work) {
    int range_count = (int)LESSER(pipeline->counters.events / EVENTS_PER_RANGE + 1, PART_COUNT);
    int parts_each = PART_COUNT / range_count, count = LESSER(pipeline->budget.tasks + 1, range_count), next_part = 0;
    Range *ranges = memory_alloc(pipeline->memory, (size_t)count * sizeof *ranges);
    if (!ranges) return fail_memory(&pipeline->error);
    TaskLine line = {0};
    for (int i = 0; i < count; i++) {
        range_init(&ranges[i], pipeline, step);
        ranges[i].work = work;
        submit_range(&ranges[i], &line, &next_part, parts_each);
    }
    ga4_status status = GA4_OK;
    for (Range *range; (range = (Range *)threads_collect(pipeline->threads, &line, true));) {
        if (status == GA4_OK) status = collect_range(range);
        if (status == GA4_OK) submit_range(range, &line, &next_part, parts_each);
    }
    for (int i = 0; i < count; i++) range_free(&ranges[i]);
    memory_free(pipeline->memory, ranges);
    return status;
}

ga4_status sweep_here(ga4_pipeline *pipeline, RangeStep step) {
    Range range;
    range_init(&range, pipeline, step);
    ga4_status status = step_here(&range);
    range_free(&range);
    return status;
}
