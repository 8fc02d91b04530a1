#include "shop_journey.h"

#include "shop.h"

int64_t journey_delay(journey *v, uint32_t least, uint32_t most) {
    int64_t seconds = least + shop_below(v->random, most - least);
    return seconds * SHOP_SECOND + shop_below(v->random, SHOP_SECOND);
}

void journey_send_apart(journey *v, shop_hit hit, shop_kind kind) {
    if (v->count + 2 > SHOP_MAX_VISIT_HITS) return;
    hit.kind = (uint8_t)kind;
    hit.salt = shop_random(v->random);
    v->hits[v->count++] = hit;
    if (shop_below(v->random, 400) == 0) v->hits[v->count++] = hit;
}

/* Events of one request share their timestamp. */
void journey_send(journey *v, shop_kind kind) {
    journey_send_apart(v, v->next, kind);
    v->next.index_in_request++;
    v->next.basket.count = 0;
    v->next.list = v->next.promotion = SHOP_NONE;
    v->next.order = 0;
}

static void pause_up_to(journey *v, uint32_t seconds) {
    v->next.timestamp += SHOP_SECOND / 5 + shop_popular(v->random, seconds * (uint32_t)SHOP_SECOND);
    v->next.request++;
    v->next.index_in_request = 0;
    bool has_stayed = v->next.timestamp / SHOP_SECOND - v->next.session_id > 10;
    if (v->next.page_number > 1 || has_stayed) v->next.traits |= SHOP_ENGAGED;
}

void journey_send_later(journey *v, shop_kind kind) {
    pause_up_to(v, 40);
    journey_send(v, kind);
}

void journey_postpone(journey *v, shop_hit *hit, uint32_t least_days, uint32_t most_days) {
    hit->timestamp += journey_delay(v, least_days * 86400, most_days * 86400);
    if (!(v->extras & SHOP_STALE_SESSION_IDS)) hit->traits |= SHOP_NO_SESSION_ID;
}

void journey_open_page(journey *v, shop_page_kind kind, unsigned subject, uint8_t arrival) {
    if (chance(v, 35)) journey_send_later(v, SHOP_USER_ENGAGEMENT);
    v->tab = v->next;
    v->next.page_number++;
    pause_up_to(v, chance(v, 3) ? 400 : 60);
    v->next.previous_page = v->next.page;
    v->next.page = (shop_page){(uint16_t)kind, (uint16_t)subject};
    v->next.arrival = v->next.traits & SHOP_APP ? SHOP_NONE : arrival;
    v->next.request = 1;
    journey_send(v, SHOP_PAGE_VIEW);
}

/* Now and then it is someone else who signs in on a shared device. */
void journey_sign_in(journey *v) {
    journey_open_page(v, SHOP_ACCOUNT, 0, SHOP_NONE);
    bool has_account = v->customer->account && chance(v, 70);
    if (!has_account) v->customer->account = 1 + shop_below(v->random, 99999999);
    v->next.account = v->customer->account;
    journey_send_later(v, has_account ? SHOP_LOGIN : SHOP_SIGN_UP);
}
