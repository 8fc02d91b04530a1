/* The derived tables of an update: from a checkpoint, through the days after it, to the next checkpoint and the end.
 *
 * A checkpoint holds the final days' events, but has given no row within SESSION_REACH_DAYS of its last day. So every
 * row that a later export can change is computed anew from it, whole dates at a time, and earlier dates are left alone.
 */
#ifndef GA4_JOB_UPDATE_UPDATE_DERIVED_H
#define GA4_JOB_UPDATE_UPDATE_DERIVED_H

#include "job/update/plan.h"

/* What the pass found, for the brand's record. */
typedef struct {
    int32_t reach;
    int32_t stray_date;              /* of an event from before the dates that could be computed, or NO_DATE */
    int32_t first_mixed, last_mixed; /* the dates that were redone across a change of rules */
} PassResult;

ga4_status update_derived(Partitions *partitions, Plan *plan, PassResult *result);

/* A day that came after the start had passed it. */
static inline bool is_missed_day(const Plan *plan, const ExportDay *day) {
    return day->is_unread && day->record.date < plan->start.first_fresh;
}

#endif
