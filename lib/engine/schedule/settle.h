/* For daily updates: a bulk run that can be saved and taken up again with more days.
 *
 * Settling does the work of all that lies before a date, the horizon, and freezes each user with what is left. No row
 * dated from the horizon on has left by then, so the run that goes on gives those dates whole. Unlike a stream it is
 * a sweep on all threads, and users who have nothing to do are not thawed. Errors are those of `ga4_flush`. */
#ifndef GA4_ENGINE_SCHEDULE_SETTLE_H
#define GA4_ENGINE_SCHEDULE_SETTLE_H

#include "base/error.h"

#include <ga4/pipeline.h>

/* What the events pushed since the last settling can change. Each is INT32_MAX if there are none. */
typedef struct {
    int32_t first_event_date; /* their own */
    int32_t first_row_date;   /* that of the sessions which they join, too */
} Reach;

ga4_status settle_measure(ga4_pipeline *pipeline, Reach *reach);

/* `settled` is the horizon of the last settling, here or before the snapshot, or NO_DATE. */
ga4_status settle(ga4_pipeline *pipeline, int32_t settled, int32_t horizon);

/* `ga4_save` after settling. The snapshot leaves out the sums of dates before the horizon, and the pipeline forgets
 * those before `first_date`. */
ga4_status settle_save(ga4_pipeline *pipeline, int32_t horizon, int32_t first_date, ga4_text bookmark,
                       ga4_write_fn write, void *context);

/* `ga4_finish`, but the rows of dates before `first_date` are incomplete. */
ga4_status settle_finish(ga4_pipeline *pipeline, int32_t settled, int32_t first_date);

#endif
