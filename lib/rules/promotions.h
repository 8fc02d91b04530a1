/* Promotions: select_promotion credits its promotion to the items that the user goes on to. */
#ifndef GA4_RULES_PROMOTIONS_H
#define GA4_RULES_PROMOTIONS_H

#include "rules/item_attribution.h"

/* `sent` is NULL for an event without items. */
void read_own_promotion(const EventFacts *facts, const Item *sent, Values *item);

/* What says which promotions an event shows or clicks: its items, or without any, its parameters. */
static inline Reader promotion_items(const PendingHit *event) {
    return reader_of(text_or(field_text(event, HIT_ITEMS), field_text(event, HIT_PROMOTION)));
}

/* False if the windows are full. */
bool remember_promotion_clicks(Users *users, User *user, const ClickEvent *clicking);

void credit_promotion(Users *users, User *user, const Hit *hit, Values *item);

#endif
