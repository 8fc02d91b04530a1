/* The touches of a user's events without a session, kept for the sessions that start right after them. */
#ifndef GA4_USERS_LENT_TOUCHES_H
#define GA4_USERS_LENT_TOUCHES_H

#include "users/user.h"

/* `reach` is how long after the event a session can start, and the same in every call. */
void keep_touch(Users *users, User *user, const PendingHit *event, int64_t reach);

/* The latest within reach before the session's start, and the flags of its event. False if there is none. */
bool find_kept_touch(Users *users, const Session *session, int64_t reach, Touch *touch, HitFlags *flags);

#endif
