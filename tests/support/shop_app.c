/* What only the app sends: campaigns as events, the store's membership, and events from the background. */
#include "shop.h"
#include "shop_arrivals.h"
#include "shop_journey.h"

/* An app has no URL. A link's tags come on an event of their own, and an install's may show in traffic_source alone. */
void journey_open_app(journey *v, bool is_new) {
    shop_hit campaign = v->next;
    shop_kind kind = chance(v, 80) ? SHOP_FIREBASE_CAMPAIGN : SHOP_CAMPAIGN_DETAILS;
    bool has_campaign = campaign.arrival != SHOP_DIRECT && (!is_new || chance(v, 50));
    v->next.arrival = SHOP_NONE;
    if (has_campaign && (v->extras & SHOP_SESSIONLESS_CAMPAIGNS) && chance(v, 60)) {
        campaign.traits |= SHOP_NO_SESSION_ID;
        v->next.timestamp += journey_delay(v, 0, 36);
        v->next.session_id = (uint32_t)(v->next.timestamp / SHOP_SECOND);
    }
    if (!has_campaign) return;
    journey_send_apart(v, campaign, kind);
    if (!(campaign.traits & SHOP_NO_SESSION_ID) && chance(v, 80))
        v->next.arrival = campaign.arrival; /* for session_start */
    v->next.index_in_request++;
}

static void send_in_background(journey *v, shop_hit hit, shop_kind kind) {
    if (chance(v, 50)) {
        hit.timestamp += journey_delay(v, 60, 1500);
    } else {
        journey_postpone(v, &hit, 1, 3);
    }
    journey_send_apart(v, hit, kind);
}

static void join_membership(journey *v) {
    static const shop_kind sequels[] = {SHOP_STORE_RENEW, SHOP_STORE_REFUND, SHOP_STORE_CONVERT, SHOP_STORE_CANCEL};
    journey_open_page(v, SHOP_ACCOUNT, 0, SHOP_NONE);
    v->next.order = chance(v, 30) ? 0 : 100000000 + shop_below(v->random, 900000000);
    uint32_t order = v->next.order;
    journey_send_later(v, SHOP_STORE_PURCHASE);
    shop_hit hit = v->next;
    shop_kind sequel = sequels[shop_below(v->random, SHOP_COUNT(sequels))];
    hit.order = sequel == SHOP_STORE_REFUND ? order : 0;
    send_in_background(v, hit, sequel);
}

void journey_leave_app(journey *v) {
    if (chance(v, 25)) join_membership(v);
    if (!chance(v, 45)) return;
    shop_kind kind = SHOP_NOTIFICATION_RECEIVE + shop_below(v->random, SHOP_APP_REMOVE - SHOP_NOTIFICATION_RECEIVE + 1);
    send_in_background(v, v->next, kind);
}
