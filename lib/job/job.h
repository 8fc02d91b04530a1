/* What the parts of a job share: its options, its callbacks and its counts. */
#ifndef GA4_JOB_JOB_H
#define GA4_JOB_JOB_H

#include "base/error.h"
#include "config/settings.h"
#include "job/failed_checks.h"
#include "job/inputs/export_name.h"
#include "output/writer.h"

#include <ga4/job.h>

typedef struct {
    const char *name;
    int feed_brand; /* -1 for a path */
} GivenInput;

typedef struct {
    struct {
        int64_t files, records, events, rejected, bytes;
    } read;
    int64_t partitions_replaced, rows_erased;
    int64_t rows[TABLE_COUNT];
} JobCounts;

struct ga4_job {
    const Settings *settings;
    Memory memory;
    Arena arena;   /* the options' texts */
    Arena scratch; /* what lasts for one run or update */
    Error error;
    bool is_running;

    ARRAY(GivenInput) given;
    const char *out;
    TableSet chosen;
    Format format;
    bool keep_going;
    int32_t backfill;
    ARRAY(const char *) users;
    const char *users_file;

    ga4_reader_fn on_read;
    ga4_start_fn on_start;
    ga4_notice_fn on_notice;
    ga4_progress_fn on_progress;
    void *read_context, *start_context, *notice_context, *progress_context;

    ga4_pipeline *pipeline; /* the one at work, whose counts are not in `counts` yet */
    int32_t as_of;          /* taken once, since midnight can pass */
    JobCounts counts;
    FailedChecks failed_checks;
    int64_t bytes_done, bytes_total;
    Error first_reject;
    const char *told_fields; /* the unknown ones, each between commas */
};
typedef struct ga4_job Job;

/* Does `work` as one public call: refuses re-entry, and starts from clean counts. */
ga4_status job_perform(Job *job, ga4_status (*work)(Job *job));

/* The tables to write. Records that `keep_going` lets pass must not vanish, so it adds `rejects`. */
TableSet job_tables(const Job *job);

ga4_status job_notice(Job *job, const char *format, ...) PRINTF_LIKE(2);
ga4_status job_progress(Job *job);

/* Text in the scratch arena; NULL when memory runs out. */
char *job_printf(Job *job, const char *format, ...) PRINTF_LIKE(2);

ga4_status job_open_pipeline(Job *job);
int64_t job_rows_made(const Job *job, TableId table);
void job_add_counts(Job *job, int sign);
/* Adds its counts to the job's and frees it. */
void job_close_pipeline(Job *job);

/* Turns the status of a call on the pipeline into the job's: a rejected record passes under `keep_going`, and a
 * callback that stopped the pipeline has left the real cause on the job. */
ga4_status job_judge(Job *job, ga4_status status);

typedef struct {
    char text[16];
} DateText;

/* "2026-03-02" and "20260302". */
DateText date_text(int32_t date);
DateText compact_date_text(int32_t date);

#endif
