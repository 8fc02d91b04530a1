/* A user's sessions: finding them by id, and what is remembered of them once their rows have left. */
#ifndef GA4_USERS_HISTORY_H
#define GA4_USERS_HISTORY_H

#include "rules/custom_channels.h"
#include "users/user.h"

/* What other rows say of their session. */
typedef struct {
    Text key;
    TrafficSource own, last_non_direct;
    Text excluded_by, excluded_value; /* the gate's rule and value; null for a session that passed */
} SessionSource;

/* Open or remembered; NULL if neither. */
Session *find_session(Users *users, User *user, int64_t id);
Session *open_session(Users *users, User *user, int64_t id, int64_t time);

/* Takes an open session, whose hits have been freed, into the history. */
void remember_session(Users *users, User *user, Session *session, const SessionSource *visit);
/* The same with the memory of it as it was packed. */
void remember_packed_session(Users *users, User *user, Session *session, Text memory);

/* Its texts last until the session is forgotten or the scratch arena is emptied. */
void recall_session(Users *users, const Session *session, SessionSource *visit);

void forget_sessions_before(Users *users, User *user, int64_t time);

/* How long sessions and orders are remembered: the lookback, counted from the start of a session still open. */
int64_t history_span(const Output *out);

static inline Session *timeline_at(const Timeline *timeline, uint32_t position) {
    return timeline->list.items[position];
}

/* The position after the last session that started at or before `time`. */
uint32_t timeline_after(const Timeline *timeline, int64_t time);

/* Sets a row's source, medium, campaign and channel. */
static inline void set_traffic(Row row, int source_column, const TrafficSource *arrival) {
    set_text(row, source_column, arrival->touch.source);
    set_text(row, source_column + 1, arrival->touch.medium);
    set_text(row, source_column + 2, arrival->touch.campaign);
    set_text(row, source_column + 3, arrival->channel);
}

/* Null for a hit without a session. */
static inline Text hit_session_key(const Hit *hit, Arena *arena) {
    return hit->flags & HAS_SESSION ? session_key(hit->user, hit->session_id, arena) : NO_TEXT;
}

static inline void set_hit_time(Row row, int column, const Hit *hit) {
    if (!(hit->flags & LACKS_TIMESTAMP)) set_int(row, column, hit->time);
}

static inline void set_hit_id(Row row, int column, const Hit *hit) {
    char id[ID_TEXT_MAX];
    set_text(row, column, hit_event_id(hit, id));
}

#endif
