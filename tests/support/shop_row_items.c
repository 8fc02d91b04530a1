/* A row's ecommerce record and items. */
#include "shop_catalog.h"
#include "shop_random.h"
#include "shop_row.h"

static int64_t convert(int64_t usd_cents, unsigned currency) {
    return usd_cents * shop_currencies[currency].per_100_usd / 100;
}

/* The same from the cart to the refund. */
static int64_t quantity_of(const shop_hit *hit, unsigned product) {
    uint64_t draw = (hit->user + product) % 10;
    return draw < 8 ? 1 : (int64_t)draw - 6;
}

/* Visitors type what they like into the cart's box. */
static int64_t typed_quantity(const shop_hit *hit, unsigned product) {
    static const int64_t absurd[] = {10000, 10001, 99999, 999999999};
    bool is_absurd = hit->kind == SHOP_ADD_TO_CART && hit->salt % 50 == 0;
    return is_absurd ? absurd[(hit->salt >> 8) % SHOP_COUNT(absurd)] : quantity_of(hit, product);
}

shop_flaw shop_flaw_of(const shop_hit *hit) {
    if (hit->kind < SHOP_PURCHASE) return SHOP_FLAWLESS;
    uint64_t draw = (hit->order ? hit->order / 200 : hit->salt >> 16) % 100;
    if (draw < 7) return SHOP_LOWER_CASE_CURRENCY;
    return draw < 10 ? SHOP_NO_CURRENCY : draw < 18 ? SHOP_NO_DOLLARS : draw < 20 ? SHOP_NO_REVENUE : SHOP_FLAWLESS;
}

int64_t shop_dollars(const shop_hit *hit) {
    if (hit->kind == SHOP_AD_IMPRESSION) return (int64_t)(1 + hit->salt % 9);
    bool has_value = hit->kind >= SHOP_ADD_TO_CART || shop_is_store_payment(hit);
    return shop_number_if(has_value && shop_flaw_of(hit) < SHOP_NO_CURRENCY, shop_value(hit, 0));
}

int64_t shop_value(const shop_hit *hit, unsigned currency) {
    if (shop_is_store_payment(hit)) return convert(SHOP_MEMBERSHIP_CENTS, currency);
    int64_t value = 0;
    for (unsigned i = 0; i < hit->basket.count; i++) {
        unsigned product = hit->basket.products[i];
        value += convert(shop_usd_price(product), currency) * quantity_of(hit, product);
    }
    return value;
}

char *shop_append_order_id(char *end, const shop_hit *hit) {
    static const char *const blanks[] = {"undefined", "undefined", "undefined", "(not set)",
                                         "null",      "0",         " NULL ",    " "};
    if (!hit->order) return shop_append(end, blanks[(hit->salt >> 8) % SHOP_COUNT(blanks)]);
    return shop_append_number(shop_append(end, hit->order % 2 ? "T-" : ""), hit->order);
}

void shop_write_ecommerce(shop_json *json, const shop_hit *hit) {
    bool is_purchase = hit->kind == SHOP_PURCHASE, is_refund = hit->kind == SHOP_REFUND;
    /* A few purchases carry their id and revenue in the parameters alone. */
    bool has_revenue = is_purchase && hit->salt % 16 && shop_flaw_of(hit) != SHOP_NO_REVENUE;
    bool has_dollars = shop_flaw_of(hit) < SHOP_NO_CURRENCY;
    unsigned currency = hit->basket.currency;
    int64_t usd = shop_value(hit, 0), local = shop_value(hit, currency), shipping = usd < 5000 ? 495 : 0, quantity = 0;
    for (unsigned i = 0; i < hit->basket.count; i++) quantity += typed_quantity(hit, hit->basket.products[i]);
    char order[24] = "(not set)";
    if (has_revenue || is_refund) shop_append_order_id(order, hit);
    shop_json_open(json, "ecommerce", '{');
    shop_json_integer(json, "total_item_quantity", shop_number_if(hit->kind >= SHOP_ADD_TO_CART, quantity));
    shop_json_cents(json, "purchase_revenue_in_usd", shop_number_if(has_revenue && has_dollars, usd));
    shop_json_cents(json, "purchase_revenue", shop_number_if(has_revenue, local));
    shop_json_cents(json, "refund_value_in_usd", shop_number_if(is_refund && has_dollars, usd));
    shop_json_cents(json, "refund_value", shop_number_if(is_refund, local));
    shop_json_cents(json, "shipping_value_in_usd", shop_number_if(is_purchase && has_dollars, shipping));
    shop_json_cents(json, "shipping_value", shop_number_if(is_purchase, convert(shipping, currency)));
    shop_json_cents(json, "tax_value_in_usd", shop_number_if(is_purchase && has_dollars, usd * 8 / 100));
    shop_json_cents(json, "tax_value", shop_number_if(is_purchase, local * 8 / 100));
    shop_json_integer(json, "unique_items", shop_number_if(hit->basket.count, hit->basket.count));
    shop_json_text(json, "transaction_id", hit->basket.count ? order : NULL);
    shop_json_close(json, '}');
}

static void write_product(shop_json *json, unsigned product) {
    const shop_ware *ware = shop_ware_of(product);
    bool is_detailed = product % 16 == 2;
    /* Some products are tagged with a name alone, and one with neither name nor id. */
    char id[24] = "(not set)", name[64] = "(not set)";
    if (product % 23 != 7) shop_append_number(shop_append(id, "SKU"), 1000 + product);
    if (product != 7) shop_append_product_name(name, product);
    shop_json_text(json, "item_id", id);
    shop_json_text(json, "item_name", name);
    shop_json_text(json, "item_brand", product % 3 ? "Fernhill" : "Nørd");
    shop_json_text(json, "item_variant", product % 16 < 3 ? "M" : NULL);
    shop_json_text(json, "item_category", ware->category);
    shop_json_text(json, "item_category2", ware->subcategory);
    shop_json_text(json, "item_category3", is_detailed ? "Jackets" : NULL);
    shop_json_text(json, "item_category4", is_detailed ? "Waterproof" : NULL);
    shop_json_text(json, "item_category5", is_detailed ? "Unisex" : NULL);
}

static void write_amounts(shop_json *json, const shop_hit *hit, unsigned product) {
    bool is_purchase = hit->kind == SHOP_PURCHASE, is_refund = hit->kind == SHOP_REFUND;
    int64_t usd = shop_usd_price(product), local = convert(usd, hit->basket.currency);
    int64_t quantity = typed_quantity(hit, product);
    bool has_dollars = shop_flaw_of(hit) < SHOP_NO_CURRENCY;
    shop_json_cents(json, "price_in_usd", shop_number_if(has_dollars, usd));
    shop_json_cents(json, "price", local);
    shop_json_integer(json, "quantity", shop_number_if(hit->kind >= SHOP_ADD_TO_CART, quantity));
    shop_json_cents(json, "item_revenue_in_usd", shop_number_if(is_purchase && has_dollars, usd * quantity));
    shop_json_cents(json, "item_revenue", shop_number_if(is_purchase, local * quantity));
    shop_json_cents(json, "item_refund_in_usd", shop_number_if(is_refund && has_dollars, usd * quantity));
    shop_json_cents(json, "item_refund", shop_number_if(is_refund, local * quantity));
    shop_json_text(json, "coupon", is_purchase && hit->user % 5 == 0 ? "WELCOME10" : NULL);
    shop_json_text(json, "affiliation", is_purchase ? "Online store" : NULL);
    shop_json_text(json, "location_id", is_purchase ? "WH-1" : NULL);
}

static void write_placement(shop_json *json, const shop_hit *hit, unsigned position) {
    static const shop_list no_list = {NULL, "(not set)", NULL};
    static const shop_promotion no_promotion = {NULL, NULL, NULL, NULL};
    bool is_listed = hit->list != SHOP_NONE;
    const shop_list *list = is_listed && !(hit->traits & SHOP_LIST_IN_PARAMS) ? &shop_lists[hit->list] : &no_list;
    const shop_promotion *promotion = hit->promotion == SHOP_NONE ? &no_promotion : &shop_promotions[hit->promotion];
    char index[24] = "(not set)";
    if (is_listed) shop_append_number(index, hit->first_position + position + 1);
    shop_json_text(json, "item_list_id", list->id);
    shop_json_text(json, "item_list_name", list->name);
    shop_json_text(json, "item_list_index", index);
    shop_json_text(json, "promotion_id", promotion->id);
    shop_json_text(json, "promotion_name", promotion->name);
    shop_json_text(json, "creative_name", promotion->creative);
    shop_json_text(json, "creative_slot", promotion->slot);
}

static void write_membership(shop_json *json, const shop_hit *hit) {
    shop_json_open(json, NULL, '{');
    shop_json_text(json, "item_id", SHOP_MEMBERSHIP_ID);
    shop_json_text(json, "item_name", "Fernhill Plus");
    shop_json_integer(json, "quantity", 1);
    shop_json_cents(json, "item_revenue_in_usd", shop_value(hit, 0));
    shop_json_cents(json, "item_revenue", shop_value(hit, hit->basket.currency));
    shop_json_entries(json, "item_params", NULL, 0);
    shop_json_close(json, '}');
}

void shop_write_items(shop_json *json, const shop_hit *hit) {
    shop_json_open(json, "items", '[');
    if (shop_is_store_payment(hit) && hit->kind != SHOP_STORE_REFUND) write_membership(json, hit);
    for (unsigned i = 0; i < hit->basket.count; i++) {
        unsigned product = hit->basket.products[i];
        const shop_entry params[] = {
            {"colour", SHOP_STRING, product % 2 ? "moss" : "crème", 0, 0},
            {"stock", SHOP_INT, NULL, product * 7 % 90, 0},
            {"rating", product % 8 == 3 ? SHOP_FLOAT : SHOP_DOUBLE, NULL, 300 + product % 9 * 25, 0},
        };
        shop_json_open(json, NULL, '{');
        write_product(json, product);
        write_amounts(json, hit, product);
        write_placement(json, hit, i);
        shop_json_entries(json, "item_params", params, hit->kind >= SHOP_VIEW_ITEM ? product % 4 : 0);
        shop_json_close(json, '}');
    }
    shop_json_close(json, ']');
}
