/* The derived tables of an update: from a checkpoint, through the days after it, to the next checkpoint and the end.
 *
 * A checkpoint holds the final days' events, but has given no row within SESSION_REACH_DAYS of its last day. So every
 * row that a later export can change is computed anew from it, whole dates at a time, and earlier dates are left alone.
 */
#ifndef GA4_JOB_UPDATE_UPDATE_DERIVED_H
#define GA4_JOB_UPDATE_UPDATE_DERIVED_H

#include "job/update/partitions.h"
#include "job/update/plan.h"

ga4_status update_derived(Partitions *partitions, Plan *plan);

#endif
