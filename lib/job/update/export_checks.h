/* The rows of `checks` about days without an export. */
#ifndef GA4_JOB_UPDATE_EXPORT_CHECKS_H
#define GA4_JOB_UPDATE_EXPORT_CHECKS_H

#include "job/update/plan.h"

/* The first date that lacks its export although it is overdue, with no export after it; NO_DATE if there is none. */
int32_t stopped_since(const Plan *plan);

ga4_status add_export_checks(const Plan *plan, Partitions *partitions);

#endif
