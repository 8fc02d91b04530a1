/* `ecommerce`: the quantities of the funnel's events per date, page, list and item. */
#ifndef GA4_TABLES_ECOMMERCE_H
#define GA4_TABLES_ECOMMERCE_H

#include "tables/attributed_items.h"

/* -1 for an event that is not in the funnel. */
int funnel_step_of(const Settings *settings, EventKind kind, Text name);

void count_in_ecommerce(Output *out, const ItemEvent *event, const Values *line);
void add_ecommerce_row(Output *out, const Total *total);

#endif
