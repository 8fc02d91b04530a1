#include "rows/output.h"

Sum *totals_for(Output *out, TableId table, Day day, const Text *dimensions, int count, Text detail, int sum_count) {
    if (UNLIKELY(out->totals.arena.size > out->totals_limit)) out->take_totals(out);
    TotalKey key = {table, day.brand, day.date, count, dimensions, detail};
    return totals_find(&out->totals, &key, sum_count);
}

void weigh_last_rows(Output *out, const Batch *batch) {
    enum { BYTES_OF_A_ROW = 512 };
    size_t size = 0, *weighed = &out->weighed[batch->table->id];
    for (int column = 0; column < batch->table->column_count; column++) size += batch->columns[column].text.size;
    size_t worth = (size - (batch->rows > WEIGHED_ROWS ? *weighed : 0)) / BYTES_OF_A_ROW;
    out->rows += worth - LESSER(worth, (size_t)WEIGHED_ROWS);
    *weighed = size;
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
