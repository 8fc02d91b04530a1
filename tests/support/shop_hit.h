/* An event before it is written out: small enough to sort and shuffle. Its text depends on nothing else. */
#ifndef SHOP_HIT_H
#define SHOP_HIT_H

#include <stdbool.h>
#include <stdint.h>

#define SHOP_SECOND INT64_C(1000000)
#define SHOP_DAY (86400 * SHOP_SECOND)

typedef enum {
    SHOP_FIRST_VISIT,
    SHOP_SESSION_START,
    SHOP_PAGE_VIEW,
    SHOP_SCROLL,
    SHOP_USER_ENGAGEMENT,
    SHOP_SEARCH,
    SHOP_SIGN_UP,
    SHOP_LOGIN,
    SHOP_GENERATE_LEAD,
    SHOP_SHARE,
    SHOP_AD_IMPRESSION,
    SHOP_FIREBASE_CAMPAIGN,
    SHOP_CAMPAIGN_DETAILS,
    /* From here to the store's refund they come from the background. */
    SHOP_NOTIFICATION_RECEIVE,
    SHOP_NOTIFICATION_DISMISS,
    SHOP_APP_UPDATE,
    SHOP_OS_UPDATE,
    SHOP_APP_CLEAR_DATA,
    SHOP_APP_REMOVE,
    SHOP_STORE_CANCEL,
    /* These four have the membership's price. */
    SHOP_STORE_RENEW,
    SHOP_STORE_CONVERT,
    SHOP_STORE_REFUND,
    SHOP_STORE_PURCHASE,
    SHOP_VIEW_PROMOTION,
    SHOP_SELECT_PROMOTION,
    SHOP_VIEW_ITEM_LIST,
    SHOP_SELECT_ITEM,
    SHOP_VIEW_ITEM,
    /* From here on an event has a value and quantities. */
    SHOP_ADD_TO_CART,
    SHOP_BEGIN_CHECKOUT,
    SHOP_ADD_SHIPPING_INFO,
    SHOP_ADD_PAYMENT_INFO,
    SHOP_PURCHASE,
    SHOP_REFUND
} shop_kind;

typedef enum { SHOP_HOME, SHOP_LIST_PAGE, SHOP_PRODUCT_PAGE, SHOP_ACCOUNT, SHOP_CHECKOUT, SHOP_THANKS } shop_page_kind;

/* Traits of a visit. */
enum {
    SHOP_COOKIELESS = 1 << 0,
    SHOP_APP = 1 << 1,
    SHOP_BOT = 1 << 2,
    SHOP_INTERNAL = 1 << 3,
    SHOP_TEXT_SESSION_ID = 1 << 4,   /* s123$o4... */
    SHOP_DEVICE_CLOCK = 1 << 5,      /* sends actual_timestamp */
    SHOP_WRONG_CLOCK = 1 << 6,       /* which is days off */
    SHOP_BATCH_IN_PARAMS = 1 << 7,   /* no batch columns */
    SHOP_NO_COLLECTED_TAGS = 1 << 8, /* no collected_traffic_source */
    SHOP_NO_TAG_PARAMS = 1 << 9,
    SHOP_LIST_IN_PARAMS = 1 << 10, /* the event names the list, not its items */
    SHOP_NO_SESSION_ID = 1 << 11,
    SHOP_ENGAGED = 1 << 12,
    SHOP_SERVER = 1 << 13 /* sent by Measurement Protocol: no page, device or place */
};

enum { SHOP_MAX_ITEMS = 4, SHOP_NONE = 255 };

typedef struct {
    uint16_t kind, subject; /* the subject is a list or a product */
} shop_page;

typedef struct {
    uint16_t products[SHOP_MAX_ITEMS];
    uint8_t count;
    uint8_t currency;
} shop_basket;

typedef struct {
    int64_t timestamp, first_touch;
    uint64_t user; /* seeds the user's ids, device and place */
    uint64_t salt; /* seeds the details of this event */
    uint32_t session_id;
    uint32_t order;   /* 0 if none */
    uint32_t account; /* 0 if signed out */
    uint16_t session_number, traits, page_number, request;
    shop_page page, previous_page;
    shop_basket basket;
    uint8_t kind, index_in_request;
    uint8_t first_arrival, session_arrival; /* the user's first, and the one that GA4 credits */
    uint8_t arrival;                        /* the one that led to this page, or SHOP_NONE */
    uint8_t list, first_position, promotion;
    uint8_t place, device;
} shop_hit;

static inline int64_t shop_page_id(const shop_hit *hit) {
    return hit->session_id * INT64_C(1000) + hit->page_number;
}

static inline bool shop_is_background(const shop_hit *hit) {
    return hit->kind >= SHOP_NOTIFICATION_RECEIVE && hit->kind <= SHOP_STORE_REFUND;
}

static inline bool shop_is_store_payment(const shop_hit *hit) {
    return hit->kind >= SHOP_STORE_RENEW && hit->kind <= SHOP_STORE_PURCHASE;
}

#endif
