/* A row's event_params. */
#include "shop_arrivals.h"
#include "shop_catalog.h"
#include "shop_random.h"
#include "shop_row.h"

typedef struct {
    const shop_hit *hit;
    uint64_t random;
    shop_entry entries[40];
    uint32_t count;
    char *unused; /* of `text` */
    char text[4 * SHOP_URL_CAPACITY];
} params;

static void add_number(params *p, const char *key, enum shop_slot slot, int64_t number) {
    p->entries[p->count++] = (shop_entry){.key = key, .slot = slot, .number = number};
}

static void add_text(params *p, const char *key, const char *text) {
    if (text) p->entries[p->count++] = (shop_entry){.key = key, .slot = SHOP_STRING, .text = text};
}

/* Adds the text that was just composed at p->unused. */
static void add_composed(params *p, const char *key, char *end) {
    add_text(p, key, p->unused);
    p->unused = end + 1;
}

/* One key's values land in different slots. */
static void add_integer_or_text(params *p, const char *key, int64_t number, uint32_t percent_text) {
    if (shop_chance(&p->random, percent_text)) {
        add_composed(p, key, shop_append_number(p->unused, number));
    } else {
        add_number(p, key, SHOP_INT, number);
    }
}

static void add_session(params *p) {
    const shop_hit *hit = p->hit;
    /* GA4 sets the flag on first_visit whatever the visitor goes on to do. */
    bool is_engaged = (hit->traits & SHOP_ENGAGED) || (hit->kind == SHOP_FIRST_VISIT && hit->salt % 2);
    bool is_watched = !shop_is_background(hit) && !(hit->traits & SHOP_SERVER);
    if (is_watched && hit->kind > SHOP_SESSION_START && shop_chance(&p->random, is_engaged ? 75 : 25)) {
        add_integer_or_text(p, "engagement_time_msec", 1 + shop_popular(&p->random, 30000), 1);
    }
    if (is_watched) add_integer_or_text(p, "session_engaged", is_engaged, 91);
    if (is_engaged) add_number(p, "engaged_session_event", SHOP_INT, 1);
    if (hit->traits & (SHOP_COOKIELESS | SHOP_NO_SESSION_ID)) return;
    add_number(p, "ga_session_number", SHOP_INT, hit->session_number);
    if (hit->traits & SHOP_TEXT_SESSION_ID) {
        char *end = shop_append_number(shop_append(p->unused, "s"), hit->session_id);
        end = shop_append_number(shop_append(end, "$o"), hit->session_number);
        add_composed(p, "ga_session_id", shop_append_number(shop_append(end, "$g1$t"), hit->timestamp / SHOP_SECOND));
    } else {
        add_integer_or_text(p, "ga_session_id", hit->session_id, 1);
    }
}

static void add_ordering(params *p) {
    const shop_hit *hit = p->hit;
    if ((hit->traits & SHOP_BATCH_IN_PARAMS) || hit->user % 2) {
        add_number(p, "batch_page_id", SHOP_INT, shop_page_id(hit));
        add_number(p, "batch_ordering_id", SHOP_INT, hit->request);
    }
    if (hit->traits & SHOP_DEVICE_CLOCK) {
        int64_t error = hit->traits & SHOP_WRONG_CLOCK ? 3 * SHOP_DAY : shop_below(&p->random, 5 * SHOP_SECOND);
        add_integer_or_text(p, "actual_timestamp", (hit->timestamp - error) / 1000, 20);
    }
}

static char *append_query(char *end, const shop_hit *hit, const shop_arrival *arrival) {
    static const char *const response_codes[] = {"EM1001", "EM1002", "AF2040", "sm310", "PR77", "ZZ999"};
    if (arrival->query) end = shop_append(end, arrival->query);
    if (arrival->has_response_code) {
        end =
            shop_append(shop_append(end, SHOP_AMP "rc="), response_codes[hit->session_id % SHOP_COUNT(response_codes)]);
    }
    if (!arrival->click_id) return end;
    end = shop_append(shop_append(end, arrival->query ? SHOP_AMP : "?"), arrival->click_id);
    return shop_append_click_id(shop_append(end, "="), hit);
}

static void add_page(params *p) {
    const shop_hit *hit = p->hit;
    if (hit->traits & SHOP_APP) {
        uint64_t screen = hit->user + hit->page_number;
        static const char *const classes[] = {"Home", "Shelf", "Product", "Account", "Checkout", "Thanks"};
        if (hit->page.kind != SHOP_HOME) add_composed(p, "firebase_screen", shop_append_title(p->unused, hit->page));
        add_composed(p, "firebase_screen_class", shop_append(shop_append(p->unused, classes[hit->page.kind]), "View"));
        add_number(p, "firebase_screen_id", SHOP_INT, (int64_t)(shop_random(&screen) | 1));
        add_text(p, "firebase_event_origin", "app");
        return;
    }
    const shop_arrival *arrival = hit->arrival == SHOP_NONE ? NULL : &shop_arrivals[hit->arrival];
    char *end = shop_append_url(p->unused, hit->page);
    add_composed(p, "page_location", arrival ? append_query(end, hit, arrival) : end);
    add_composed(p, "page_title", shop_append_title(p->unused, hit->page));
    if (arrival) {
        add_text(p, "page_referrer", arrival->referrer);
    } else {
        add_composed(p, "page_referrer", shop_append_url(p->unused, hit->previous_page));
    }
    if (hit->kind == SHOP_PAGE_VIEW && hit->page_number == 1) add_number(p, "entrances", SHOP_INT, 1);
}

static void add_tags(params *p) {
    if (p->hit->arrival == SHOP_NONE) return;
    const shop_arrival *arrival = &shop_arrivals[p->hit->arrival];
    if (arrival->ignores_referrer) add_text(p, "ignore_referrer", p->hit->user % 8 ? "true" : "TRUE");
    if ((p->hit->traits & SHOP_NO_TAG_PARAMS) && !(p->hit->traits & SHOP_APP)) return;
    if (!arrival->is_uncollected) {
        add_text(p, "source", arrival->source);
        add_text(p, "medium", arrival->medium);
        add_text(p, "campaign", arrival->campaign);
        add_text(p, "content", arrival->content);
        add_text(p, "term", arrival->term);
    }
    if (arrival->click_id && (strcmp(arrival->click_id, "gclid") == 0 || strcmp(arrival->click_id, "dclid") == 0)) {
        add_composed(p, arrival->click_id, shop_append_click_id(p->unused, p->hit));
    }
}

/* The developers' own word for where a button is. */
static void add_button(params *p) {
    const shop_hit *hit = p->hit;
    bool is_tap = (hit->traits & SHOP_APP) && (hit->kind == SHOP_SELECT_ITEM || hit->kind == SHOP_ADD_TO_CART);
    if (hit->arrival != SHOP_NONE || !(is_tap || hit->kind == SHOP_SHARE)) return;
    add_text(p, "source", hit->kind == SHOP_SELECT_ITEM ? "home_feed" : "product_toolbar");
}

static void add_store_payment(params *p) {
    const shop_hit *hit = p->hit;
    int64_t millionths = shop_value(hit, hit->basket.currency) * 10000;
    add_text(p, "product_id", SHOP_MEMBERSHIP_ID);
    add_text(p, "currency", shop_currencies[hit->basket.currency].code);
    add_number(p, "price", SHOP_INT, millionths);
    add_number(p, "value", SHOP_INT, millionths);
    if (hit->order) add_composed(p, "transaction_id", shop_append_order_id(p->unused, hit));
}

static void add_value(params *p) {
    const shop_hit *hit = p->hit;
    shop_flaw flaw = shop_flaw_of(hit);
    const shop_currency *currency = &shop_currencies[hit->basket.currency];
    if (flaw != SHOP_NO_CURRENCY) {
        add_text(p, "currency", flaw == SHOP_LOWER_CASE_CURRENCY ? currency->in_lower_case : currency->code);
    }
    if (flaw == SHOP_NO_REVENUE) return;
    int64_t value = shop_value(hit, hit->basket.currency);
    if (value % 100) {
        add_number(p, "value", hit->traits & SHOP_APP ? SHOP_FLOAT : SHOP_DOUBLE, value);
    } else {
        add_integer_or_text(p, "value", value / 100, 10);
    }
}

static void add_commerce(params *p) {
    const shop_hit *hit = p->hit;
    if (hit->list != SHOP_NONE && (hit->traits & SHOP_LIST_IN_PARAMS)) {
        add_text(p, "item_list_id", shop_lists[hit->list].id);
        add_text(p, "item_list_name", shop_lists[hit->list].name);
    }
    if (hit->promotion != SHOP_NONE && !hit->basket.count) {
        const shop_promotion *promotion = &shop_promotions[hit->promotion];
        add_text(p, "promotion_id", promotion->id);
        add_text(p, "promotion_name", promotion->name);
        add_text(p, "creative_name", promotion->creative);
        add_text(p, "creative_slot", promotion->slot);
    }
    if (shop_is_store_payment(hit)) add_store_payment(p);
    if (hit->kind < SHOP_ADD_TO_CART) return;
    add_value(p);
    if (hit->order % 2 || (hit->kind == SHOP_PURCHASE && !hit->order)) {
        add_composed(p, "transaction_id", shop_append_order_id(p->unused, hit));
    } else if (hit->order) {
        add_integer_or_text(p, "transaction_id", hit->order, 50);
    }
}

static void add_custom(params *p) {
    static const char *const searches[] = {"mug", "rain jacket", "größe 42", "リュック", "tab\\there", "a\\\\b"};
    static const char *const page_types[] = {"home", "list", "product", "account", "checkout", "thanks"};
    const shop_hit *hit = p->hit;
    add_text(p, "page_type", page_types[hit->page.kind]);
    add_text(p, "locale", shop_places[hit->place].language);
    if (hit->kind == SHOP_SCROLL) add_number(p, "percent_scrolled", SHOP_INT, 90);
    if (hit->kind == SHOP_SEARCH) add_text(p, "search_term", searches[shop_popular(&p->random, SHOP_COUNT(searches))]);
    if (hit->kind == SHOP_SIGN_UP || hit->kind == SHOP_LOGIN) add_text(p, "method", "email");
    if (hit->traits & SHOP_INTERNAL) add_text(p, "traffic_type", "internal");
    if (hit->traits & SHOP_BOT) {
        if (hit->user % 3) add_text(p, "is_bot", "true");
        add_integer_or_text(p, "bot_score", (int64_t)(60 + hit->user % 40), 10);
    }
    if (shop_chance(&p->random, 2)) add_number(p, "experiment", SHOP_STRING, 0); /* every slot is null */
}

void shop_write_event_params(shop_json *json, const shop_hit *hit) {
    params p;
    p.hit = hit;
    p.random = hit->salt;
    p.count = 0;
    p.unused = p.text;
    add_session(&p);
    add_commerce(&p);
    if (!shop_is_background(hit) && !(hit->traits & SHOP_SERVER)) {
        add_ordering(&p);
        add_page(&p);
        add_tags(&p);
        add_button(&p);
        add_custom(&p);
    }
    for (uint32_t left = p.count; left > 1; left--) {
        uint32_t pick = shop_below(&p.random, left);
        shop_entry picked = p.entries[pick];
        p.entries[pick] = p.entries[left - 1];
        p.entries[left - 1] = picked;
    }
    shop_json_entries(json, "event_params", p.entries, p.count);
}
