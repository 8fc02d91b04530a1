/* Conversions and refunds look back over a user's sessions, so they wait until all that started before them have left.
 */
#ifndef GA4_USERS_OUTCOMES_H
#define GA4_USERS_OUTCOMES_H

#include "users/user.h"

/* Queues a copy of the hit, if it is an outcome that a chosen table needs. */
void queue_outcome(Users *users, User *user, const PendingHit *pending);
void append_outcome(User *user, PendingHit *pending);

void release_outcomes(Users *users, User *user);

#endif
