/* A refund waits among the shared orders until every transaction before it is there, whoever sent it. */
#ifndef GA4_ENGINE_SCHEDULE_REFUND_STEPS_H
#define GA4_ENGINE_SCHEDULE_REFUND_STEPS_H

#include "engine/deliver/row_buffer.h"
#include "users/user.h"

/* Once its user's earlier sessions have left. A stream reports it at once if no other user has a say. */
void release_refund(Users *users, User *user, const PendingHit *refund);

enum { EVERY_BRAND = -1 };

/* Reports the refunds before `time`, and forgets the transactions that no later one can match. */
ga4_status match_refunds(Results *results, int brand, int64_t time);

#endif
