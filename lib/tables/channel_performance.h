/* `channel_performance`, by last non-direct source as in GA4's interface, and `landing_pages`. */
#ifndef GA4_TABLES_CHANNEL_PERFORMANCE_H
#define GA4_TABLES_CHANNEL_PERFORMANCE_H

#include "rules/session_summary.h"
#include "users/history.h"

void count_session_performance(Output *out, const SessionSummary *summary, const SessionSource *visit);

/* `visit` and `credited` are NULL for a purchase without a session. */
void count_transaction_performance(Output *out, Day day, const Values *fields, const SessionSource *visit);
void count_refund_performance(Output *out, Day day, const TrafficSource *credited, Text currency, double amount);

/* The brand's configured spend of the dates after `after` and up to `through`. */
void count_spend(Output *out, int brand, int32_t after, int32_t through);

void add_performance_row(Output *out, const Total *total);
void add_landing_page_row(Output *out, const Total *total);

#endif
