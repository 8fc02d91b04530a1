/* Writes a hit as a row of the export. Fields come in the order of BigQuery's schema. */
#ifndef SHOP_ROW_H
#define SHOP_ROW_H

#include "shop_hit.h"
#include "shop_json.h"

void shop_write_row(shop_json *json, const shop_hit *hit, int date);

/* The parts of a row. */
void shop_write_event_params(shop_json *json, const shop_hit *hit);
void shop_write_ecommerce(shop_json *json, const shop_hit *hit);
void shop_write_items(shop_json *json, const shop_hit *hit);
void shop_write_first_source(shop_json *json, const shop_hit *hit);
void shop_write_collected_source(shop_json *json, const shop_hit *hit);
void shop_write_session_source(shop_json *json, const shop_hit *hit);

/* What is wrong with how an order is sent. Every copy of it has the same flaw. */
typedef enum { SHOP_FLAWLESS, SHOP_LOWER_CASE_CURRENCY, SHOP_NO_CURRENCY, SHOP_NO_DOLLARS, SHOP_NO_REVENUE } shop_flaw;
shop_flaw shop_flaw_of(const shop_hit *hit);

/* The event's value in US cents, or SHOP_NO_NUMBER. */
int64_t shop_dollars(const shop_hit *hit);

/* The worth of the hit's items, in hundredths of a currency; the US dollar is currency 0. */
int64_t shop_value(const shop_hit *hit, unsigned currency);

/* These append to `end` and return the new end. */
char *shop_append_click_id(char *end, const shop_hit *hit);
char *shop_append_order_id(char *end, const shop_hit *hit); /* with no order, what a broken tag sends */

#endif
