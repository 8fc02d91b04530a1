/* Releases what has waited for a session to close: its own rows, and those that look back over a user's sessions. */
#ifndef GA4_ENGINE_SCHEDULE_SESSION_STEPS_H
#define GA4_ENGINE_SCHEDULE_SESSION_STEPS_H

#include "users/user.h"

/* Event order, for `list_sort`. */
int compare_hits(const void *a, const void *b);

void release_session(Users *users, User *user, Session *session);

/* The rows of a hit that has no session, or whose session, `closed`, has left already. */
void release_lone_hit(Users *users, const PendingHit *pending, const Session *closed);

/* Conversions, refunds and purchases without a session wait until all sessions that started before them have left. The
 * first of these queues a copy of the hit, if a chosen table needs it. */
void queue_outcome(Users *users, User *user, const PendingHit *pending);
void release_outcomes(Users *users, User *user);

#endif
