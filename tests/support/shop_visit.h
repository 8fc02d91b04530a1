/* What a customer does in one visit, and what is sent about it afterwards. */
#ifndef SHOP_VISIT_H
#define SHOP_VISIT_H

#include "shop_customer.h"

enum { SHOP_MAX_VISIT_HITS = 160 };

/* Fills `hits` and returns their number, which is at least 1. The first is at `start` and none is before it; a server's
 * or an app store's may be days later. `extras` are those of shop_options. */
unsigned shop_visit(shop_customer *customer, int64_t start, unsigned extras, uint64_t *random,
                    shop_hit hits[SHOP_MAX_VISIT_HITS]);

/* A single page view. */
shop_hit shop_glance(int64_t start, uint64_t *random);

#endif
