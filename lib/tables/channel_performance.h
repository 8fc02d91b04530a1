/* `channel_performance`, by last non-direct source as in GA4's interface. */
#ifndef GA4_TABLES_CHANNEL_PERFORMANCE_H
#define GA4_TABLES_CHANNEL_PERFORMANCE_H

#include "rows/output.h"

/* The brand's configured spend of the dates after `after` and up to `through`. */
void count_spend(Output *out, int brand, int32_t after, int32_t through);

#endif
