/* Revenue in the tables of sums. Each currency is summed apart, as the detail of its total. */
#ifndef GA4_TABLES_REVENUE_SUMS_H
#define GA4_TABLES_REVENUE_SUMS_H

#include "hits/hit_item.h"
#include "tables/aggregates.h"

/* Of one transaction, or of one item of it. */
typedef struct {
    Text currency;
    Sum amount, usd;
    bool has_usd;
} Sale;

/* These three convert to `currency.report`, if there is one. A missing rate fails the output. */
Sum reported_amount(Output *out, Day day, Text *currency, double amount);
Sale sale_of_purchase(Output *out, Day day, const Values *fields);
Sale sale_of_item(Output *out, Day day, Text currency, const Values *item);

/* Where a table keeps its four sums, which snapshots hold by number. */
typedef struct {
    int sales, amount, usd, sales_with_usd;
} RevenueSums;

/* The four in a row. */
#define REVENUE_SUMS_FROM(first) ((RevenueSums){first, (first) + 1, (first) + 2, (first) + 3})
enum { REVENUE_SUM_COUNT = 4 };

void add_sale(Sum *sums, RevenueSums at, Sale sale);

/* Null, not 0, where there are sales and none has dollars. */
void set_dollars(Row row, int column, const Sum *sums, RevenueSums at);

/* Adds the rest of the group to `total`. False if its sales are not all in one currency, or all in none; else that is
 * its detail. */
bool fold_currencies(TotalGroup *rest, Total *total, RevenueSums at);

/* Sets a folded total's currency, revenue and revenue_usd. */
void set_folded_revenue(Row row, int currency_column, const Total *total, RevenueSums at, bool has_one_currency);

/* What is not money, such as sessions, shares the row of the group's currency if there is just one. With several, each
 * has its own row, so that they are never added. Nor is it joined if it has any of the set of `amounts`. */
void join_only_currency(TotalGroup *rest, Total *total, uint64_t amounts);

#endif
