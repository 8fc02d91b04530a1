/* What every update says of a brand, whether or not it had work. */
#ifndef GA4_JOB_UPDATE_BRAND_REPORT_H
#define GA4_JOB_UPDATE_BRAND_REPORT_H

#include "job/folder/manifest.h"

/* Counts its failed checks for the job, and gives a notice of missing partitions. */
ga4_status report_on_brand(Job *job, const Manifest *manifest, const BrandRecord *brand);

#endif
