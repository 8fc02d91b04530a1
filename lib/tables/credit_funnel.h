/* What `item_lists` and `promotions` share: from being seen to being bought, so that each rate is one division. */
#ifndef GA4_TABLES_CREDIT_FUNNEL_H
#define GA4_TABLES_CREDIT_FUNNEL_H

#include "tables/model.h"

/* The counts are in the order of their columns. Snapshots hold these numbers. */
enum {
    FUNNEL_VIEWS,
    FUNNEL_CLICKS,
    FUNNEL_ADD_TO_CARTS,
    FUNNEL_PURCHASES,
    FUNNEL_REVENUE,
    FUNNEL_REVENUE_USD,
    FUNNEL_PURCHASES_WITH_USD,
    FUNNEL_SUMS
};

static inline bool is_credited_step(EventKind kind) {
    return kind == KIND_ADD_TO_CART || kind == KIND_PURCHASE;
}

/* Counts an item of such a step, in the row of these dimensions. */
void count_credited_step(Output *out, TableId table, const Text *dimensions, int count, const ItemEvent *event,
                         const Values *item);

/* The funnel's columns follow the dimensions. */
void add_credit_funnel_row(Output *out, Total *total, TotalGroup *rest);

#endif
