/* `conversion_touches`: each conversion shared among the sessions that led to it, under six models. */
#ifndef GA4_TABLES_CONVERSION_TOUCHES_H
#define GA4_TABLES_CONVERSION_TOUCHES_H

#include "users/user.h"

void report_conversion(Users *users, User *user, const PendingHit *conversion);

#endif
