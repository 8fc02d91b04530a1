/* Credits each item to the list, and to the promotion, in which the user clicked it. */
#ifndef GA4_RULES_ITEM_ATTRIBUTION_H
#define GA4_RULES_ITEM_ATTRIBUTION_H

#include "users/windows.h"

/* Notes the clicks among hits of one instant, given in event order. False if the windows are full. */
bool remember_clicks(Users *users, User *user, const List *instant);

/* Reports the hit's item rows or, under a gate, leaves them in `credited_items` for its session. */
void credit_items(Users *users, User *user, PendingHit *pending);

/* Under clear_after_purchase, uses up the clicks on the purchase's items and on promotions that named none. */
void clear_clicks(Users *users, User *user, const PendingHit *purchase);

#endif
