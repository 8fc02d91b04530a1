/* Users that add up: a device counts in its first session of the day, of the ISO week and of the month. */
#ifndef GA4_RULES_ACTIVE_USERS_H
#define GA4_RULES_ACTIVE_USERS_H

#include "rules/sessions.h"

typedef struct {
    bool of_day, of_week, of_month;
} FirstSession;

/* Among the sessions that pass the gate. */
FirstSession first_session_of(const SessionSummary *summary);

#endif
