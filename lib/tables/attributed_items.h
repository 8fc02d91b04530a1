/* From credited lines to `attributed_items` and the tables that sum it up. */
#ifndef GA4_TABLES_ATTRIBUTED_ITEMS_H
#define GA4_TABLES_ATTRIBUTED_ITEMS_H

#include "hits/hit_item.h"
#include "users/history.h"

/* What the lines of one hit share. */
typedef struct {
    const Hit *hit;
    Values fields;
    Text currency;    /* of a purchase */
    int funnel_step;  /* its place among `ecommerce`'s events, or -1 */
    size_t position;  /* of the next line */
    Text session_key; /* in the scratch arena; these two are made for the first row that shows them */
    size_t id_length;
    char id[ID_TEXT_MAX];
} ItemEvent;

void item_event_begin(const Output *out, const PendingHit *pending, ItemEvent *event);
void report_line(Output *out, ItemEvent *event, const Values *line);

/* All the item rows of a hit that waited for the gate. */
void report_credited_lines(Output *out, const PendingHit *pending);

#endif
