/* For daily updates: a bulk run that can be saved and taken up again with more days.
 *
 * Moving the horizon does the work of all that lies before a date, and freezes each user with what is left. No row
 * dated from the horizon on has left by then, so the run that goes on gives those dates whole. Unlike a stream it is
 * a sweep on all threads, and users who have nothing to do are not thawed. Errors are those of `ga4_flush`. */
#ifndef GA4_ENGINE_CALLS_UPDATING_H
#define GA4_ENGINE_CALLS_UPDATING_H

#include "engine/schedule/horizon.h"

#include <ga4/pipeline.h>

ga4_status pipeline_measure_reach(ga4_pipeline *pipeline, Reach *reach);

/* `before` is where the horizon was, here or before the snapshot, or NO_DATE. */
ga4_status pipeline_move_horizon(ga4_pipeline *pipeline, int32_t before, int32_t horizon);

/* `ga4_save` after that. The snapshot leaves out the sums of dates before the horizon, and the pipeline forgets those
 * before `first_date`. */
ga4_status pipeline_save_at_horizon(ga4_pipeline *pipeline, int32_t horizon, int32_t first_date, ga4_text bookmark,
                                    ga4_write_fn write, void *context);

/* `ga4_finish`, but the rows of dates before `first_date` are incomplete, except in whole-history tables. */
ga4_status pipeline_finish_from(ga4_pipeline *pipeline, int32_t horizon, int32_t first_date);

#endif
