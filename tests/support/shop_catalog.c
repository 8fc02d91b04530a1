#include "shop_catalog.h"

#include "shop_json.h"

static const shop_ware wares[SHOP_WARES] = {
    {"Tee", "tee", "Apparel", "Tops", 2400},
    {"Hoodie", "hoodie", "Apparel", "Tops", 5900},
    {"Rain Jacket", "rain-jacket", "Apparel", "Outerwear", 12900},
    {"Socks", "socks", "Apparel", NULL, 899},
    {"Café Mug", "caf%C3%A9-mug", "Kitchen", "Drinkware", 1450},
    {"Bottle", "bottle", "Kitchen", "Drinkware", 2195},
    {"Salt " SHOP_AMP " Pepper Set", "salt-pepper", "Kitchen", NULL, 1999},
    {"抹茶 Bowl", "matcha-bowl", "Kitchen", NULL, 3200},
    {"Backpack", "backpack", "Bags", "Travel", 8900},
    {"Tote", "tote", "Bags", NULL, 1800},
    {"13\\\" Sleeve", "sleeve-13", "Bags", "Office", 3499},
    {"Notebook, A5", "notebook-a5", "Office", NULL, 1200},
    {"Pen", "pen", "Office", NULL, 350},
    {"Lantern", "lantern", "Outdoor", "Camping", 4500},
    {"Blanket", "blanket", "Outdoor", "Camping", 6950},
    {"Stickers 🌿", "stickers", "(not set)", NULL, 299},
};

static const char *const styles[SHOP_STYLES] = {"Classic", "Alpine", "Harbor", "Fjäll", "Meadow", "Urban",
                                                "Trail",   "Señor",  "Coast",  "Eco",   "Retro",  "Kids"};

const shop_list shop_lists[SHOP_LISTS] = {
    {"new", "New arrivals", "new"},
    {"best", "Best sellers", "best-sellers"},
    [SHOP_SEARCH_LIST] = {"search", "Search results", "search"},
    {"sale", "Sale", "sale"},
    {"home", "Home " SHOP_AMP " kitchen", "home"},
    {NULL, "Recommended for you", "for-you"},
    {"gifts", "Idées cadeaux", "gifts"},
    {"outlet", NULL, "outlet"},
};

const shop_promotion shop_promotions[SHOP_PROMOTIONS] = {
    {"P_SPRING", "Spring sale", "spring_hero", "hero"},
    {"P_SHIP", "Free shipping", "ship_bar", "top_bar"},
    {"P_GIFT", "Gifts under 25 €", "gift_tile", "tile_2"},
    {NULL, "Members' week", "member_card", NULL},
};

const shop_currency shop_currencies[SHOP_CURRENCIES] = {
    {"USD", "usd", 100}, {"EUR", "eur", 92}, {"GBP", "gbp", 79}, {"JPY", "jpy", 15000}};

const shop_place shop_places[SHOP_PLACES] = {
    {"New York", "United States", "Americas", "New York", "Northern America", "New York NY", "en-us", -5, 0},
    {"Austin", "United States", "Americas", "Texas", "Northern America", "Austin TX", "en-us", -6, 0},
    {"(not set)", "United States", "Americas", "Oregon", "Northern America", "(not set)", "en-us", -8, 0},
    {"Montréal", "Canada", "Americas", "Quebec", "Northern America", "(not set)", "fr-ca", -5, 0},
    {"London", "United Kingdom", "Europe", "England", "Northern Europe", "London", "en-gb", 0, 2},
    {"Köln", "Germany", "Europe", "North Rhine-Westphalia", "Western Europe", "(not set)", "de-de", 1, 1},
    {"Paris", "France", "Europe", "Ile-de-France", "Western Europe", "(not set)", "fr-fr", 1, 1},
    {"São Paulo", "Brazil", "Americas", "State of Sao Paulo", "South America", "(not set)", "pt-br", -3, 0},
    {"Osaka", "Japan", "Asia", "Osaka", "Eastern Asia", "JP_KINKI", "ja-jp", 9, 3},
    {"İzmir", "Türkiye", "Asia", "Izmir", "Western Asia", "(not set)", "tr-tr", 3, 1},
    {"", "(not set)", "(not set)", "", "(not set)", "(not set)", NULL, 0, 0},
    {"Singapore", "Singapore", "Asia", "(not set)", "Southeast Asia", "(not set)", "en-sg", 8, 0},
};

const shop_device shop_devices[SHOP_DEVICES] = {
    {"mobile", "Apple", "iPhone", "iOS", "iOS 19.2", "Safari", "19.2"},
    {"desktop", "Google", "Chrome", "Windows", "Windows 11", "Chrome", "145.0.7632.76"},
    {"mobile", "Samsung", "SM-S931B", "Android", "Android 16", "Chrome", "145.0.7632.45"},
    {"desktop", "Apple", "Safari", "Macintosh", "Macintosh Intel 10.15", "Safari", "19.1"},
    {"tablet", "Apple", "iPad", "iOS", "iOS 18.7", "Safari", "18.7"},
    {"desktop", "\\u003cOther\\u003e", NULL, "Linux", "Linux", "Firefox", "147.0"},
};

const shop_ware *shop_ware_of(unsigned product) {
    return &wares[product % SHOP_WARES];
}

/* Lists overlap, so that a product can be clicked in several. */
unsigned shop_product_at(unsigned list, unsigned position) {
    return (list * 35 + position * (2 * list + 7)) % SHOP_PRODUCTS;
}

int64_t shop_usd_price(unsigned product) {
    return shop_ware_of(product)->cents + 100 * (product / SHOP_WARES % 4);
}

char *shop_append_product_name(char *end, unsigned product) {
    return shop_append(shop_append(shop_append(end, styles[product / SHOP_WARES]), " "), shop_ware_of(product)->name);
}

static const struct {
    const char *path, *title;
} pages[] = {
    [SHOP_HOME] = {"/", "Fernhill"},
    [SHOP_LIST_PAGE] = {"/c/", "Browse "},
    [SHOP_PRODUCT_PAGE] = {"/p/", ""},
    [SHOP_ACCOUNT] = {"/account", "Your account"},
    [SHOP_CHECKOUT] = {"/checkout", "Checkout"},
    [SHOP_THANKS] = {"/checkout/thanks", "Thank you – Fernhill"},
};

const char *shop_host_of(shop_page page) {
    return page.kind == SHOP_ACCOUNT ? SHOP_ACCOUNT_HOST : SHOP_HOST;
}

char *shop_append_url(char *end, shop_page page) {
    end = shop_append(shop_append(shop_append(end, "https://"), shop_host_of(page)), pages[page.kind].path);
    if (page.kind == SHOP_LIST_PAGE) return shop_append(end, shop_lists[page.subject].slug);
    if (page.kind != SHOP_PRODUCT_PAGE) return end;
    return shop_append_number(shop_append(shop_append(end, shop_ware_of(page.subject)->slug), "-"), page.subject);
}

char *shop_append_title(char *end, shop_page page) {
    end = shop_append(end, pages[page.kind].title);
    if (page.kind == SHOP_LIST_PAGE) return shop_append(end, shop_lists[page.subject].slug);
    return page.kind == SHOP_PRODUCT_PAGE ? shop_append_product_name(end, page.subject) : end;
}
