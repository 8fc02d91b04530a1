/* `exclusions`: what the derived tables leave out, and why. */
#ifndef GA4_TABLES_EXCLUSIONS_H
#define GA4_TABLES_EXCLUSIONS_H

#include "rules/gate.h"
#include "rules/session_summary.h"
#include "users/history.h"

void report_excluded_session(Output *out, const User *user, const SessionSummary *summary, const SessionSource *visit);
void report_excluded_event(Output *out, const PendingHit *pending, Exclusion exclusion);
void report_repeated_purchase(Output *out, const PendingHit *pending, Text transaction_id);

#endif
