/* The rows of `sessions`, `channels` and `session_events`. */
#ifndef GA4_TABLES_SESSIONS_H
#define GA4_TABLES_SESSIONS_H

#include "rules/session_summary.h"
#include "users/history.h"

void add_session_row(Output *out, const Session *session, const SessionSummary *summary, const SessionSource *visit);
void add_channels_row(Output *out, Day day, const SessionSource *visit, const Labels *labels);

/* `visit` is NULL for an event without a session. */
void add_session_event_row(Output *out, const PendingHit *pending, const SessionSource *visit, int64_t number);

#endif
