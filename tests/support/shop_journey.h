/* A visit under way, and the steps that browsing, ordering and the app share. */
#ifndef SHOP_JOURNEY_H
#define SHOP_JOURNEY_H

#include "shop_random.h"
#include "shop_visit.h"

typedef struct {
    shop_customer *customer;
    unsigned extras;
    uint64_t *random;
    shop_hit next; /* what the coming hit shares with the last */
    shop_hit tab;  /* the page before this one, which may still be open */
    shop_hit *hits;
    unsigned count;
} journey;

static inline bool chance(journey *v, uint32_t percent) {
    return shop_chance(v->random, percent);
}

/* A time between two numbers of seconds. */
int64_t journey_delay(journey *v, uint32_t least, uint32_t most);

/* Sends v->next: in the same request as the last hit, or in a later one. */
void journey_send(journey *v, shop_kind kind);
void journey_send_later(journey *v, shop_kind kind);

/* Sends a hit that is no step of the visit. */
void journey_send_apart(journey *v, shop_hit hit, shop_kind kind);

/* Moves a hit to when its session is long over. It keeps the session's id only under SHOP_STALE_SESSION_IDS. */
void journey_postpone(journey *v, shop_hit *hit, uint32_t least_days, uint32_t most_days);

void journey_open_page(journey *v, shop_page_kind kind, unsigned subject, uint8_t arrival);
void journey_sign_in(journey *v);

/* shop_orders.c */
void journey_check_out(journey *v);
void journey_revisit_order(journey *v);

/* shop_app.c */
void journey_open_app(journey *v, bool is_new);
void journey_leave_app(journey *v);

#endif
