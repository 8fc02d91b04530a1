/* The words of Google Ads, Meta and Microsoft Ads downloads, in each language that is known. */
#ifndef GA4_CONFIG_MONEY_SPEND_WORDS_H
#define GA4_CONFIG_MONEY_SPEND_WORDS_H

#include "base/arena.h"

/* The first four can also be given once for a whole file. */
typedef enum {
    SPEND_BRAND,
    SPEND_SOURCE,
    SPEND_MEDIUM,
    SPEND_CURRENCY,
    SPEND_DATE,
    SPEND_CAMPAIGN,
    SPEND_CAMPAIGN_ID,
    SPEND_COST,
    SPEND_CLICKS,
    SPEND_IMPRESSIONS,
    SPEND_LAST_DAY,
    SPEND_FIELD_COUNT
} SpendField;
#define SPEND_FIELD_KEYS "brand, source, medium, currency, date, campaign, campaign_id, cost, clicks, impressions"

/* In every language, as CsvField takes them. Check the arena afterwards. */
const char *spend_headers(SpendField field, Arena *arena);

/* Whether a header is Meta's for the cost, or for the first day of a period. */
bool is_metas_cost(Text header);
bool is_first_day(Text header);

/* Whether a cell is "Total" or the like, or only starts so. */
bool is_word_for_total(Text cell);
bool starts_like_total(Text cell);

#endif
