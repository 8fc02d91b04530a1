/* Every group of totals in turn, into the rows of the aggregate tables. */
#include "engine/schedule/range.h"
#include "tables/aggregates.h"

static ga4_status step_sums(Range *range, Desk *desk, bool may_pause) {
    Cursor *cursor = &range->records;
    Pool *pool = &range->users.pool;
    if (!range->is_open) TRY(range_open(range, &range->pipeline->state.sums, cursor));
    while (cursor->record.bytes.data && (!may_pause || desk->out.rows < range->pipeline->budget.rows)) {
        for (range_start_key(range, cursor->record.key); cursor_has_key(cursor, range->key);) {
            Partial *partial = pool_alloc(pool, sizeof *partial);
            if (!partial || !list_push(pool, &range->of_key, partial)) return fail_memory(&range->error);
            Text packed = cursor->record.bytes;
            *partial = (Partial){cursor->is_lasting ? packed : pool_copy(pool, packed), desk->out.dictionary};
            TRY(cursor_next(cursor, &range->error));
        }
        TRY(range_status(range, desk));
        report_totals(&desk->out, &range->of_key);
        arena_reset(&desk->out.scratch);
    }
    range->is_done = !cursor->record.bytes.data;
    return range_status(range, desk);
}

ga4_status sweep_sums(ga4_pipeline *pipeline) {
    return store_is_empty(&pipeline->state.sums) ? GA4_OK : sweep_ranges(pipeline, step_sums, NULL);
}

ga4_status report_sums_here(ga4_pipeline *pipeline) {
    return sweep_here(pipeline, step_sums);
}
