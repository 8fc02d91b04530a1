#include "engine/schedule/key_range.h"

enum { EVENTS_PER_RANGE = 8192 };

ga4_status range_open(KeyRange *range, Store *store, Cursor *cursor) {
    const Budget *budget = &range->context->budget;
    return cursor_open_filtered(cursor, store, range->low, range->high, budget->hits / 4 / (size_t)(budget->tasks + 1),
                                range->work ? range->work->only : NULL, &range->error);
}

ga4_status range_status(KeyRange *range, RowBuffer *rows) {
    TRY(range->error.status);
    TRY(row_buffer_status(rows, &range->error));
    return users_failed(&range->users) || range->yield.failed ? fail_memory(&range->error) : GA4_OK;
}

void range_start_key(KeyRange *range, uint64_t key) {
    users_reset(&range->users);
    range->of_key = (List){0};
    range->key = key;
}

ga4_status range_collect_yield(KeyRange *range) {
    Text yield = buffer_text(&range->yield);
    range->yield.size = 0;
    if (!yield.length || range->work->collect(range->work, yield) == GA4_OK) return GA4_OK;
    return (range->error = *range->context->error).status;
}

static ga4_status sweep_into(KeyRange *range, RowBuffer *rows, bool may_pause) {
    range->users.out = &rows->out;
    ga4_status status = range->sweep(range, rows, may_pause);
    range->is_open = true;
    return status;
}

static void run_range(Task *task, int thread) {
    KeyRange *range = (KeyRange *)task;
    RowBuffer *rows = results_buffer(range->results, thread);
    if (!rows) {
        fail_memory(&range->error);
    } else if (sweep_into(range, rows, true) == GA4_OK) {
        row_buffer_take_batches(rows, &range->batches, &range->error);
    }
}

static ga4_status go_on_here(KeyRange *range) {
    const Context *context = range->context;
    if (sweep_into(range, &range->results->own, false) == GA4_OK) return results_deliver(range->results);
    return fail_as(context, &range->error);
}

static ga4_status collect_range(KeyRange *range) {
    const Context *context = range->context;
    if (range->error.status != GA4_OK) {
        return fail_as(context, &range->error);
    }
    Batch *batches = range->batches;
    range->batches = NULL;
    TRY(sinks_deliver(range->results->sinks, batches));
    if (range->needs_caller) TRY(go_on_here(range));
    return range_collect_yield(range);
}

static void range_init(KeyRange *range, Results *results, RangeSweeper sweep) {
    const Context *context = results->context;
    *range = (KeyRange){.task.run = run_range,
                        .context = context,
                        .results = results,
                        .sweep = sweep,
                        .high = UINT64_MAX,
                        .yield.memory = context->memory};
    /* Each user's windows are freed before the next, so a sweep never fills them. */
    users_init(&range->users, context->memory, NULL, SIZE_MAX);
}

static void range_free(KeyRange *range) {
    range->context->counters->late_events += range->users.late_events;
    batch_stock_give(range->context->stock, range->batches);
    buffer_free(&range->yield);
    cursor_free(&range->records);
    cursor_free(&range->frozen);
    users_free(&range->users);
}

static void submit_range(KeyRange *range, TaskLine *line, int *next_slice, int slices_each) {
    if (range->is_done || !range->is_open) {
        if (*next_slice == SLICE_COUNT) return;
        range->low = (uint64_t)*next_slice * (UINT64_C(1) << SLICE_SHIFT);
        *next_slice = LESSER(*next_slice + slices_each, SLICE_COUNT);
        range->high = (uint64_t)*next_slice * (UINT64_C(1) << SLICE_SHIFT) - 1;
        range->is_open = range->is_done = false;
    }
    threads_submit(range->context->threads, line, &range->task);
}

/* The ranges depend on nothing that varies between runs, so the order of the rows repeats. */
ga4_status sweep_ranges(Results *results, RangeSweeper sweep, UserWork *work) {
    const Context *context = results->context;
    int range_count = (int)LESSER(context->counters->events / EVENTS_PER_RANGE + 1, SLICE_COUNT);
    int slices_each = SLICE_COUNT / range_count, count = LESSER(context->budget.tasks + 1, range_count), next_slice = 0;
    KeyRange *ranges = memory_alloc(context->memory, (size_t)count * sizeof *ranges);
    if (!ranges) return fail_memory(context->error);
    TaskLine line = {0};
    for (int i = 0; i < count; i++) {
        range_init(&ranges[i], results, sweep);
        ranges[i].work = work;
        submit_range(&ranges[i], &line, &next_slice, slices_each);
    }
    ga4_status status = GA4_OK;
    for (KeyRange *range; (range = (KeyRange *)threads_collect(context->threads, &line, true));) {
        if (status == GA4_OK) status = collect_range(range);
        if (status == GA4_OK) submit_range(range, &line, &next_slice, slices_each);
    }
    for (int i = 0; i < count; i++) range_free(&ranges[i]);
    memory_free(context->memory, ranges);
    return status;
}

ga4_status sweep_here(Results *results, RangeSweeper sweep) {
    KeyRange range;
    range_init(&range, results, sweep);
    ga4_status status = go_on_here(&range);
    range_free(&range);
    return status;
}
