#include "job/job.h"

#include "base/date.h"
#include "base/utf8.h"
#include "engine/pipeline.h"

#include <stdarg.h>
#include <stdio.h>

ga4_status ga4_job_new(const ga4_config *config, ga4_job **job) {
    if (job) *job = NULL;
    if (!config || !job) return GA4_MISUSE;
    const Settings *settings = settings_acquire(config);
    Job *made = memory_zeroed(&settings->memory, 1, sizeof *made);
    if (!made) {
        settings_release(settings);
        return GA4_NO_MEMORY;
    }
    made->settings = settings;
    made->memory = settings->memory;
    made->arena.memory = &made->memory;
    made->chosen = ALL_TABLES;
    made->format = FORMAT_PARQUET;
    made->backfill = NO_DATE;
    *job = made;
    return GA4_OK;
}

void ga4_job_free(ga4_job *job) {
    if (!job || job->is_running) return;
    Memory memory = job->memory;
    ARRAY_FREE(&memory, job->given);
    ARRAY_FREE(&memory, job->users);
    arena_free(&job->arena);
    settings_release(job->settings);
    memory_free(&memory, job);
}

const char *ga4_job_message(const ga4_job *job) {
    return job ? job->error.message : NULL;
}

const char *ga4_job_failed_checks(const ga4_job *job) {
    return job ? job->failed_checks.line : NULL;
}

ga4_status job_perform(Job *job, ga4_status (*work)(Job *job)) {
    if (!job || job->is_running) return GA4_MISUSE;
    error_clear(&job->error);
    error_clear(&job->first_reject);
    job->counts = (JobCounts){0};
    job->failed_checks = (FailedChecks){0};
    job->as_of = as_of_date(job->settings);
    job->told_fields = ",";
    job->bytes_done = job->bytes_total = 0;
    job->scratch = (Arena){.memory = &job->memory};
    job->is_running = true;
    ga4_status status = work(job);
    job->is_running = false;
    failed_checks_describe(&job->failed_checks);
    arena_free(&job->scratch);
    return status;
}

TableSet job_tables(const Job *job) {
    return job->chosen | (job->keep_going ? TABLE_BIT(TABLE_REJECTS) : 0);
}

char *job_printf(Job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text text = arena_vprintf(&job->scratch, format, arguments);
    va_end(arguments);
    return (char *)text.data;
}

DateText date_text(int32_t date) {
    DateText text = {""};
    format_date(text.text, GREATER(LESSER(date, LAST_DATE), FIRST_DATE));
    return text;
}

DateText compact_date_text(int32_t date) {
    DateText text = {""};
    format_compact_date(text.text, date);
    return text;
}

ga4_status job_notice(Job *job, const char *format, ...) {
    if (!job->on_notice) return GA4_OK;
    char line[sizeof job->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    utf8_printable(line, sizeof line, text_of(line));
    if (job->on_notice(job->notice_context, line) == 0) return GA4_OK;
    return fail(&job->error, GA4_STOPPED, "the notice callback stopped the job");
}

ga4_status job_progress(Job *job) {
    if (!job->on_progress || job->on_progress(job->progress_context, job->bytes_done, job->bytes_total) == 0) {
        return GA4_OK;
    }
    return fail(&job->error, GA4_STOPPED, "the progress callback stopped the job");
}

ga4_status job_open_pipeline(Job *job) {
    return pipeline_new_for_files(job->settings, &job->pipeline) == GA4_OK ? GA4_OK : fail_memory(&job->error);
}

static int64_t pipeline_count(const Job *job, const char *name) {
    return job->pipeline ? ga4_counter(job->pipeline, name) : 0;
}

int64_t job_rows_made(const Job *job, TableId table) {
    char counter[64];
    snprintf(counter, sizeof counter, "rows.%s", BUILT_IN_TABLES[table].name);
    return pipeline_count(job, counter);
}

void job_add_counts(Job *job, int sign) {
    job->counts.read.records += sign * pipeline_count(job, "records_read");
    job->counts.read.events += sign * pipeline_count(job, "events");
    job->counts.read.rejected += sign * pipeline_count(job, "rejected");
    job->counts.read.bytes += sign * pipeline_count(job, "bytes_read");
}

void job_close_pipeline(Job *job) {
    job_add_counts(job, 1);
    ga4_pipeline_free(job->pipeline);
    job->pipeline = NULL;
}

ga4_status job_judge(Job *job, ga4_status status) {
    if (job->error.status != GA4_OK || status == GA4_OK) return job->error.status;
    bool passes = status == GA4_BAD_INPUT && job->keep_going;
    if (passes && job->first_reject.status != GA4_OK) return GA4_OK;
    fail(passes ? &job->first_reject : &job->error, status, "%s", ga4_pipeline_message(job->pipeline));
    return job->error.status;
}

int64_t ga4_job_counter(const ga4_job *job, const char *name) {
    if (!job || !name) return -1;
    const JobCounts *counts = &job->counts;
    if (strcmp(name, "records_read") == 0) return counts->read.records + pipeline_count(job, name);
    if (strcmp(name, "events") == 0) return counts->read.events + pipeline_count(job, name);
    if (strcmp(name, "rejected") == 0) return counts->read.rejected + pipeline_count(job, name);
    if (strcmp(name, "bytes_read") == 0) return counts->read.bytes + pipeline_count(job, name);
    if (strcmp(name, "files_read") == 0) return counts->read.files;
    if (strcmp(name, "failed_checks") == 0) return failed_checks_count(&job->failed_checks);
    if (strcmp(name, "partitions_replaced") == 0) return counts->partitions_replaced;
    if (strcmp(name, "rows_erased") == 0) return counts->rows_erased;
    const Text prefix = TEXT("rows.");
    TableId table = text_starts_with(text_of(name), prefix) ? table_by_name(text_of(name + prefix.length)) : NO_TABLE;
    return table == NO_TABLE ? -1 : counts->rows[table];
}
