/* The id and the money of one purchase, refund or ad impression, and the sum of a session's purchases. */
#ifndef GA4_RULES_PURCHASES_H
#define GA4_RULES_PURCHASES_H

#include "base/sum.h"
#include "hits/event_facts.h"
#include "users/user.h"

/* The transaction id of any event; the currency and amounts of a purchase or a refund; the dollars of an ad. */
void read_order(const EventFacts *facts, Hit *hit, Values *fields);
void read_revenue_of_items(const Event *event, Values *fields);
/* Gives an item of an order in dollars its own revenue as that, where the export has left it out. */
void read_item_dollars(const Values *order, Values *item);

/* Visitors type quantities, and only a purchase shows that one was meant. */
static inline bool is_typed_quantity(EventKind kind, int64_t quantity) {
    return kind != KIND_PURCHASE && quantity > 10000;
}

static inline Sum sum_of_quantity(EventKind kind, int64_t quantity) {
    return is_typed_quantity(kind, quantity) ? 0 : sum_of_count(quantity);
}

void mark_oversized_items(const Event *event, Hit *hit);

/* Money is never added across currencies; within a session a missing currency is not a different one. */
typedef struct {
    int64_t transactions;
    Sum amount, amount_usd;
    Text currency;
    bool is_mixed, has_usd;
} Revenue;

Sum ad_revenue_of(const PendingHit *impression);
void revenue_add(Revenue *revenue, const PendingHit *purchase);

#endif
