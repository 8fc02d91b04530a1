/* Releasing a session: its source, the gate's decision, and the rows of every table that depends on those. */
#ifndef GA4_RULES_SESSIONS_H
#define GA4_RULES_SESSIONS_H

#include "users/user.h"

/* Event order, for `list_sort`. */
int compare_hits(const void *a, const void *b);

void release_session(Users *users, User *user, Session *session);

/* The rows of a hit that has no session, or whose session, `closed`, has left already. */
void report_lone_hit(Users *users, const PendingHit *pending, const Session *closed);

/* Whether the gate removes a hit, once its session, if it has one, has left. */
bool is_excluded(Users *users, User *user, const PendingHit *pending);

#endif
