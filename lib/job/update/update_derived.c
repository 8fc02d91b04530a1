#include "job/update/update_derived.h"

#include "engine/calls/updating.h"
#include "job/export_checks.h"
#include "job/inputs/feed.h"
#include "job/update/checkpoints.h"

/* Moving the horizon now and then keeps few partitions open at once while a long history is read. */
enum { DAYS_A_STEP = 32 };

typedef struct {
    Job *job;
    Plan *plan;
    Partitions *partitions;
    int32_t horizon; /* the pipeline's, or NO_DATE */
    int32_t reach;
    int32_t stray_date; /* of an event before the start's horizon, or NO_DATE */
    bool has_sound_start;
    int32_t first_date; /* rows dated earlier are dropped */
} Pass;

static int32_t place_by_date(const void *context, TableId table, int32_t date) {
    (void)table;
    const Pass *pass = context;
    return date == NO_DATE ? pass->plan->next_day : date >= pass->first_date ? date : NO_DATE;
}

static ga4_status begin(Pass *pass) {
    Job *job = pass->job;
    const Plan *plan = pass->plan;
    TableSet tables = pass->partitions->folder.manifest->tables & DERIVED_TABLES;
    TRY(partitions_begin(pass->partitions, tables, (Placement){place_by_date, pass}));
    for (size_t i = 0; i < plan->days.count; i++) {
        TRY(job_note_export(job, 0, plan->days.items[i].record.date, plan->days.items[i].record.kind));
    }
    if (!plan->start.checkpoint) return GA4_OK;
    pass->horizon = plan->start.horizon;
    TRY(restore_checkpoint(job, plan, &pass->has_sound_start));
    job_add_counts(job, -1); /* those of earlier runs */
    return GA4_OK;
}

/* Reads the exports of the dates from `first` up to `end`, side by side. */
static ga4_status feed_days(const Pass *pass, int32_t first, int32_t end, bool *has_changes) {
    Job *job = pass->job;
    Inputs files = {0};
    bool has_room = true;
    for (size_t i = 0; i < pass->plan->days.count; i++) {
        const ExportDay *day = &pass->plan->days.items[i];
        if (day->record.date < first || day->record.date >= end) continue;
        *has_changes |= day->is_changed;
        for (size_t file = 0; file < day->file_count; file++)
            has_room &= ARRAY_PUSH(&job->memory, files, day->files[file]);
    }
    ga4_status status = has_room ? feed_inputs(job, files.items, files.count) : fail_memory(&job->error);
    ARRAY_FREE(&job->memory, files);
    return status == GA4_OK ? job_judge(job, ga4_flush(job->pipeline)) : status;
}

/* Widens the dates that are computed to all that the events just read can change. */
static ga4_status take_in_reach(Pass *pass, bool has_changes) {
    Reach reach;
    TRY(job_judge(pass->job, pipeline_measure_reach(pass->job->pipeline, &reach)));
    pass->reach = GREATER(reach.first_row_date, pass->plan->start.horizon);
    if (!has_changes) return GA4_OK;
    int32_t *first_date = &pass->first_date;
    /* Rows before the pipeline's horizon have left, and were dropped unless they were known to be wanted. */
    if (reach.first_event_date < *first_date &&
        reach.first_event_date < GREATER(pass->horizon, pass->plan->start.horizon)) {
        pass->stray_date = reach.first_event_date;
    }
    *first_date = LESSER(*first_date, GREATER(pass->reach, pass->horizon));
    return GA4_OK;
}

static int32_t next_export_date(const Plan *plan, int32_t from) {
    for (size_t i = 0; i < plan->days.count; i++) {
        if (plan->days.items[i].record.date >= from) return plan->days.items[i].record.date;
    }
    return NEVER_DATE - DAYS_A_STEP;
}

static ga4_status read_final_days(Pass *pass, int32_t first, int32_t end) {
    while (first < end && pass->stray_date == NO_DATE) {
        int32_t step_end = LESSER(next_export_date(pass->plan, first) + DAYS_A_STEP, end);
        /* The days that only fill the lookbacks must not pass for new ones. */
        int32_t first_new = pass->plan->start.horizon + SESSION_REACH_DAYS;
        if (first < first_new) step_end = LESSER(step_end, first_new);
        bool has_changes = false;
        TRY(feed_days(pass, first, step_end, &has_changes));
        if (has_changes) TRY(take_in_reach(pass, true));
        TRY(job_judge(pass->job,
                      pipeline_move_horizon(pass->job->pipeline, pass->horizon, step_end - SESSION_REACH_DAYS)));
        TRY(job_progress(pass->job));
        pass->horizon = step_end - SESSION_REACH_DAYS;
        first = step_end;
    }
    return GA4_OK;
}

static ga4_status add_checks(const Pass *pass) {
    if (!(pass->partitions->folder.manifest->tables & TABLE_BIT(TABLE_CHECKS))) return GA4_OK;
    Batch *checks = batch_new(&pass->job->settings->tables[TABLE_CHECKS]);
    if (checks) add_export_checks(pass->plan, checks);
    ga4_status status =
        checks && batch_seal(checks) ? partitions_add(pass->partitions, checks) : fail_memory(&pass->job->error);
    batch_free(checks);
    return status;
}

static ga4_status compute(Pass *pass) {
    Job *job = pass->job;
    const Plan *plan = pass->plan;
    Partitions *partitions = pass->partitions;
    pass->first_date = plan->start.first_row;
    TRY(begin(pass));
    if (!pass->has_sound_start) return GA4_OK;
    TRY(read_final_days(pass, plan->start.first_read, plan->next_day));
    if (pass->stray_date != NO_DATE) return GA4_OK;
    if (needs_new_checkpoint(plan))
        TRY(save_checkpoint(partitions->folder.out, plan, partitions->folder.manifest->run, pass->first_date));
    bool has_changes = false;
    TRY(feed_days(pass, plan->next_day, NEVER_DATE, &has_changes));
    TRY(take_in_reach(pass, has_changes));
    if (pass->stray_date != NO_DATE) return GA4_OK;
    TRY(job_judge(job, pipeline_finish_from(job->pipeline, pass->horizon, pass->first_date)));
    TRY(tell_unknown_fields(job));
    TRY(add_checks(pass));
    for (size_t i = 0; i < plan->record->partitions.count; i++) {
        const PartitionRecord *old = &plan->record->partitions.items[i];
        if (old->date < pass->first_date || !(TABLE_BIT(old->table) & DERIVED_TABLES)) continue;
        if (!partitions_open(partitions, old->table, old->date)) return GA4_NO_MEMORY;
    }
    return partitions_end(partitions);
}

/* Rare: the checkpoint is damaged, or an export holds an event of a much earlier date. */
static ga4_status start_earlier(Pass *pass) {
    Job *job = pass->job;
    Plan *plan = pass->plan;
    discard_checkpoint(pass->partitions->folder.out, plan, pass->partitions->folder.manifest->run);
    if (!pass->has_sound_start)
        plan->record->checkpoints.count = (size_t)(plan->start.checkpoint - plan->record->checkpoints.items);
    plan->rows_from = pass->has_sound_start ? pass->stray_date : LESSER(plan->rows_from, plan->start.first_row);
    if (plan_start(job, pass->partitions->folder.manifest, plan) == GA4_OK) return GA4_OK;
    Error *error = &job->error;
    if (!pass->has_sound_start)
        return fail(error, error->status, "a checkpoint in %s/" STATE_NAME " is missing or damaged; %s", job->out,
                    error->message);
    return fail(error, error->status, "a new export holds an event dated %s; %s", date_text(pass->stray_date).text,
                error->message);
}

ga4_status update_derived(Partitions *partitions, Plan *plan) {
    Job *job = partitions->folder.out->job;
    for (JobCounts before = job->counts;; job->counts = before) {
        Pass pass = {job, plan, partitions, NO_DATE, NEVER_DATE, NO_DATE, true, NO_DATE};
        ga4_status status = compute(&pass);
        partitions_close(partitions);
        TRY(status);
        if (pass.has_sound_start && pass.stray_date == NO_DATE) {
            plan->record->reach = LESSER(pass.reach, plan->next_day);
            return record_checkpoints(job, plan, partitions->folder.manifest->run);
        }
        TRY(start_earlier(&pass));
    }
}
