/* Which partitions a pass over the derived tables makes, and into which each row goes. */
#ifndef GA4_JOB_UPDATE_COVERAGE_H
#define GA4_JOB_UPDATE_COVERAGE_H

#include "job/update/plan.h"

typedef struct {
    const Plan *plan;
    int32_t first_date;          /* rows dated earlier are dropped, but for those of missed days */
    int32_t floors[TABLE_COUNT]; /* partitions before these have other rules, and stay if no new export reaches them */
    int32_t first_unread;        /* the date of the earliest such export */
    int32_t date_for_undated;
} Coverage;

Coverage coverage_of(const Plan *plan);

/* For a Placement, whose context is a Coverage. */
int32_t place_in_coverage(const void *context, TableId table, int32_t date);

/* Whether that partition would be made of events that were read under two sets of rules. */
bool mixes_rules(const Coverage *coverage, TableId table, int32_t date);

/* The earliest date that it wants any row of. */
int32_t first_covered_date(const Coverage *coverage);

/* Once all rows have come: opens the partitions that got none, so that they are removed, and gives back to the
 * partitions of undated rows those of the days that were not read. */
ga4_status complete_coverage(const Coverage *coverage, Partitions *partitions);

#endif
