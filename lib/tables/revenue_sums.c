#include "tables/revenue_sums.h"

#include "config/money/currency.h"

Sum reported_amount(Output *out, Day day, Text *currency, double amount) {
    Money money = {*currency, amount};
    if (out->settings->currency.report.data && day.date != NO_DATE && out->error->status == GA4_OK)
        to_report_currency(out->settings, day.date, &money, out->error);
    *currency = money.currency;
    return sum_of_amount(money.amount);
}

Sale sale_of_purchase(Output *out, Day day, const Values *fields) {
    Sale sale = {get_text(fields, HIT_CURRENCY), 0, sum_of_amount(get_double(fields, HIT_AMOUNT_USD)),
                 has(fields, HIT_AMOUNT_USD)};
    sale.amount = reported_amount(out, day, &sale.currency, get_double(fields, HIT_REVENUE));
    return sale;
}

Sale sale_of_item(Output *out, Day day, Text currency, const Values *item) {
    Sale sale = {.currency = currency, .has_usd = has(item, HIT_ITEM_REVENUE_USD)};
    if (currency.data || has(item, HIT_ITEM_REVENUE))
        sale.amount = reported_amount(out, day, &sale.currency, get_double(item, HIT_ITEM_REVENUE));
    if (sale.has_usd) sale.usd = sum_of_amount(get_double(item, HIT_ITEM_REVENUE_USD));
    return sale;
}

void add_sale(Sum *sums, RevenueSums at, Sale sale) {
    sums[at.sales]++;
    sums[at.amount] += sale.amount;
    sums[at.usd] += sale.usd;
    sums[at.sales_with_usd] += sale.has_usd;
}

void set_dollars(Row row, int column, const Sum *sums, RevenueSums at) {
    if (sums[at.usd] || sums[at.sales_with_usd] || !sums[at.sales]) set_amount(row, column, sums[at.usd]);
}

static void add_sums(Total *total, const Total *other) {
    for (int i = 0; i < MAX_SUMS; i++) total->sums[i] += other->sums[i];
}

bool fold_currencies(TotalGroup *rest, Total *total, RevenueSums at) {
    int currencies = total->sums[at.sales] != 0;
    for (Total other; next_detail(rest, &total->key, &other);) {
        add_sums(total, &other);
        if (other.sums[at.sales] && currencies++ == 0) total->key.detail = other.key.detail;
    }
    return currencies <= 1;
}

void set_folded_revenue(Row row, int currency_column, const Total *total, RevenueSums at, bool has_one_currency) {
    if (has_one_currency) {
        set_text(row, currency_column, total->key.detail);
        set_amount(row, currency_column + 1, total->sums[at.amount]);
    }
    set_dollars(row, currency_column + 2, total->sums, at);
}

void join_only_currency(TotalGroup *rest, Total *total, uint64_t amounts) {
    while (amounts) {
        if (total->sums[take_lowest_bit(&amounts)]) return;
    }
    TotalGroup ahead = *rest;
    Total only, another;
    if (total->key.detail.data || !next_detail(&ahead, &total->key, &only)) return;
    TotalGroup after_only = ahead;
    if (next_detail(&ahead, &total->key, &another)) return;
    add_sums(total, &only);
    total->key.detail = only.key.detail;
    *rest = after_only;
}
