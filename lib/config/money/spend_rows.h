/* Finding rows among a configuration's spend. */
#ifndef GA4_CONFIG_MONEY_SPEND_ROWS_H
#define GA4_CONFIG_MONEY_SPEND_ROWS_H

#include "config/settings.h"

/* Orders by brand, date, source and medium. */
int compare_spend_sources(const SpendRow *a, const SpendRow *b);

/* Puts rows in the order that `Settings` holds them in. False when memory runs out. */
bool sort_spend(const Memory *memory, SpendRow *rows, size_t count);

/* The position of the brand's first row after that date; past its last row if there is none. */
size_t spend_after(const Settings *settings, int brand, int32_t date);

/* A row for the brand, date, source and medium of `visit`: one whose id is its campaign id, else one whose name is its
 * campaign, else one whose id is. NULL if there is none. */
const SpendRow *find_spend(const Settings *settings, const SpendRow *visit);

#endif
