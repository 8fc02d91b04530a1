#include "shop_customer.h"

#include "shop_arrivals.h"
#include "shop_catalog.h"
#include "shop_random.h"

static shop_customer new_device(uint64_t *random, uint16_t traits, uint8_t place) {
    shop_customer customer = {.id = shop_random(random), .traits = traits, .place = place};
    customer.device = (uint8_t)shop_popular(random, SHOP_DEVICES);
    if (traits & SHOP_APP) customer.device = shop_chance(random, 50) ? SHOP_IPHONE : SHOP_ANDROID_PHONE;
    customer.cart.currency = (uint8_t)shop_places[place].currency;
    return customer;
}

shop_customer shop_new_customer(uint64_t *random, int64_t opening) {
    uint32_t sort = shop_below(random, 100);
    uint16_t traits = sort < 6 ? SHOP_COOKIELESS : sort < 16 ? SHOP_APP : sort < 19 ? SHOP_BOT : 0;
    if (shop_chance(random, 2)) traits |= SHOP_INTERNAL;
    bool is_in_data_centre = (traits & SHOP_BOT) && shop_chance(random, 60);
    uint8_t place = (uint8_t)(is_in_data_centre ? SHOP_PLACES - 1 : shop_popular(random, SHOP_PLACES));
    shop_customer customer = new_device(random, traits, place);
    if (shop_chance(random, 10)) {
        customer.visits = (uint16_t)(1 + shop_popular(random, 9));
        customer.first_touch = opening - (1 + shop_below(random, 60 * 86400)) * SHOP_SECOND;
        customer.first_arrival = customer.last_arrival = shop_pick_arrival(random, traits & SHOP_APP);
    }
    return customer;
}

shop_customer shop_second_device(uint64_t *random, const shop_customer *owner) {
    shop_customer customer = new_device(random, shop_chance(random, 30) ? SHOP_APP : 0, owner->place);
    customer.account = owner->account;
    customer.last_arrival = owner->last_arrival;
    customer.last_order = owner->last_order;
    customer.last_bought = owner->last_bought;
    return customer;
}
