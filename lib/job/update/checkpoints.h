/* A brand's saved pipelines: reading one, writing the next, and which to keep. */
#ifndef GA4_JOB_UPDATE_CHECKPOINTS_H
#define GA4_JOB_UPDATE_CHECKPOINTS_H

#include "job/out_folder.h"
#include "job/update/plan.h"

/* Into the job's pipeline. One that is missing or damaged gives a notice. */
ga4_status restore_checkpoint(Job *job, const Plan *plan, bool *is_sound);

/* As a draft. The pipeline goes on, for the dates from `first_date` on. */
ga4_status save_checkpoint(const OutFolder *out, const Plan *plan, int64_t run, int32_t first_date);
void discard_checkpoint(const OutFolder *out, const Plan *plan, int64_t run);

/* Enters the new checkpoint, if there is one, and drops those that are outdated or no longer worth their room. */
ga4_status record_checkpoints(Job *job, const Plan *plan, int64_t run);

static inline bool needs_new_checkpoint(const Plan *plan) {
    return !plan->start.checkpoint || plan->start.checkpoint->next_day != plan->next_day;
}

#endif
