#include "shop_visit.h"

#include "shop_arrivals.h"
#include "shop_catalog.h"
#include "shop_journey.h"

#include <string.h>

enum { MAX_ROUNDS = 6 };

static void hold(journey *v, unsigned product) {
    v->next.basket.products[v->next.basket.count++] = (uint16_t)product;
}

static void hold_from_list(journey *v, unsigned list, unsigned position, unsigned count) {
    v->next.list = (uint8_t)list;
    v->next.first_position = (uint8_t)position;
    for (unsigned i = 0; i < count; i++) hold(v, shop_product_at(list, position + i));
}

static void add_to_cart(journey *v, unsigned product) {
    shop_basket *cart = &v->customer->cart;
    if (cart->count < SHOP_MAX_ITEMS) cart->products[cart->count++] = (uint16_t)product;
    journey_send_later(v, SHOP_ADD_TO_CART);
}

static void consider_product(journey *v) {
    unsigned product = v->next.page.subject;
    hold(v, product);
    journey_send(v, SHOP_VIEW_ITEM);
    if (chance(v, 30)) journey_send_later(v, SHOP_SCROLL);
    if (chance(v, 3)) journey_send_later(v, SHOP_SHARE);
    if (!chance(v, 33)) return;
    hold(v, product);
    add_to_cart(v, product);
}

/* The page that the product was opened from reports its time when its tab is closed. */
static void close_tab(journey *v) {
    shop_hit hit = v->tab;
    v->next.timestamp += journey_delay(v, 1, 20);
    hit.timestamp = v->next.timestamp;
    hit.traits = v->next.traits;
    hit.index_in_request = 0;
    hit.request++;
    journey_send_apart(v, hit, SHOP_USER_ENGAGEMENT);
}

static void open_product(journey *v, unsigned product) {
    journey_open_page(v, SHOP_PRODUCT_PAGE, product, SHOP_NONE);
    consider_product(v);
    if (!(v->next.traits & SHOP_APP) && chance(v, 12)) close_tab(v);
}

static void consider_list(journey *v) {
    unsigned list = v->next.page.subject;
    unsigned shown = 2 + shop_below(v->random, SHOP_MAX_ITEMS - 1);
    unsigned first = SHOP_MAX_ITEMS * shop_popular(v->random, SHOP_LIST_LENGTH / SHOP_MAX_ITEMS);
    if (list == SHOP_SEARCH_LIST) journey_send(v, SHOP_SEARCH);
    hold_from_list(v, list, first, shown);
    journey_send(v, SHOP_VIEW_ITEM_LIST);
    if (chance(v, 40)) journey_send_later(v, SHOP_SCROLL);
    if (!chance(v, 65)) return;
    unsigned position = first + shop_popular(v->random, shown);
    unsigned product = shop_product_at(list, position);
    hold_from_list(v, list, position, 1);
    if (chance(v, 8)) {
        add_to_cart(v, product); /* straight from the list, with no click */
        return;
    }
    if (chance(v, 3)) v->next.list = SHOP_NONE;
    journey_send_later(v, SHOP_SELECT_ITEM);
    open_product(v, product);
}

static void consider_promotion(journey *v) {
    uint8_t promotion = (uint8_t)shop_popular(v->random, SHOP_PROMOTIONS);
    unsigned product = shop_product_at(promotion, shop_below(v->random, 3));
    bool names_product = chance(v, 50);
    v->next.promotion = promotion;
    if (names_product) hold(v, product);
    journey_send(v, SHOP_VIEW_PROMOTION);
    if (!chance(v, 30)) return;
    v->next.promotion = promotion;
    if (names_product) hold(v, product);
    journey_send_later(v, SHOP_SELECT_PROMOTION);
    open_product(v, product);
}

static void consider_page(journey *v) {
    if (v->next.page.kind == SHOP_LIST_PAGE) {
        consider_list(v);
    } else if (v->next.page.kind == SHOP_PRODUCT_PAGE) {
        consider_product(v);
    } else if (chance(v, 60)) {
        consider_promotion(v);
    }
    if ((v->next.traits & SHOP_APP) && chance(v, 40)) journey_send_later(v, SHOP_AD_IMPRESSION);
}

static void buy_again(journey *v) {
    unsigned product = shop_popular(v->random, SHOP_PRODUCTS);
    v->next.basket.currency = v->customer->cart.currency = (uint8_t)shop_below(v->random, SHOP_CURRENCIES);
    journey_open_page(v, SHOP_PRODUCT_PAGE, product, SHOP_NONE);
    hold(v, product);
    add_to_cart(v, product);
    journey_check_out(v);
}

static uint16_t tagging_traits(uint64_t *random) {
    static const struct {
        uint16_t percent, bits;
    } habits[] = {
        {5, SHOP_TEXT_SESSION_ID}, {15, SHOP_DEVICE_CLOCK},  {2, SHOP_DEVICE_CLOCK | SHOP_WRONG_CLOCK},
        {8, SHOP_BATCH_IN_PARAMS}, {25, SHOP_NO_TAG_PARAMS}, {20, SHOP_NO_COLLECTED_TAGS},
        {15, SHOP_LIST_IN_PARAMS}, {1, SHOP_NO_SESSION_ID},
    };
    uint16_t traits = 0;
    for (unsigned i = 0; i < SHOP_COUNT(habits); i++) {
        if (shop_chance(random, habits[i].percent)) traits |= habits[i].bits;
    }
    return traits;
}

/* Makes v->next the first hit of a session. */
static void arrive(journey *v, int64_t start) {
    shop_customer *customer = v->customer;
    bool is_new = customer->visits++ == 0, is_app = customer->traits & SHOP_APP;
    uint8_t arrival = !is_new && chance(v, 30) ? SHOP_DIRECT : shop_pick_arrival(v->random, is_app);
    if (arrival == SHOP_FROM_STORE && !is_new) arrival = SHOP_DIRECT;
    if (is_new) {
        customer->first_touch = start;
        customer->first_arrival = arrival;
    }
    if (strcmp(shop_arrivals[arrival].channel, "Direct") != 0) customer->last_arrival = arrival;
    shop_page page = {(uint16_t)shop_below(v->random, SHOP_PRODUCT_PAGE + 1), 0};
    page.subject = (uint16_t)shop_popular(v->random, page.kind == SHOP_LIST_PAGE ? SHOP_LISTS : SHOP_PRODUCTS);
    v->next = (shop_hit){
        .timestamp = start,
        .first_touch = customer->first_touch,
        .user = customer->id,
        .session_id = (uint32_t)(start / SHOP_SECOND),
        .session_number = customer->visits,
        .page_number = 1,
        .request = 1,
        .page = page,
        .basket.currency = customer->cart.currency,
        .first_arrival = customer->first_arrival,
        .session_arrival = customer->last_arrival,
        .arrival = arrival,
        .list = SHOP_NONE,
        .promotion = SHOP_NONE,
        .place = customer->place,
        .device = customer->device,
    };
    v->next.traits = customer->traits | tagging_traits(v->random);
    if (chance(v, 70)) v->next.account = customer->account;
}

/* False if the session ends with no page view: a tab that was left open woke up, and no more. */
static bool land(journey *v) {
    bool is_new = v->customer->visits == 1, is_app = v->next.traits & SHOP_APP;
    bool wakes_tab = !is_new && !is_app && v->next.arrival == SHOP_DIRECT && chance(v, 20);
    if (is_app) journey_open_app(v, is_new);
    if (is_new) journey_send(v, SHOP_FIRST_VISIT);
    if (chance(v, 99)) journey_send(v, SHOP_SESSION_START);
    if (is_app) v->next.arrival = SHOP_NONE;
    journey_send(v, wakes_tab ? SHOP_SCROLL : SHOP_PAGE_VIEW);
    if (!wakes_tab) return true;
    if (chance(v, 40)) return false;
    journey_open_page(v, SHOP_LIST_PAGE, shop_popular(v->random, SHOP_LISTS), SHOP_NONE);
    return true;
}

static void browse(journey *v) {
    for (int round = 0; round < MAX_ROUNDS && chance(v, round ? 55 : 50); round++) {
        /* Neither a new campaign nor a link from the shop itself starts a new session. */
        uint8_t arrival = chance(v, 4)   ? shop_pick_arrival(v->random, false)
                          : chance(v, 4) ? SHOP_FROM_ITSELF
                                         : SHOP_NONE;
        unsigned list = shop_popular(v->random, SHOP_LISTS);
        journey_open_page(v, chance(v, 85) ? SHOP_LIST_PAGE : SHOP_HOME, list, arrival);
        consider_page(v);
    }
}

static void stay(journey *v) {
    shop_customer *customer = v->customer;
    consider_page(v);
    if (customer->last_order && chance(v, 35)) journey_revisit_order(v);
    browse(v);
    if (chance(v, customer->account && !v->next.account ? 50 : 6)) journey_sign_in(v);
    if (chance(v, 2)) journey_send_later(v, SHOP_GENERATE_LEAD);
    /* A cart that is left waits for the next visit, which may be the day after its clicks. */
    if (customer->cart.count && chance(v, 45)) {
        journey_check_out(v);
        if (chance(v, 8)) buy_again(v);
    }
    if (customer->traits & SHOP_APP) journey_leave_app(v);
}

unsigned shop_visit(shop_customer *customer, int64_t start, unsigned extras, uint64_t *random,
                    shop_hit hits[SHOP_MAX_VISIT_HITS]) {
    journey v = {.customer = customer, .extras = extras, .random = random, .hits = hits};
    arrive(&v, start);
    if (land(&v)) stay(&v);
    customer->last_seen = v.next.timestamp;
    return v.count;
}

shop_hit shop_glance(int64_t start, uint64_t *random) {
    shop_customer stranger = {.id = shop_random(random)};
    journey v = {.customer = &stranger, .random = random};
    arrive(&v, start);
    v.next.kind = SHOP_PAGE_VIEW;
    v.next.salt = shop_random(random);
    return v.next;
}
