/* What a session's events add up to. */
#ifndef GA4_RULES_SESSION_SUMMARY_H
#define GA4_RULES_SESSION_SUMMARY_H

#include "hits/touch.h"
#include "users/user.h"

/* Money is never added across currencies; a missing currency is not a different one. */
typedef struct {
    int64_t transactions;
    Sum amount, amount_usd;
    Text currency;
    bool is_mixed;
} Revenue;

typedef struct {
    Day day;
    bool has_times;
    int64_t started_at, ended_at;
    int64_t events, page_views, screen_views, key_events;
    Sum engagement_msec;
    bool is_engaged, has_session_start;
    Revenue revenue;
    Touch first_touch, start_touch;
    Text exit_page, user_id;
    Values first; /* the first filled of the fields that describe a session; related ones come from one event */
} SessionSummary;

/* `hits` are in event order. The texts lie in them. */
void summarise_session(const Output *out, const List *hits, SessionSummary *summary);

void revenue_add(Revenue *revenue, const PendingHit *purchase);

/* Sets a row's currency and, in the next column, its revenue. */
void set_revenue(Row row, int currency_column, const Revenue *revenue);

static inline Touch touch_in(const Values *fields) {
    return (Touch){get_text(fields, HIT_SOURCE), get_text(fields, HIT_MEDIUM), get_text(fields, HIT_CAMPAIGN),
                   get_text(fields, HIT_CONTENT), get_text(fields, HIT_TERM)};
}

#endif
