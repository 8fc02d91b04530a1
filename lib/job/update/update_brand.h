/* Carries out one brand's plan. */
#ifndef GA4_JOB_UPDATE_UPDATE_BRAND_H
#define GA4_JOB_UPDATE_UPDATE_BRAND_H

#include "job/update/plan.h"

/* Writes the drafts and enters them into the brand's record. After bad input or configuration there are no drafts, and
 * the record is as it was. */
ga4_status update_brand(KeptFolder *folder, Plan *plan);

/* The files of a brand that is no longer configured keep their rows, but must have the columns of the others. */
ga4_status update_retired_brand(KeptFolder *folder, BrandRecord *brand);

#endif
