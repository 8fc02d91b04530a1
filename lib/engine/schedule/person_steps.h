/* The two sweeps behind the whole-history tables, on the caller's thread once every session has left. */
#ifndef GA4_ENGINE_SCHEDULE_PERSON_STEPS_H
#define GA4_ENGINE_SCHEDULE_PERSON_STEPS_H

#include "engine/deliver/row_buffer.h"

/* Reports the identities, and passes each device's activities on to their persons. */
ga4_status sweep_devices(Results *results);

/* Reports the users, and adds them to the sums of cohorts. */
ga4_status sweep_persons(Results *results);

#endif
