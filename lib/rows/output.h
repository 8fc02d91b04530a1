/* Where one thread's models put their rows and sums. A failed allocation is remembered, not returned. */
#ifndef GA4_ROWS_OUTPUT_H
#define GA4_ROWS_OUTPUT_H

#include "base/date.h"
#include "base/overflow.h"
#include "base/text_memo.h"
#include "hits/hit.h"
#include "hits/needs.h"
#include "output/batch_stock.h"
#include "rows/shared_record.h"
#include "rows/totals.h"

typedef ARRAY(Day) Days;

/* Which dates GA4 no longer rewrites. */
typedef struct {
    int32_t first_open_date;
    Days provisional;     /* earlier ones that were read from intraday or fresh exports */
    int32_t history_from; /* the activities of earlier dates come from elsewhere */
} Finality;

typedef struct Output {
    const Settings *settings;
    const Needs *needs;
    Dictionary *dictionary;
    const Finality *finality;
    BatchStock *stock;
    Batch *batches[TABLE_COUNT];
    size_t rows;                 /* in those batches; long ones count as several */
    size_t weighed[TABLE_COUNT]; /* the bytes of text in each that `rows` stands for */
    bool takes_codes;            /* the subscribers of the flat tables gain from coded columns */
    TextMemo *codes; /* of the input's texts in those; NULL unless they stay in place as long as the batches do */
    Totals totals;
    Arena scratch;  /* emptied between users */
    Buffer details; /* of the shared record that is being made */
    bool failed;
    Error *error;       /* for a failure that is not one of memory; the first stays */
    Overflow *overflow; /* set while the user at hand is too large for memory */

    /* The engine's: called before adding to batches, or to totals, that have grown past their limits. */
    void (*take_rows)(struct Output *output);
    void (*take_totals)(struct Output *output);
    size_t row_limit, totals_limit;

    /* The engine's too: the ways to the state that crosses users. What is found lasts until the next call. */
    void (*share)(struct Output *output, SharedKind kind, const SharedRecord *record);
    Text (*find_chains)(struct Output *output, uint64_t key);
} Output;

/* Adds `count` rows, with no cell set, and gives the first. False if nobody subscribed to the table. */
static ALWAYS_INLINE bool add_rows(Output *out, TableId table, uint32_t count, Row *row) {
    if (!needs_table(out->needs, table)) return false;
    if (UNLIKELY(out->rows >= out->row_limit)) out->take_rows(out);
    if (UNLIKELY(!out->batches[table]) && !(out->batches[table] = batch_stock_take(out->stock, table))) {
        out->failed = true;
        return false;
    }
    *row = (Row){out->batches[table], out->batches[table]->rows};
    out->rows += count;
    row->batch->rows += count;
    return true;
}

/* An event's texts are repeated for each of its items, so a count of rows alone does not bound their memory. */
enum { WEIGHED_ROWS = 16 };
void weigh_last_rows(Output *out, const Batch *batch);

/* `add_rows` for one row, with its brand and date. */
static ALWAYS_INLINE bool start_row(Output *out, TableId table, Day day, Row *row) {
    if (!(TABLE_BIT(table) & FLAT_TABLES) && out->batches[table] && out->batches[table]->rows % WEIGHED_ROWS == 0)
        weigh_last_rows(out, out->batches[table]);
    if (!add_rows(out, table, 1, row)) return false;
    set_text(*row, COLUMN_BRAND, out->settings->brands.items[day.brand].name);
    if (day.date != NO_DATE) set_date(*row, COLUMN_DATE, day.date);
    return true;
}

/* The sums of one row of an aggregate table, to add to before the next call. Rows that differ only in `detail` reach
 * the table's model together. */
Sum *totals_for(Output *out, TableId table, Day day, const Text *dimensions, int count, Text detail, int sum_count);

bool is_final(const Output *out, Day day);

/* A sum past 64 bits leaves the cell null. */
static inline void set_count(Row row, int column, Sum sum) {
    if (sum_fits_int64(sum)) set_int(row, column, (int64_t)sum);
}

static inline void set_amount(Row row, int column, Sum sum) {
    set_double(row, column, amount_of_sum(sum));
}

/* Starts the row of a total, with its first `count` dimensions in the columns after the date, and `data_is_final`. */
bool start_total_row(Output *out, const Total *total, int count, int final_column, Row *row);

bool output_failed(const Output *out);

#endif
