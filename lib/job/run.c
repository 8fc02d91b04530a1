/* `ga4 run`: all inputs through one pipeline into a file per table. Nothing is synced: it can always be run again. */
#include "base/date.h"
#include "engine/pipeline.h"
#include "job/finality.h"
#include "job/inputs/feed.h"
#include "job/publish.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Draft draft;
    const char *name; /* null for a table that is not written */
} TableDraft;

typedef struct {
    Job *job;
    Inputs inputs;
    OutFolder out;
    TableDraft files[TABLE_COUNT];
    Moves moves;
} WholeRun;

static ga4_status check_replaceable(WholeRun *run, const TableDraft *file) {
    Job *job = run->job;
    struct stat about;
    if (fstatat(run->out.folder, file->name, &about, AT_SYMLINK_NOFOLLOW) != 0) return GA4_OK;
    if (S_ISDIR(about.st_mode)) {
        return fail(&job->error, GA4_IO_ERROR, "cannot write %s/%s: a folder has that name", job->out, file->name);
    }
    for (size_t i = 0; i < run->inputs.count; i++) {
        const Input *input = &run->inputs.items[i];
        if (input->device == (uint64_t)about.st_dev && input->inode == about.st_ino) {
            return fail(&job->error, GA4_BAD_CONFIG,
                        "%s is an input and would be overwritten: choose another output folder", input->path);
        }
    }
    return GA4_OK;
}

static int count_failed_check(void *context, const ga4_row *row) {
    Job *job = context;
    CheckName check = failed_check_in(row);
    int32_t date = ga4_row_is_null(row, COLUMN_DATE) ? NO_DATE : (int32_t)ga4_row_int(row, COLUMN_DATE);
    if (check != CHECK_NAME_COUNT) failed_checks_add(&job->failed_checks, check, ga4_row_text(row, COLUMN_BRAND), date);
    return 0;
}

static ga4_status begin_files(WholeRun *run) {
    Job *job = run->job;
    TRY(out_folder_open(job, true, &run->out));
    if (faccessat(run->out.folder, STATE_NAME, F_OK, 0) == 0) {
        return fail(&job->error, GA4_BAD_CONFIG, "%s is kept by `ga4 update`: choose another output folder", job->out);
    }
    TRY(out_folder_open_drafts(&run->out));
    out_folder_clear_drafts(&run->out);
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (!(job_tables(job) & TABLE_BIT(table))) continue;
        TableDraft *file = &run->files[table];
        const char *table_name = BUILT_IN_TABLES[table].name;
        file->draft.descriptor = -1;
        file->name = job_printf(job, "%s.%s", table_name, format_extension(job->format));
        if (!file->name) return fail_memory(&job->error);
        TRY(moves_add(job, &run->moves, file->name, file->name));
        TRY(check_replaceable(run, file));
        TRY(draft_open(&run->out, file->name, file->name, &file->draft));
        TRY(job_judge(job,
                      ga4_on_bytes(job->pipeline, table_name, format_name(job->format), draft_write, &file->draft)));
    }
    return GA4_OK;
}

/* A run that found no event has nearly always been given the wrong thing. An empty feed is the caller's own doing. */
static ga4_status refuse_emptiness(WholeRun *run) {
    Job *job = run->job;
    TRY(refuse_only_rejects(job));
    if (ga4_counter(job->pipeline, "events") > 0 || job->counts.read.files == 0) return GA4_OK;
    return fail(&job->error, GA4_BAD_INPUT, "there are no events in %s%s", run->inputs.items->path,
                run->inputs.count > 1 ? " or in the other inputs" : "");
}

/* The inputs are in order of brand and date. */
static ga4_status note_provisional_dates(Job *job, const Inputs *inputs) {
    const Input *all = inputs->items;
    for (size_t first = 0, end = 0; first < inputs->count;) {
        BeforeDaily before = {0};
        for (; end < inputs->count && all[end].brand == all[first].brand; end++)
            before_daily_add(&before, all[end].name.date, all[end].name.kind);
        for (; first < end; first++) {
            if (is_provisional(&before, all[first].name.date, all[first].name.kind) &&
                !pipeline_note_provisional(job->pipeline, all[first].brand, all[first].name.date))
                return fail_memory(&job->error);
        }
    }
    return GA4_OK;
}

/* They are not removed, since a folder can be filled by several runs on purpose. */
static ga4_status tell_of_stale_files(const WholeRun *run) {
    Job *job = run->job;
    const char *names = "";
    for (int table = 0; table < TABLE_COUNT; table++) {
        for (Format format = 0; names && format < FORMAT_CSV_RAW; format++) {
            const char *name = job_printf(job, "%s.%s", BUILT_IN_TABLES[table].name, format_extension(format));
            if (!name) return fail_memory(&job->error);
            bool is_written = run->files[table].name && strcmp(run->files[table].name, name) == 0;
            if (!is_written && faccessat(run->out.folder, name, F_OK, 0) == 0)
                names = job_printf(job, "%s%s%s", names, *names ? ", " : "", name);
        }
    }
    if (!names) return fail_memory(&job->error);
    return *names ? job_notice(job, "%s also holds tables of an earlier run, which may not match: %s", job->out, names)
                  : GA4_OK;
}

static ga4_status compute(WholeRun *run) {
    Job *job = run->job;
    TRY(job_open_pipeline(job));
    TRY(note_provisional_dates(job, &run->inputs));
    if (job->out) TRY(begin_files(run));
    if (job->out && (job->chosen & TABLE_BIT(TABLE_CHECKS))) {
        TRY(job_judge(job, ga4_on_row(job->pipeline, "checks", count_failed_check, job)));
    }
    if (job->on_start && job->on_start(job->start_context, job->pipeline) != 0) {
        return fail(&job->error, GA4_STOPPED, "the start callback stopped the job");
    }
    TRY(feed_inputs(job, run->inputs.items, run->inputs.count));
    TRY(job_judge(job, ga4_finish(job->pipeline)));
    TRY(refuse_emptiness(run));
    for (int table = 0; table < TABLE_COUNT; table++) job->counts.rows[table] = job_rows_made(job, table);
    TRY(tell_unknown_fields(job));
    if (job->out) TRY(tell_of_stale_files(run));
    return job_progress(job);
}

static ga4_status list_inputs(Job *job, Inputs *inputs) {
    TRY(find_inputs(job, inputs));
    TRY(choose_inputs(job, inputs));
    if (inputs->count == 0) {
        return fail(&job->error, GA4_BAD_INPUT, "there are no export files in %s",
                    job->given.count == 1 ? job->given.items->name
                    : job->given.count    ? "the inputs"
                                          : "the brands' `exports` folders");
    }
    bool is_known = true;
    for (size_t i = 0; i < inputs->count; i++) {
        is_known &= inputs->items[i].kind == INPUT_FILE;
        job->bytes_total += inputs->items[i].size;
    }
    if (!is_known) job->bytes_total = 0;
    return GA4_OK;
}

static ga4_status run_job(Job *job) {
    if (job->backfill != NO_DATE) return fail(&job->error, GA4_BAD_CONFIG, "only `update` has a backfill");
    WholeRun run = {.job = job};
    ga4_status status = list_inputs(job, &run.inputs);
    if (status == GA4_OK) status = compute(&run);
    job_close_pipeline(job);
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (run.files[table].name) status = draft_close(&run.files[table].draft, status);
    }
    if (run.out.job) {
        if (status == GA4_OK) status = publish(&run.out, &run.moves);
        out_folder_clear_drafts(&run.out);
        out_folder_close(&run.out);
    }
    ARRAY_FREE(&job->memory, run.inputs);
    ARRAY_FREE(&job->memory, run.moves);
    return status;
}

ga4_status ga4_job_run(ga4_job *job) {
    return job_perform(job, run_job);
}
