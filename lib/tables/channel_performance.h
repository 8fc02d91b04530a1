/* `channel_performance`, by last non-direct source as in GA4's interface. */
#ifndef GA4_TABLES_CHANNEL_PERFORMANCE_H
#define GA4_TABLES_CHANNEL_PERFORMANCE_H

#include "hits/touch.h"
#include "rows/output.h"

/* A row of the day's spend for the touch's campaign; NULL if there is none. */
const SpendRow *spend_met_by(Output *out, Day day, const Touch *touch);

/* The brand's configured spend of the dates after `after` and up to `through`. */
void count_spend(Output *out, int brand, int32_t after, int32_t through);

/* Counts published rows again, without their spend, so that other spend can meet them. */
void count_finished_rows(Output *out, int brand, const Batch *rows);

#endif
