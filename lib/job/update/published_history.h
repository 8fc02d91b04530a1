/* The whole-history tables of an update whose start does not reach back to the first day: the folder's own `sessions`
 * and `transactions` stand in for the exports that are gone. */
#ifndef GA4_JOB_UPDATE_PUBLISHED_HISTORY_H
#define GA4_JOB_UPDATE_PUBLISHED_HISTORY_H

#include "job/folder/partitions.h"

static inline bool holds_history(TableSet tables) {
    return tables & TABLE_BIT(TABLE_SESSIONS) && tables & TABLE_BIT(TABLE_TRANSACTIONS);
}

/* Gives the job's pipeline the history of the dates before `horizon`, in place of its own. */
ga4_status recall_published_history(const PartitionFolder *folder, int32_t horizon);

#endif
