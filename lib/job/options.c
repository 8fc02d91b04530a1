/* The calls that describe a job. */
#include "base/date.h"
#include "job/job.h"

static ga4_status begin_change(Job *job, bool has_arguments) {
    if (!job || job->is_running) return GA4_MISUSE;
    error_clear(&job->error);
    return has_arguments ? GA4_OK : fail(&job->error, GA4_MISUSE, "an argument is null");
}

static ga4_status keep_text(Job *job, const char *text, const char **kept) {
    if (!*text) return fail(&job->error, GA4_BAD_CONFIG, "a path or name is empty");
    const char *copy = arena_copy(&job->arena, text_of(text)).data;
    if (!copy) return fail_memory(&job->error);
    *kept = copy;
    return GA4_OK;
}

static ga4_status refuse_table(Job *job, Text name) {
    fail(&job->error, GA4_BAD_CONFIG, "there is no table \"%.*s\"; the tables are", TEXT_ARGS(name));
    for (int table = 0; table < TABLE_COUNT; table++) {
        fail(&job->error, GA4_BAD_CONFIG, "%s%s %s", job->error.message, table ? "," : "", BUILT_IN_TABLES[table].name);
    }
    return GA4_BAD_CONFIG;
}

static ga4_status set_tables(Job *job, const char *list) {
    TableSet chosen = 0;
    for (const char *at = list; *at; at += *at == ',') {
        Text name = {at, strcspn(at, ",")};
        at += name.length;
        name = text_trim(name);
        if (name.length == 0) continue;
        TableId table = table_by_name(name);
        if (table == NO_TABLE) return refuse_table(job, name);
        chosen |= TABLE_BIT(table);
    }
    if (!chosen) return refuse_table(job, text_of(list));
    job->chosen = chosen;
    return GA4_OK;
}

static ga4_status set_format(Job *job, const char *name) {
    Format format = format_by_name(text_of(name));
    if (format == NO_FORMAT) {
        return fail(&job->error, GA4_BAD_CONFIG, "there is no format \"%s\"; use parquet, ndjson, csv or csv-raw",
                    name);
    }
    job->format = format;
    return GA4_OK;
}

static ga4_status set_keep_going(Job *job, const char *value) {
    if (strcmp(value, "true") != 0 && strcmp(value, "false") != 0) {
        return fail(&job->error, GA4_BAD_CONFIG, "keep_going is true or false, not \"%s\"", value);
    }
    job->keep_going = value[0] == 't';
    return GA4_OK;
}

static ga4_status set_backfill(Job *job, const char *value) {
    int32_t date;
    if (!parse_date(text_of(value), &date)) {
        return fail(&job->error, GA4_BAD_CONFIG, "backfill needs a date as YYYY-MM-DD, not \"%s\"", value);
    }
    job->backfill = date;
    return GA4_OK;
}

ga4_status ga4_job_set(ga4_job *job, const char *option, const char *value) {
    if (!option || !value) return begin_change(job, false);
    TRY(begin_change(job, true));
    if (strcmp(option, "out") == 0) return keep_text(job, value, &job->out);
    if (strcmp(option, "tables") == 0) return set_tables(job, value);
    if (strcmp(option, "format") == 0) return set_format(job, value);
    if (strcmp(option, "keep_going") == 0) return set_keep_going(job, value);
    if (strcmp(option, "backfill") == 0) return set_backfill(job, value);
    if (strcmp(option, "users_file") == 0) return keep_text(job, value, &job->users_file);
    return fail(&job->error, GA4_BAD_CONFIG,
                "there is no option \"%s\"; use out, tables, format, keep_going, backfill or users_file", option);
}

static ga4_status add_given(Job *job, const char *name, int feed_brand) {
    GivenInput given = {.feed_brand = feed_brand};
    TRY(keep_text(job, name, &given.name));
    return ARRAY_PUSH(&job->memory, job->given, given) ? GA4_OK : fail_memory(&job->error);
}

ga4_status ga4_job_add_path(ga4_job *job, const char *path) {
    if (!path) return begin_change(job, false);
    TRY(begin_change(job, true));
    return add_given(job, path, -1);
}

ga4_status ga4_job_add_feed(ga4_job *job, const char *brand, const char *name) {
    if (!name) return begin_change(job, false);
    TRY(begin_change(job, true));
    int number;
    TRY(find_brand(job->settings, brand, &number, &job->error));
    return add_given(job, name, number);
}

ga4_status ga4_job_add_user(ga4_job *job, const char *id) {
    if (!id) return begin_change(job, false);
    TRY(begin_change(job, true));
    if (!*id) return fail(&job->error, GA4_BAD_CONFIG, "an id to forget is empty");
    TRY(keep_text(job, id, &id));
    return ARRAY_PUSH(&job->memory, job->users, id) ? GA4_OK : fail_memory(&job->error);
}

ga4_status ga4_job_on_read(ga4_job *job, ga4_reader_fn callback, void *context) {
    TRY(begin_change(job, true));
    job->on_read = callback;
    job->read_context = context;
    return GA4_OK;
}

ga4_status ga4_job_on_start(ga4_job *job, ga4_start_fn callback, void *context) {
    TRY(begin_change(job, true));
    job->on_start = callback;
    job->start_context = context;
    return GA4_OK;
}

ga4_status ga4_job_on_notice(ga4_job *job, ga4_notice_fn callback, void *context) {
    TRY(begin_change(job, true));
    job->on_notice = callback;
    job->notice_context = context;
    return GA4_OK;
}

ga4_status ga4_job_on_progress(ga4_job *job, ga4_progress_fn callback, void *context) {
    TRY(begin_change(job, true));
    job->on_progress = callback;
    job->progress_context = context;
    return GA4_OK;
}
