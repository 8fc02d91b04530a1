/* A brand's saved pipelines: writing the next, and which to keep. */
#ifndef GA4_JOB_UPDATE_CHECKPOINTS_H
#define GA4_JOB_UPDATE_CHECKPOINTS_H

#include "job/update/plan.h"

bool needs_new_checkpoint(const Plan *plan);

/* As a draft. The pipeline goes on, for the dates from `first_date` on. */
ga4_status save_checkpoint(const KeptFolder *folder, const Plan *plan, int32_t first_date);
void discard_checkpoint(const KeptFolder *folder, const Plan *plan);

/* Enters the new checkpoint, if there is one, and drops those that are outdated or no longer worth their room. */
ga4_status record_checkpoints(const KeptFolder *folder, const Plan *plan);

#endif
