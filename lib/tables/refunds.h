/* `refunds`, each traced to the source of the purchase that it undoes where the same user made that. */
#ifndef GA4_TABLES_REFUNDS_H
#define GA4_TABLES_REFUNDS_H

#include "users/user.h"

void note_refundable(Users *users, User *user, const PendingHit *purchase);
void report_refund(Users *users, User *user, const PendingHit *refund);

#endif
