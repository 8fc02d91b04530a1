/* Takes one user through time: applies the rules to each hit and session in turn, and hands the results to the tables.
 */
#ifndef GA4_ENGINE_SCHEDULE_USER_STEPS_H
#define GA4_ENGINE_SCHEDULE_USER_STEPS_H

#include "users/user.h"

/* Takes the session from a hit that came too long after its start. Every earlier hit has been admitted. */
void leave_outlasted_session(Users *users, User *user, PendingHit *pending);

/* Passes the hits before `time`, as `user_advance` does, and closes nothing. */
bool user_pass(Users *users, User *user, int64_t time);

/* Does all that is due up to the watermark. False if the item windows are full; nothing is lost, and it can be called
 * again. */
bool user_advance(Users *users, User *user, int64_t watermark);

#endif
