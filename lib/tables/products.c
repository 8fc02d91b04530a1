/* `products`: each item's rows in the steps from a list to a purchase. */
#include "tables/model.h"
#include "tables/revenue_sums.h"

/* Up to PURCHASES in the order of their columns. Snapshots hold these numbers. */
enum { LIST_VIEWS, VIEWS, ADD_TO_CARTS, CHECKOUTS, PURCHASES, UNITS = PURCHASES + REVENUE_SUM_COUNT, SUM_COUNT };
#define REVENUE REVENUE_SUMS_FROM(PURCHASES)
enum { DIMENSIONS = 2, NO_STEP = -1 };

static int step_of(EventKind kind) {
    switch (kind) {
    case KIND_VIEW_ITEM_LIST: return LIST_VIEWS;
    case KIND_VIEW_ITEM: return VIEWS;
    case KIND_ADD_TO_CART: return ADD_TO_CARTS;
    case KIND_BEGIN_CHECKOUT: return CHECKOUTS;
    case KIND_PURCHASE: return PURCHASES;
    default: return NO_STEP;
    }
}

static void count_item(Output *out, ItemEvent *event, const Values *item) {
    int step = step_of(event->hit->kind);
    if (step == NO_STEP) return;
    Text dimensions[DIMENSIONS] = {filled(get_text(item, HIT_ITEM_ID)), filled(get_text(item, HIT_ITEM_NAME))};
    Sale sale = sale_of_item(out, event->hit->day, event->currency, item);
    Sum *sums = totals_for(out, TABLE_PRODUCTS, event->hit->day, dimensions, DIMENSIONS, sale.currency, SUM_COUNT);
    if (step == PURCHASES) {
        add_sale(sums, REVENUE, sale);
        sums[UNITS] += sum_of_count(item_quantity(item));
    } else {
        sums[step]++;
    }
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    bool has_one_currency = fold_currencies(rest, total, REVENUE);
    Row row;
    if (!start_total_row(out, total, DIMENSIONS, PRODUCTS_DATA_IS_FINAL, &row)) return;
    for (int step = LIST_VIEWS; step <= PURCHASES; step++)
        set_count(row, PRODUCTS_LIST_VIEWS + step, total->sums[step]);
    set_count(row, PRODUCTS_UNITS, total->sums[UNITS]);
    set_folded_revenue(row, PRODUCTS_CURRENCY, total, REVENUE, has_one_currency);
}

const TableModel PRODUCTS_MODEL = {.item = count_item, .total = add_row};
