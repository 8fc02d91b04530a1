/* `ga4 run`: all inputs through one pipeline into a file per table. Nothing is synced: it can always be run again. */
#include "base/date.h"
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
        if (input->device == about.st_dev && input->inode == about.st_ino) {
            return fail(&job->error, GA4_BAD_CONFIG,
                        "%s is an input and would be overwritten: choose another output folder", input->path);
        }
    }
    return GA4_OK;
}

static int count_failed_check(void *context, const ga4_row *row) {
    Job *job = context;
    job->counts.failed_checks += is_failed_check(row);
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

static ga4_status compute(WholeRun *run) {
    Job *job = run->job;
    TRY(job_open_pipeline(job));
    for (size_t i = 0; i < run->inputs.count; i++) {
        const Input *input = &run->inputs.items[i];
        TRY(job_note_export(job, input->brand, input->name.date, input->name.kind));
    }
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
    return job_progress(job);
}

static ga4_status list_inputs(Job *job, Inputs *inputs) {
    TRY(find_inputs(job, true, inputs));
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
