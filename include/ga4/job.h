/* Whole jobs, from export files to table files: what `ga4 run`, `ga4 update` and `ga4 forget` do.
 *
 * Callbacks run on the caller's thread. They return 0 to go on; anything else ends the job with GA4_STOPPED. From a
 * callback only `ga4_job_counter` and `ga4_job_message` may be called on the same job. */
#ifndef GA4_JOB_H
#define GA4_JOB_H

#include <ga4/base.h>
#include <ga4/config.h>
#include <ga4/pipeline.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ga4_job ga4_job;

/* Errors: GA4_NO_MEMORY. */
GA4_API ga4_status ga4_job_new(const ga4_config *config, ga4_job **job);
/* Does nothing when called from one of the job's callbacks. */
GA4_API void ga4_job_free(ga4_job *job);

/* The place and cause of the last status other than GA4_OK, free of control characters. Valid until the next call. */
GA4_API const char *ga4_job_message(const ga4_job *job);

/* ---- Describing it. Errors: GA4_BAD_CONFIG, GA4_NO_MEMORY. */

/* Sets one option:
 *   "out"         the output folder; without one `ga4_job_run` writes no files
 *   "tables"      the tables to write there, separated by commas (default: all)
 *   "format"      "parquet" (default), "ndjson", "csv" or "csv-raw"
 *   "keep_going"  "true" puts a bad record into `rejects` and goes on; "false" (default) fails the job
 *   "backfill"    a date, YYYY-MM-DD, from which `ga4_job_update` redoes everything
 *   "users_file"  a file of ids for `ga4_job_forget`, one a line */
GA4_API ga4_status ga4_job_set(ga4_job *job, const char *option, const char *value);

/* Adds an input of `ga4_job_run`: a file, a folder, or "-" for standard input. With none, each brand's `exports`
 * folder is read. */
GA4_API ga4_status ga4_job_add_path(ga4_job *job, const char *path);

/* Adds an input that is no file: the reader is called with `name`. A NULL `brand` is the first brand. */
GA4_API ga4_status ga4_job_add_feed(ga4_job *job, const char *brand, const char *name);

/* Adds a user_pseudo_id or a user_id for `ga4_job_forget`. */
GA4_API ga4_status ga4_job_add_user(ga4_job *job, const char *id);

/* ---- Callbacks. Each call replaces the one before; NULL removes it. */

/* Pushes the events of a feed. `ga4_begin_input` has been called. The job looks for rejected records afterwards, so
 * GA4_BAD_INPUT from a push need not end the reader, unless no row was taken. */
typedef int (*ga4_reader_fn)(void *context, ga4_pipeline *pipeline, const char *name);
GA4_API ga4_status ga4_job_on_read(ga4_job *job, ga4_reader_fn callback, void *context);

/* Called by `ga4_job_run` before any input, to subscribe to tables. The job finishes and frees the pipeline. */
typedef int (*ga4_start_fn)(void *context, ga4_pipeline *pipeline);
GA4_API ga4_status ga4_job_on_start(ga4_job *job, ga4_start_fn callback, void *context);

/* One line worth telling the user, free of control characters: a file passed over, an unknown field. */
typedef int (*ga4_notice_fn)(void *context, const char *notice);
GA4_API ga4_status ga4_job_on_notice(ga4_job *job, ga4_notice_fn callback, void *context);

/* Called after every megabyte or so, read or written, and while waiting for input. It gets the bytes of input files
 * read and their total, which is 0 if unknown. */
typedef int (*ga4_progress_fn)(void *context, int64_t done, int64_t total);
GA4_API ga4_status ga4_job_on_progress(ga4_job *job, ga4_progress_fn callback, void *context);

/* ---- Doing it. Errors: GA4_BAD_INPUT for a record or file that cannot be used and for input with no event,
 * GA4_BAD_CONFIG, GA4_IO_ERROR, GA4_NO_MEMORY, GA4_STOPPED. None is fatal to the job, which can be run again. */

/* Reads the inputs and writes OUT/TABLE.EXT. After a failure the folder is as it was. */
GA4_API ga4_status ga4_job_run(ga4_job *job);

/* Brings OUT/TABLE/BRAND/YYYYMMDD.EXT up to date with each brand's `exports` folder; see docs/update.md. After a
 * failure every file is whole, and the next update completes the work. Bad input of one brand fails the job only once
 * the other brands are published. */
GA4_API ga4_status ga4_job_update(ga4_job *job);

/* Erases the users, and each device of a user_id, from the folder that `ga4_job_update` keeps, and keeps them out of
 * later updates. It needs no export, and commits as an update does. */
GA4_API ga4_status ga4_job_forget(ga4_job *job);

/* A count of the running or the last job, or -1 for an unknown name: "files_read", "records_read", "events",
 * "rejected", "bytes_read", "failed_checks", "partitions_replaced", "rows_erased", or "rows." followed by a table's
 * name. */
GA4_API int64_t ga4_job_counter(const ga4_job *job, const char *name);

/* The last job's failed checks on one line, each with its latest brand and date; empty if none failed. Valid until the
 * next job. */
GA4_API const char *ga4_job_failed_checks(const ga4_job *job);

#ifdef __cplusplus
}
#endif

#endif
