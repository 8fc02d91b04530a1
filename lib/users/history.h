/* A user's sessions: finding them by id, and what is remembered of them once their rows have left. */
#ifndef GA4_USERS_HISTORY_H
#define GA4_USERS_HISTORY_H

#include "users/user.h"

/* What a session, or a transaction without one, happened on. */
typedef struct {
    Text platform, device_category, country;
} Device;

static inline Device device_in(const Values *fields) {
    return (Device){get_text(fields, HIT_PLATFORM), get_text(fields, HIT_DEVICE_CATEGORY),
                    get_text(fields, HIT_COUNTRY)};
}

/* What other rows say of their session. */
typedef struct {
    Text key;
    int32_t date;
    TrafficSource own, last_non_direct;
    Exclusion exclusion;
    Labels labels; /* of a remembered session, only the custom channel and the marketing group */
    Device device;
} SessionSource;

/* Open or remembered; NULL if neither. */
Session *find_session(Users *users, User *user, int64_t id);
Session *open_session(Users *users, User *user, int64_t id, int64_t time);

/* Takes an open session, whose hits have been freed, into the history. */
void remember_session(Users *users, User *user, Session *session, const SessionSource *source);
/* The same with the memory of it as it was packed. */
void remember_packed_session(Users *users, User *user, Session *session, Text memory);

/* For a packed memory that may be written to. False if it is damaged. */
bool session_memory_renumber(Text memory, Excerpt *excerpt);

/* Gives what was remembered, which `recall_source` completes. Its texts last until the session is forgotten or the
 * scratch arena is emptied. */
void recall_session(Users *users, const Session *session, SessionSource *source);

/* Its date, or NO_DATE if the gate excluded it. */
int32_t recall_counted_date(const Users *users, const Session *session);

void forget_sessions_before(Users *users, User *user, int64_t time);

/* How long sessions and orders are remembered: the lookback, counted from the start of a session still open. */
int64_t history_span(const Output *out);

static inline Session *timeline_at(const Timeline *timeline, uint32_t position) {
    return timeline->list.items[position];
}

/* The position after the last session that started at or before `time`. */
uint32_t timeline_after(const Timeline *timeline, int64_t time);

/* That session itself; NULL if there is none. */
static inline const Session *latest_session(const Timeline *timeline, int64_t time) {
    uint32_t end = timeline_after(timeline, time);
    return end > timeline->first ? timeline_at(timeline, end - 1) : NULL;
}

#endif
