/* Every group of totals in turn, into the rows of the aggregate tables. */
#include "engine/schedule/key_range.h"
#include "tables/aggregates.h"

static ga4_status sweep_range_of_sums(KeyRange *range, RowBuffer *rows, bool may_pause) {
    Cursor *cursor = &range->records;
    Pool *pool = &range->users.pool;
    if (!range->is_open) TRY(range_open(range, &range->results->sums, cursor));
    while (cursor->record.bytes.data && (!may_pause || rows->out.rows < range->context->budget.rows)) {
        for (range_start_key(range, cursor->record.key); cursor_has_key(cursor, range->key);) {
            Partial *partial = pool_alloc(pool, sizeof *partial);
            if (!partial || !list_push(pool, &range->of_key, partial)) return fail_memory(&range->error);
            Text packed = cursor->record.bytes;
            *partial = (Partial){cursor->is_lasting ? packed : pool_copy(pool, packed), rows->out.dictionary};
            TRY(cursor_next(cursor, &range->error));
        }
        TRY(range_status(range, rows));
        report_totals(&rows->out, &range->of_key);
        arena_reset(&rows->out.scratch);
    }
    range->is_done = !cursor->record.bytes.data;
    return range_status(range, rows);
}

ga4_status sweep_sums(Results *results) {
    return store_is_empty(&results->sums) ? GA4_OK : sweep_ranges(results, sweep_range_of_sums, NULL);
}

ga4_status report_sums_here(Results *results) {
    return sweep_here(results, sweep_range_of_sums);
}
