/* `currency.rates`, compiled. */
#ifndef GA4_CONFIG_MONEY_RATES_H
#define GA4_CONFIG_MONEY_RATES_H

#include "config/money/currency.h"

typedef struct {
    int32_t date;
    size_t line;
    double *per_base; /* for each currency, how much of it one of the base buys; 0 if unknown */
} RatesOfDay;

struct Rates {
    const char *path;
    Text base;
    TextList currencies;
    LIST_OF(RatesOfDay) days; /* oldest first */
};

/* The currency's position, or -1. */
int rates_column(const Rates *rates, Text currency);

#endif
