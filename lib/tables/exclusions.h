/* `exclusions`: what the derived tables leave out, and why. */
#ifndef GA4_TABLES_EXCLUSIONS_H
#define GA4_TABLES_EXCLUSIONS_H

#include "tables/model.h"

void report_excluded_session(Output *out, const SessionSummary *summary);
void report_excluded_event(Output *out, const PendingHit *pending, Exclusion exclusion);
void report_repeated_purchase(Output *out, const PendingHit *pending);

#endif
