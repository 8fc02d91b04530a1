/* What the shop sells, and where and on what its customers browse. All text is escaped for JSON. */
#ifndef SHOP_CATALOG_H
#define SHOP_CATALOG_H

#include "shop_hit.h"

#define SHOP_HOST "www.fernhill.example"
#define SHOP_ACCOUNT_HOST "account.fernhill.example"
#define SHOP_MEMBERSHIP_ID "plus_monthly"
#define SHOP_AMP "\\u0026"

enum {
    SHOP_WARES = 16,
    SHOP_STYLES = 12,
    SHOP_PRODUCTS = SHOP_WARES * SHOP_STYLES,
    SHOP_LISTS = 8,
    SHOP_SEARCH_LIST = 2,
    SHOP_LIST_LENGTH = 24,
    SHOP_PROMOTIONS = 4,
    SHOP_CURRENCIES = 4,
    SHOP_PLACES = 12,
    SHOP_DEVICES = 6,
    SHOP_IPHONE = 0,
    SHOP_ANDROID_PHONE = 2,
    SHOP_MEMBERSHIP_CENTS = 499,
    SHOP_URL_CAPACITY = 512
};

/* A product is a ware in a style. */
typedef struct {
    const char *name, *slug, *category, *subcategory;
    int cents;
} shop_ware;

typedef struct {
    const char *id, *name, *slug;
} shop_list;

typedef struct {
    const char *id, *name, *creative, *slot;
} shop_promotion;

typedef struct {
    const char *code, *in_lower_case;
    int per_100_usd;
} shop_currency;

typedef struct {
    const char *city, *country, *continent, *region, *sub_continent, *metro, *language;
    int utc_offset_hours, currency;
} shop_place;

typedef struct {
    const char *category, *brand, *model, *system, *system_version, *browser, *browser_version;
} shop_device;

extern const shop_list shop_lists[SHOP_LISTS];
extern const shop_promotion shop_promotions[SHOP_PROMOTIONS];
extern const shop_currency shop_currencies[SHOP_CURRENCIES];
extern const shop_place shop_places[SHOP_PLACES];
extern const shop_device shop_devices[SHOP_DEVICES];

const shop_ware *shop_ware_of(unsigned product);
unsigned shop_product_at(unsigned list, unsigned position);
int64_t shop_usd_price(unsigned product);
const char *shop_host_of(shop_page page);

/* These append to `end` and return the new end. */
char *shop_append_product_name(char *end, unsigned product);
char *shop_append_url(char *end, shop_page page);
char *shop_append_title(char *end, shop_page page);

#endif
