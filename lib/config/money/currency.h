/* Currencies: how they are written, and converting amounts to `currency.report`. */
#ifndef GA4_CONFIG_MONEY_CURRENCY_H
#define GA4_CONFIG_MONEY_CURRENCY_H

#include "config/settings.h"

/* The currency is null if none was named. */
typedef struct {
    Text currency;
    double amount;
} Money;

/* Converts at the date's rate, or else the latest of the week before. Without a `currency.report`, and where the
 * currency is missing or no code, the money stays as it is. GA4_BAD_CONFIG without a rate. */
ga4_status to_report_currency(const Settings *settings, int32_t date, Money *money, Error *error);

/* Of the rates that the date takes; 0 without any. */
uint64_t rates_digest(const Settings *settings, int32_t date);

/* A NUL-terminated copy with A to Z in capitals. Null for null, and on failure. */
Text keep_in_capitals(Arena *arena, Text text);

/* Whether it is three capital letters. */
bool is_currency_code(Text text);

/* Whether ISO 4217 lists it today. */
bool is_known_currency(Text code);

/* The code that a sign or a code stands for; null if it is unknown. Where several currencies share the sign, `declared`
 * is taken if it is one of them. */
Text currency_of_sign(Text sign, Text declared);

#endif
