/* `landing_pages`: sessions and their transactions, under the session's date. */
#include "formats/url.h"
#include "tables/model.h"

/* Snapshots hold these numbers. */
enum { SESSIONS, ENGAGED_SESSIONS, TRANSACTIONS, SUM_COUNT };

static void count_session(Output *out, const SessionSummary *summary) {
    Text page = url_without_query(summary->landing_page);
    Sum *sums = totals_for(out, TABLE_LANDING_PAGES, summary->day, &page, 1, NO_TEXT, SUM_COUNT);
    sums[SESSIONS]++;
    sums[ENGAGED_SESSIONS] += summary->is_engaged;
    sums[TRANSACTIONS] += summary->revenue.transactions;
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    (void)rest;
    Row row;
    if (!start_total_row(out, total, 1, LANDING_PAGES_DATA_IS_FINAL, &row)) return;
    for (int i = SESSIONS; i <= TRANSACTIONS; i++) set_count(row, LANDING_PAGES_SESSIONS + i, total->sums[i]);
}

const TableModel LANDING_PAGES_MODEL = {.session = count_session, .total = add_row};
