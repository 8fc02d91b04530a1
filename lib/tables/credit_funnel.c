#include "tables/credit_funnel.h"

void count_credited_step(Sum *sums, const ItemEvent *event, const Values *item) {
    if (event->hit->kind == KIND_ADD_TO_CART) {
        sums[FUNNEL_ADD_TO_CARTS]++;
        return;
    }
    sums[FUNNEL_PURCHASES]++;
    sums[FUNNEL_REVENUE] += sum_of_amount(get_double(item, HIT_ITEM_REVENUE));
    sums[FUNNEL_REVENUE_USD] += sum_of_amount(get_double(item, HIT_ITEM_REVENUE_USD));
}

void add_credit_funnel_row(Output *out, Total *total, TotalGroup *rest) {
    join_only_currency(rest, total);
    int views = total->key.table == TABLE_ITEM_LISTS ? ITEM_LISTS_VIEWS : PROMOTIONS_VIEWS;
    int shift = views - ITEM_LISTS_VIEWS;
    Row row;
    if (!start_total_row(out, total, views - COLUMN_DATE - 1, ITEM_LISTS_DATA_IS_FINAL + shift, &row)) return;
    for (int step = FUNNEL_VIEWS; step <= FUNNEL_PURCHASES; step++) set_count(row, views + step, total->sums[step]);
    set_text(row, ITEM_LISTS_CURRENCY + shift, total->key.detail);
    set_amount(row, ITEM_LISTS_REVENUE + shift, total->sums[FUNNEL_REVENUE]);
    set_amount(row, ITEM_LISTS_REVENUE_USD + shift, total->sums[FUNNEL_REVENUE_USD]);
}
