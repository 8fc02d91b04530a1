/* `item_lists` and `promotions`: from being seen to being bought, so that each rate is one division. */
#ifndef GA4_TABLES_ITEM_LISTS_H
#define GA4_TABLES_ITEM_LISTS_H

#include "tables/attributed_items.h"

void count_in_funnels(Output *out, const ItemEvent *event, const Values *line);

/* A promotion's views and clicks count events, however many items they list. `fields` has HIT_ITEMS and HIT_PROMOTION.
 */
void count_promotions_named(Output *out, const PendingHit *pending, const Values *fields);

void add_funnel_row(Output *out, const Total *total);

#endif
