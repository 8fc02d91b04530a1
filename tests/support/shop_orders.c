/* The checkout, and who tells GA4 of an order and of its refund: the browser, the shop's server or both. */
#include "shop.h"
#include "shop_arrivals.h"
#include "shop_journey.h"

/* What the server knows of the buyer. */
typedef enum { NO_SERVER, KNOWS_SESSION, KNOWS_CLIENT, INVENTS_CLIENT, KNOWS_NO_CLIENT, CHARGES_ON_DISPATCH } server;

static const struct route {
    unsigned percent;
    bool is_sent_by_browser;
    server server;
} routes[] = {
    {50, true, NO_SERVER},     {7, true, KNOWS_SESSION},    {7, true, KNOWS_CLIENT},
    {7, true, INVENTS_CLIENT}, {6, true, KNOWS_NO_CLIENT},  {4, false, KNOWS_SESSION},
    {7, false, KNOWS_CLIENT},  {5, false, KNOWS_NO_CLIENT}, {7, false, CHARGES_ON_DISPATCH},
};

static const struct route *pick_route(journey *v) {
    const struct route *route = routes;
    for (unsigned rest = shop_below(v->random, 100); rest >= route->percent; route++) rest -= route->percent;
    return route;
}

static void hold_last_order(journey *v, shop_hit *hit, shop_kind kind) {
    hit->basket = v->customer->last_bought;
    hit->order = v->customer->last_order;
    if (kind == SHOP_REFUND) hit->basket.count = (uint8_t)(1 + shop_below(v->random, hit->basket.count));
}

static void send_from_browser(journey *v, shop_kind kind) {
    hold_last_order(v, &v->next, kind);
    journey_send_later(v, kind);
}

static void send_from_server(journey *v, shop_kind kind, server knows) {
    shop_hit hit = v->next;
    hold_last_order(v, &hit, kind);
    hit.arrival = SHOP_NONE;
    hit.traits = SHOP_SERVER | (hit.traits & (SHOP_APP | SHOP_COOKIELESS | SHOP_NO_SESSION_ID));
    hit.timestamp += kind == SHOP_REFUND ? journey_delay(v, 7200, 4 * 86400) : journey_delay(v, 0, 30);
    if (knows == CHARGES_ON_DISPATCH) {
        journey_postpone(v, &hit, 7, 10);
    } else if (knows != KNOWS_SESSION) {
        hit.traits |= SHOP_NO_SESSION_ID;
    }
    if (knows == INVENTS_CLIENT) hit.user = shop_random(v->random);
    if (knows == KNOWS_NO_CLIENT) hit.traits |= SHOP_COOKIELESS;
    journey_send_apart(v, hit, kind);
}

static uint8_t way_back_from_paying(journey *v) {
    uint32_t way = shop_below(v->random, 10);
    if (way < 2) return v->extras & SHOP_PAYMENT_REFERRALS ? SHOP_FROM_UNLISTED_PAYMENT : SHOP_FROM_PAYMENT;
    return way < 3 ? SHOP_FROM_BANK : SHOP_NONE;
}

static void place_order(journey *v) {
    shop_customer *customer = v->customer;
    customer->last_bought = customer->cart;
    customer->last_order = chance(v, 12) ? 0 : 100000000 + shop_below(v->random, 900000000);
    customer->cart.count = 0;
    const struct route *route = customer->last_order ? pick_route(v) : routes;
    /* The server's copy comes before the browser's about as often as after it. */
    if (route->server) send_from_server(v, SHOP_PURCHASE, route->server);
    journey_open_page(v, SHOP_THANKS, 0, way_back_from_paying(v));
    if (!route->is_sent_by_browser) {
        if (route->server == CHARGES_ON_DISPATCH) customer->last_order = 0;
    } else {
        send_from_browser(v, SHOP_PURCHASE);
        if (chance(v, v->next.traits & SHOP_COOKIELESS ? 50 : 8)) {
            journey_open_page(v, SHOP_THANKS, 0, SHOP_NONE); /* a reload sends the purchase again */
            send_from_browser(v, SHOP_PURCHASE);
        }
    }
    if (customer->last_order && chance(v, 15)) {
        send_from_server(v, SHOP_REFUND, (server)(KNOWS_CLIENT + shop_below(v->random, 3)));
        customer->last_order = 0;
    }
}

void journey_check_out(journey *v) {
    if (!v->next.account && chance(v, 40)) journey_sign_in(v);
    journey_open_page(v, SHOP_CHECKOUT, 0, SHOP_NONE);
    for (shop_kind step = SHOP_BEGIN_CHECKOUT; step < SHOP_PURCHASE; step++) {
        /* A wallet's express button skips the address. */
        if (step == SHOP_ADD_SHIPPING_INFO && chance(v, 10)) continue;
        v->next.basket = v->customer->cart;
        journey_send_later(v, step);
        if (chance(v, 10)) return;
    }
    place_order(v);
}

/* To return it, or through the link in its confirmation, which sends the purchase again. */
void journey_revisit_order(journey *v) {
    bool is_refund = chance(v, 45);
    journey_open_page(v, is_refund ? SHOP_ACCOUNT : SHOP_THANKS, 0, SHOP_NONE);
    send_from_browser(v, is_refund ? SHOP_REFUND : SHOP_PURCHASE);
    if (is_refund) v->customer->last_order = 0;
}
