#include "rows/output.h"

Sum *totals_for(Output *out, TableId table, Day day, const Text *dimensions, int count, Text detail, int sum_count) {
    if (UNLIKELY(out->totals.pool.arena.size > out->totals_limit)) out->take_totals(out);
    TotalKey key = {table, day.brand, day.date, count, dimensions, detail};
    return totals_find(&out->totals, &key, sum_count);
}

bool is_final(const Output *out, Day day) {
    const Days *provisional = &out->finality->provisional;
    for (size_t i = 0; i < provisional->count; i++) {
        if (provisional->items[i].date == day.date && provisional->items[i].brand == day.brand) return false;
    }
    return day.date != NO_DATE && day.date < out->finality->first_open_date;
}

bool start_total_row(Output *out, const Total *total, int count, int final_column, Row *row) {
    Day day = {total->key.brand, total->key.date};
    if (!start_row(out, total->key.table, day, row)) return false;
    for (int i = 0; i < count && i < total->key.dimension_count; i++)
        set_text(*row, COLUMN_DATE + 1 + i, total->dimensions[i]);
    set_bool(*row, final_column, is_final(out, day));
    return true;
}

bool output_failed(const Output *out) {
    return out->failed || out->scratch.failed || totals_failed(&out->totals);
}
