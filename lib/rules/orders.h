/* Every order once: repeated purchases, and the transaction that a refund undoes. */
#ifndef GA4_RULES_ORDERS_H
#define GA4_RULES_ORDERS_H

#include "users/history.h"

/* Sets `is_repeat`: GA4 counts a transaction id once per user. */
void note_purchase(Users *users, User *user, PendingHit *purchase);

/* What a refund takes from its transaction. */
typedef struct {
    Text currency;
    TrafficSource credited; /* without a source if the purchase had no session */
} RefundedOrder;

/* Once the purchase's session has left. */
void note_refundable(Users *users, User *user, const PendingHit *purchase);
/* False if it matches none. */
bool find_refunded_order(Users *users, User *user, const PendingHit *refund, RefundedOrder *order);

#endif
