#include "rules/active_users.h"

/* Sessions are ordered by their start and counted by their date, so the search goes on a little past the period. */
enum { SLACK_DAYS = 2, MOST_SESSIONS_BACK = 4096 };

FirstSession first_session_of(const SessionSummary *summary) {
    FirstSession first = {true, true, true};
    int32_t date = summary->day.date;
    if (date == NO_DATE) return first;
    int32_t week = monday_of(date), month = first_of_month(date);
    const Timeline *history = &summary->session->user->history;
    uint32_t end = history->list.count;
    for (uint32_t position = end; position > history->first && end - position < MOST_SESSIONS_BACK && first.of_day;) {
        const Session *earlier = timeline_at(history, --position);
        int32_t sought_from = LESSER(first.of_week ? week : date, first.of_month ? month : date);
        if (date_of(session_start(earlier)) + SLACK_DAYS < sought_from) break;
        int32_t other = recall_counted_date(summary->users, earlier);
        if (other < FIRST_DATE || other > LAST_DATE) continue;
        first.of_day &= other != date;
        first.of_week &= monday_of(other) != week;
        first.of_month &= first_of_month(other) != month;
    }
    return first;
}
