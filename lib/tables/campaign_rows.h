/* The rows of `channel_performance` for one date and campaign, among which its spend is shared. */
#ifndef GA4_TABLES_CAMPAIGN_ROWS_H
#define GA4_TABLES_CAMPAIGN_ROWS_H

#include "tables/revenue_sums.h"

/* Snapshots hold these numbers. */
enum {
    CAMPAIGN_SESSIONS,
    CAMPAIGN_ENGAGED_SESSIONS,
    CAMPAIGN_TRANSACTIONS,
    CAMPAIGN_REVENUE,
    CAMPAIGN_REVENUE_USD,
    CAMPAIGN_REFUNDED,
    CAMPAIGN_SPEND_ROWS,
    CAMPAIGN_COST,
    CAMPAIGN_CLICKS,
    CAMPAIGN_IMPRESSIONS,
    CAMPAIGN_TRANSACTIONS_WITH_USD,
    CAMPAIGN_SUMS
};
#define CAMPAIGN_SALES \
    ((RevenueSums){CAMPAIGN_TRANSACTIONS, CAMPAIGN_REVENUE, CAMPAIGN_REVENUE_USD, CAMPAIGN_TRANSACTIONS_WITH_USD})

/* Source, medium, campaign and channel; then the custom channel and the marketing group, where there are any. */
enum { CAMPAIGN_DIMENSIONS = 4, LABELLED_DIMENSIONS = 6 };

/* Takes all of the campaign's totals. */
void add_campaign_rows(Output *out, Total *first, TotalGroup *rest);

#endif
