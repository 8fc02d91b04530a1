/* Every order once: repeated purchases, the source of one without a session, and the transaction that a refund undoes.
 */
#ifndef GA4_RULES_ORDERS_H
#define GA4_RULES_ORDERS_H

#include "users/history.h"
#include "users/horizons.h"
#include "users/purchase_chains.h"

/* ---- Repeats. A purchase is entered among those that are like it, and judged once all that count earlier are in. */

#define SESSIONLESS_HANDICAP MICROS_PER_HOUR
// NOLINTNEXTLINE(misc-redundant-expression): either may change
_Static_assert(SESSIONLESS_HANDICAP <= LONGEST_HOLD, "a purchase waits it out");

/* Only such a purchase can be a repeat. */
static inline bool is_purchase_with_id(const Hit *hit) {
    return hit->kind == KIND_PURCHASE && hit_has(hit, HIT_TRANSACTION_ID);
}

/* Without a session it counts as an hour later than it is, so that the browser's copy wins and keeps its source. */
static inline int64_t purchase_counts_at(const Hit *hit) {
    return hit->time + (hit_is(hit, HAS_SESSION) ? 0 : SESSIONLESS_HANDICAP);
}

/* A way to be like other purchases, as a key and a chain of this one alone. */
typedef struct {
    uint64_t key;
    PurchaseChain chain;
} Likeness;

enum { AS_ITS_USERS, AS_ANYONES, LIKENESS_KINDS };

/* A key is 0 where that way does not apply. */
void purchase_likenesses(Users *users, const PendingHit *purchase, Likeness likenesses[LIKENESS_KINDS]);

/* Sets `is_repeat`. */
void judge_purchase(Users *users, User *user, PendingHit *purchase);

/* ---- Sources and refunds. Every session of the user that started before the event has left. */

/* False if no session gives the purchase its last non-direct source. */
bool recall_credited_session(Users *users, User *user, const Hit *purchase, SessionSource *source);

/* What a refund takes from its transaction. */
typedef struct {
    Text currency;
    TrafficSource credited; /* without a source if no session was credited */
    Labels labels;
} RefundedOrder;

void note_refundable(Users *users, User *user, const PendingHit *purchase);

/* The note on the refund's transaction among its own user's, or else from the latest of its id; null if none fits. */
Text own_refunded_order(Users *users, User *user, const PendingHit *refund);
Text anyones_refunded_order(const Settings *settings, const SharedRecord *latest, const Hit *refund);

/* `order` itself, or NULL for a null note. */
const RefundedOrder *read_refunded_order(Text note, RefundedOrder *order);

/* Among SHARED_ORDERS, a transaction comes before the refunds of its instant. */
static inline int64_t order_rank(const Hit *hit) {
    return hit->time * 2 + (hit->kind == KIND_REFUND);
}

static inline int64_t time_of_order(const SharedRecord *order) {
    return order->rank >> 1;
}

static inline bool is_refund(const SharedRecord *order) {
    return order->rank & 1;
}

#endif
