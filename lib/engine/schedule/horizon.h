/* The sweeps behind calls/updating.h, which says what they are for. The input must have been flushed. */
#ifndef GA4_ENGINE_SCHEDULE_HORIZON_H
#define GA4_ENGINE_SCHEDULE_HORIZON_H

#include "engine/schedule/schedule.h"

/* What the events pushed since the horizon last moved can change. Each is INT32_MAX if there are none. */
typedef struct {
    int32_t first_event_date; /* their own */
    int32_t first_row_date;   /* that of the sessions which they join and the purchases which they make repeats, too */
} Reach;

ga4_status horizon_measure(Schedule *schedule, Reach *reach);
ga4_status horizon_advance(Schedule *schedule, int32_t before, int32_t horizon);
ga4_status horizon_finish(Schedule *schedule, int32_t horizon, int32_t first_date);

/* Leaves the results the sums from `horizon` on, and puts those from `first_date` on aside. Both get those without a
 * date. */
ga4_status horizon_divide_sums(Results *results, int32_t horizon, int32_t first_date, Store *aside);

#endif
