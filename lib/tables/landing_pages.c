/* `landing_pages`: sessions and their transactions, under the session's date. */
#include "formats/url.h"
#include "tables/model.h"
#include "tables/revenue_sums.h"

/* Snapshots hold these numbers. */
enum { SESSIONS, ENGAGED_SESSIONS, TRANSACTIONS, SUM_COUNT = TRANSACTIONS + REVENUE_SUM_COUNT };
#define REVENUE REVENUE_SUMS_FROM(TRANSACTIONS)

static void count_session(Output *out, const SessionSummary *summary) {
    Text page = url_without_query(summary->landing_page);
    Sum *sums = totals_for(out, TABLE_LANDING_PAGES, summary->day, &page, 1, NO_TEXT, SUM_COUNT);
    sums[SESSIONS]++;
    sums[ENGAGED_SESSIONS] += summary->is_engaged;
    const List *hits = &summary->session->hits;
    for (uint32_t i = 0; summary->revenue.transactions && i < hits->count; i++) {
        const PendingHit *event = hit_at(out, hits, i);
        if (event->hit.kind != KIND_PURCHASE || event->is_repeat) continue;
        Values fields;
        read_fields(event, &fields);
        Sale sale = sale_of_purchase(out, event->hit.day, &fields);
        add_sale(totals_for(out, TABLE_LANDING_PAGES, summary->day, &page, 1, sale.currency, SUM_COUNT), REVENUE, sale);
    }
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    bool has_one_currency = fold_currencies(rest, total, REVENUE);
    Row row;
    if (!start_total_row(out, total, 1, LANDING_PAGES_DATA_IS_FINAL, &row)) return;
    for (int i = SESSIONS; i <= TRANSACTIONS; i++) set_count(row, LANDING_PAGES_SESSIONS + i, total->sums[i]);
    set_folded_revenue(row, LANDING_PAGES_CURRENCY, total, REVENUE, has_one_currency);
}

const TableModel LANDING_PAGES_MODEL = {.session = count_session, .total = add_row};
