/* Sessions: which events make one, what they add up to, and where it came from. */
#ifndef GA4_RULES_SESSIONS_H
#define GA4_RULES_SESSIONS_H

#include "rules/purchases.h"
#include "users/history.h"

/* ---- Of one event */

/* Its session, and its engagement. */
void read_session_marks(const EventFacts *facts, Hit *hit);
Text event_hostname(const EventFacts *facts);
void read_ga4_answer(const EventFacts *facts, Values *fields);

/* For each event without a session, as it passes. */
void lend_touch(Users *users, User *user, const PendingHit *event);

/* ---- Of a session. The texts lie in its hits, or in scratch memory. */

typedef struct {
    Users *users;
    const Session *session;
    Day day;
    bool has_times;
    int64_t started_at, ended_at;
    int64_t events, page_views, screen_views, key_events;
    Sum engagement_msec, ad_revenue_usd;
    bool is_engaged, is_engaged_by_rule, is_new_user;
    Revenue revenue;
    const PendingHit *session_start; /* the first such event; NULL if there is none */
    Text landing_page, exit_page, landing_screen, landing_referrer;
    Text source_origin, last_non_direct_origin;
    bool has_answer, differs_from_answer; /* in source or medium, by the last non-direct of our own reading */
    SessionSource source;
    Values fields; /* folded as hit_fields.h says */
} SessionSummary;

/* Its hits are in event order, and every earlier session of its user is remembered. */
void summarise_session(Users *users, const Session *session, SessionSummary *summary);

/* Of a session that has left. */
void recall_source(Users *users, const Session *session, SessionSource *source);

#endif
