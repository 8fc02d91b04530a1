/* Spend in an update. It is a join on finished rows, so a change needs no export; and cost that was published stays
 * when the files no longer reach back to its date. */
#ifndef GA4_JOB_UPDATE_SPEND_CHANGES_H
#define GA4_JOB_UPDATE_SPEND_CHANGES_H

#include "job/update/plan.h"

/* The brand's rows of the job's settings become the plan's. */
ga4_status take_spend(Job *job, int brand, Plan *plan);

/* Lists `spend`, and marks what differs from the manifest. No date before `earliest` can be computed again. */
ga4_status compare_spend(Job *job, int32_t earliest, Plan *plan);

/* Gives the plan's settings the spend of the dates that `wants` picks: the files', and what only the published rows
 * still hold. */
typedef bool (*DateFilter)(const void *context, const SpendRecord *spend);
ga4_status choose_spend(const PartitionFolder *folder, Plan *plan, DateFilter wants, const void *context);

/* A round for the dates whose spend has changed and that were not computed anew. */
ga4_status rejoin_spend(Partitions *partitions, Plan *plan);

#endif
