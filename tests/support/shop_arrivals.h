/* The ways that a visitor reaches the shop: one at least for each default channel and each rule of the touch. */
#ifndef SHOP_ARRIVALS_H
#define SHOP_ARRIVALS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { SHOP_NO_ADS, SHOP_GOOGLE_ADS, SHOP_SA360, SHOP_CM360, SHOP_DV360 } shop_ad_platform;

typedef struct {
    unsigned weight;
    const char *channel;                                     /* as GA4 labels the session */
    const char *source, *medium, *campaign, *content, *term; /* as the tag collects them */
    const char *query;                                       /* what follows the landing page's path */
    const char *click_id;                                    /* a URL parameter that gets a fresh value */
    const char *referrer;
    shop_ad_platform ads;
    const char *ads_campaign; /* in the linked Google Ads account */
    bool is_uncollected;      /* GA4 knows the source and medium, but the tag did not send them */
    bool has_response_code, ignores_referrer;
} shop_arrival;

/* The arrivals that journeys ask for by name. */
enum {
    SHOP_DIRECT,
    SHOP_FROM_PAYMENT,
    SHOP_FROM_UNLISTED_PAYMENT,
    SHOP_FROM_BANK,
    SHOP_FROM_ITSELF,
    SHOP_FROM_STORE,
    SHOP_FROM_PUSH,
    SHOP_FROM_APP_AD
};

extern const shop_arrival shop_arrivals[];

uint8_t shop_pick_arrival(uint64_t *random, bool is_app);

#endif
