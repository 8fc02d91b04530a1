/* The checks that a job counts as failed, and the line that names them. */
#ifndef GA4_JOB_FAILED_CHECKS_H
#define GA4_JOB_FAILED_CHECKS_H

#include "config/settings.h"

typedef struct {
    struct {
        int64_t count;
        int32_t date; /* the latest */
        char brand[72];
    } of[CHECK_NAME_COUNT];
    char line[CHECK_NAME_COUNT * 160];
} FailedChecks;

_Static_assert(CHECK_NAME_COUNT <= 32, "a partition has a bit for each check");

/* CHECK_NAME_COUNT if there is none of that name. */
CheckName check_by_name(Text name);

/* Of a row of `checks`; CHECK_NAME_COUNT unless it has failed. */
CheckName failed_check_in(const ga4_row *row);

void failed_checks_add(FailedChecks *failed, CheckName check, Text brand, int32_t date);
int64_t failed_checks_count(const FailedChecks *failed);

/* Writes `line`. */
void failed_checks_describe(FailedChecks *failed);

#endif
