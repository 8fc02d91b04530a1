/* Under which rules each table's partitions were made. */
#ifndef GA4_JOB_UPDATE_RULE_HISTORY_H
#define GA4_JOB_UPDATE_RULE_HISTORY_H

#include "job/folder/partitions.h"

/* The date from which the table has today's rules and release, or NEVER_DATE. The settings are narrowed. */
int32_t rules_hold_from(const Settings *settings, const BrandRecord *brand, TableId table);

/* Whether the table was made for that date at all. */
bool has_rules_on(const BrandRecord *brand, TableId table, int32_t date);

/* Enters that the dates from `first` and before `end` now have today's rules. */
ga4_status record_rules(const PartitionFolder *folder, TableId table, int32_t first, int32_t end);

#endif
