/* Which of a brand's dates stay provisional, however old they are. */
#ifndef GA4_JOB_FINALITY_H
#define GA4_JOB_FINALITY_H

#include "job/inputs/export_name.h"

/* A brand's exports before its first daily table. All zeros is none. */
typedef struct {
    int32_t first, last;
    bool has_any, has_ended;
} BeforeDaily;

/* In order of date. */
static inline void before_daily_add(BeforeDaily *before, int32_t date, ExportKind kind) {
    before->has_ended |= kind == EXPORT_DAILY;
    if (before->has_ended || !is_dated(kind)) return;
    *before = (BeforeDaily){before->has_any ? before->first : date, date, true, false};
}

/* Once all are added. An intraday or fresh table waits for the daily one, unless the property has none. */
static inline bool is_provisional(const BeforeDaily *before, int32_t date, ExportKind kind) {
    const int32_t daily_comes_within = 3;
    bool had_no_daily_export = before->last - before->first >= daily_comes_within && date <= before->last;
    return is_dated(kind) && kind != EXPORT_DAILY && !had_no_daily_export;
}

#endif
