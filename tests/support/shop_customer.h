/* A device, and what its owner brings from one visit to the next. */
#ifndef SHOP_CUSTOMER_H
#define SHOP_CUSTOMER_H

#include "shop_hit.h"

typedef struct {
    uint64_t id;
    int64_t first_touch, last_seen;
    uint32_t account;    /* 0 if none */
    uint32_t last_order; /* 0 if none, or if it was refunded */
    shop_basket cart, last_bought;
    uint16_t visits, traits;
    uint8_t first_arrival, last_arrival, place, device;
} shop_customer;

/* Some were here before the export began, which only GA4 remembers. */
shop_customer shop_new_customer(uint64_t *random, int64_t opening);

/* Another device of one who has an account. */
shop_customer shop_second_device(uint64_t *random, const shop_customer *owner);

#endif
