#include "rules/events.h"

#include "base/sum.h"

#define DEVICE_CLOCK_TOLERANCE (48 * MICROS_PER_HOUR)
#define NAMED(literal) text_equals(name, TEXT(literal))

bool is_store_event(Text name) {
    return NAMED("in_app_purchase") || NAMED("app_store_subscription_renew") ||
           NAMED("app_store_subscription_convert") || NAMED("app_store_refund");
}

EventKind kind_of_event(Text name) {
    if (NAMED("page_view")) return KIND_PAGE_VIEW;
    if (NAMED("screen_view")) return KIND_SCREEN_VIEW;
    if (NAMED("session_start")) return KIND_SESSION_START;
    if (NAMED("first_visit") || NAMED("first_open")) return KIND_FIRST_VISIT;
    if (NAMED("view_item_list")) return KIND_VIEW_ITEM_LIST;
    if (NAMED("select_item")) return KIND_SELECT_ITEM;
    if (NAMED("view_item")) return KIND_VIEW_ITEM;
    if (NAMED("add_to_cart")) return KIND_ADD_TO_CART;
    if (NAMED("begin_checkout")) return KIND_BEGIN_CHECKOUT;
    if (NAMED("add_shipping_info")) return KIND_ADD_SHIPPING_INFO;
    if (NAMED("add_payment_info")) return KIND_ADD_PAYMENT_INFO;
    if (NAMED("refund") || NAMED("app_store_refund")) return KIND_REFUND;
    if (NAMED("purchase") || NAMED("ecommerce_purchase") || is_store_event(name)) return KIND_PURCHASE;
    if (NAMED("view_promotion")) return KIND_VIEW_PROMOTION;
    if (NAMED("select_promotion")) return KIND_SELECT_PROMOTION;
    if (NAMED("ad_impression")) return KIND_AD_IMPRESSION;
    if (NAMED("firebase_campaign") || NAMED("campaign_details")) return KIND_CAMPAIGN;
    return KIND_OTHER;
}

bool is_key_event(const Settings *settings, EventKind kind, Text name) {
    return kind == KIND_PURCHASE || is_listed(settings->key_events, name);
}

Text event_screen(const EventFacts *facts) {
    Text screen = fact_text(facts, facts->parameters.firebase_screen);
    return screen.data ? screen : fact_text(facts, facts->parameters.firebase_screen_class);
}

bool is_listed(TextList names, Text name) {
    for (size_t i = 0; i < names.count; i++) {
        if (text_equals(names.items[i], name)) return true;
    }
    return false;
}

/* The device's own clock orders events where it is plausible. */
static int64_t device_delay(const EventFacts *facts) {
    int64_t milliseconds;
    if (!parameter_int(facts->parameters.actual_timestamp, &milliseconds)) return 0;
    Sum delay = (Sum)milliseconds * 1000 - facts->event->time;
    return delay >= -DEVICE_CLOCK_TOLERANCE && delay <= DEVICE_CLOCK_TOLERANCE ? (int64_t)delay : 0;
}

void read_event(const EventFacts *facts, Hit *hit, Values *fields) {
    const Settings *settings = facts->settings;
    const Event *event = facts->event;
    Text name = event_text(event, FIELD_EVENT_NAME);
    hit->kind = kind_of_event(name);
    hit_mark(hit, LACKS_TIMESTAMP, !event_has(event, FIELD_EVENT_TIMESTAMP));
    hit_mark(hit, IS_KEY_EVENT, is_key_event(settings, hit->kind, name));
    hit_mark(hit, IS_LIST_CLICK, event->items.count && is_listed(settings->item_attribution.click_events, name));
    put_int(fields, HIT_DEVICE_DELAY, device_delay(facts));
    put_text(fields, HIT_NAME, name);
    put_text(fields, HIT_URL, facts->url);
    if (hit->kind == KIND_SCREEN_VIEW) put_text(fields, HIT_SCREEN, event_screen(facts));
}
