#include "tables/credit_funnel.h"

#include "tables/revenue_sums.h"

#define PURCHASES REVENUE_SUMS_FROM(FUNNEL_PURCHASES)

void count_credited_step(Output *out, TableId table, const Text *dimensions, int count, const ItemEvent *event,
                         const Values *item) {
    Sale sale = sale_of_item(out, event->hit->day, event->currency, item);
    Sum *sums = totals_for(out, table, event->hit->day, dimensions, count, sale.currency, FUNNEL_SUMS);
    if (event->hit->kind == KIND_ADD_TO_CART) {
        sums[FUNNEL_ADD_TO_CARTS]++;
    } else {
        add_sale(sums, PURCHASES, sale);
    }
}

void add_credit_funnel_row(Output *out, Total *total, TotalGroup *rest) {
    join_only_currency(rest, total, BIT(FUNNEL_REVENUE));
    int views = total->key.table == TABLE_ITEM_LISTS ? ITEM_LISTS_VIEWS : PROMOTIONS_VIEWS;
    int shift = views - ITEM_LISTS_VIEWS;
    Row row;
    if (!start_total_row(out, total, views - COLUMN_DATE - 1, ITEM_LISTS_DATA_IS_FINAL + shift, &row)) return;
    for (int step = FUNNEL_VIEWS; step <= FUNNEL_PURCHASES; step++) set_count(row, views + step, total->sums[step]);
    set_text(row, ITEM_LISTS_CURRENCY + shift, total->key.detail);
    set_amount(row, ITEM_LISTS_REVENUE + shift, total->sums[FUNNEL_REVENUE]);
    set_dollars(row, ITEM_LISTS_REVENUE_USD + shift, total->sums, PURCHASES);
}
