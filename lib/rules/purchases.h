/* The id and the money of one purchase or refund, and the sum of several purchases. */
#ifndef GA4_RULES_PURCHASES_H
#define GA4_RULES_PURCHASES_H

#include "base/sum.h"
#include "hits/event_facts.h"
#include "users/user.h"

/* The transaction id of any event; the currency and amounts of a purchase or a refund. */
void read_order(const EventFacts *facts, Hit *hit, Values *fields);
void read_revenue_of_items(const Event *event, Values *fields);

bool has_oversized_item(const Event *event, EventKind kind);

/* Money is never added across currencies; within a session a missing currency is not a different one. */
typedef struct {
    int64_t transactions;
    Sum amount, amount_usd;
    Text currency;
    bool is_mixed;
} Revenue;

void revenue_add(Revenue *revenue, const PendingHit *purchase);

#endif
