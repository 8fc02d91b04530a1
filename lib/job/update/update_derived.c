#include "job/update/update_derived.h"

#include "engine/calls/updating.h"
#include "engine/pipeline.h"
#include "job/inputs/feed.h"
#include "job/update/checkpoints.h"
#include "job/update/coverage.h"
#include "job/update/export_checks.h"
#include "job/update/published_history.h"
#include "job/update/spend_changes.h"

/* Moving the horizon now and then keeps the state small while a long history is read. */
enum { DAYS_A_STEP = 32 };

typedef struct {
    Job *job;
    Plan *plan;
    Partitions *partitions;
    TableSet tables;
    Coverage coverage;
    int32_t horizon; /* the pipeline's, or NO_DATE */
    PassResult result;
    bool starts_again; /* from the plan's new start */
} Pass;

static bool may_be_covered(const void *context, const SpendRecord *spend) {
    const Plan *plan = context;
    const ExportDay *day = export_day(plan, spend->date);
    return spend->date >= plan->start.horizon || (day && day->is_unread);
}

static ga4_status complete_history(const Pass *pass) {
    bool lacks_it = pass->plan->start.horizon != FIRST_DATE && !pipeline_has_history(pass->job->pipeline);
    return lacks_it && pass->tables & WHOLE_HISTORY_TABLES && holds_history(pass->tables)
               ? recall_published_history(&pass->partitions->folder, pass->plan->start.horizon)
               : GA4_OK;
}

static ga4_status begin(Pass *pass) {
    Job *job = pass->job;
    Plan *plan = pass->plan;
    TRY(choose_spend(&pass->partitions->folder, plan, may_be_covered, plan));
    TRY(partitions_begin(pass->partitions, pass->tables & DERIVED_TABLES,
                         (Placement){place_in_coverage, &pass->coverage}));
    TRY(note_provisional_days(job, plan));
    if (!plan->start.checkpoint) return complete_history(pass);
    pass->horizon = plan->start.horizon;
    bool is_sound;
    TRY(restore_checkpoint(job, plan->record->name, *plan->start.checkpoint, &is_sound));
    if (is_sound) return complete_history(pass);
    plan->sound_checkpoints = (size_t)(plan->start.checkpoint - plan->record->checkpoints.items);
    plan->rows_from = LESSER(plan->rows_from, plan->start.first_row);
    pass->starts_again = true;
    TRY(plan_start(job, pass->tables, plan));
    if (plan->computes_dates) return GA4_OK;
    return fail(&job->error, GA4_BAD_INPUT, "brand %s: its newest checkpoint is missing or damaged",
                plan->record->name);
}

/* Reads the exports of the dates from `first` up to `end`, side by side. */
static ga4_status feed_days(const Pass *pass, int32_t first, int32_t end, bool *has_changes) {
    Job *job = pass->job;
    Inputs files = {0};
    bool has_room = true;
    for (size_t i = 0; i < pass->plan->days.count; i++) {
        const ExportDay *day = &pass->plan->days.items[i];
        int32_t date = day->record.date;
        if (date < first || date >= end || (date < pass->plan->start.first_read && !day->is_unread)) continue;
        *has_changes |= day->is_changed;
        for (size_t file = 0; file < day->file_count; file++)
            has_room &= ARRAY_PUSH(&job->memory, files, day->files[file]);
    }
    ga4_status status = has_room ? feed_inputs(job, files.items, files.count) : fail_memory(&job->error);
    ARRAY_FREE(&job->memory, files);
    return status == GA4_OK ? job_judge(job, ga4_flush(job->pipeline)) : status;
}

/* Rare: an export holds an event of a much earlier date. */
static ga4_status go_back_to(Pass *pass, int32_t date) {
    Plan *plan = pass->plan;
    Start before = plan->start;
    plan->rows_from = LESSER(plan->rows_from, date);
    TRY(plan_start(pass->job, pass->tables, plan));
    pass->starts_again = plan->start.checkpoint != before.checkpoint || plan->start.first_row < before.first_row;
    if (date < plan->start.horizon && (pass->result.stray_date == NO_DATE || date < pass->result.stray_date))
        pass->result.stray_date = date;
    return GA4_OK;
}

/* Widens the dates that are computed to all that the events just read can change. */
static ga4_status take_in_reach(Pass *pass, bool has_changes) {
    Reach reach;
    TRY(job_judge(pass->job, pipeline_measure_reach(pass->job->pipeline, &reach)));
    pass->result.reach = GREATER(reach.first_row_date, pass->plan->start.horizon);
    if (!has_changes) return GA4_OK;
    int32_t *first_date = &pass->coverage.first_date;
    /* Rows before the pipeline's horizon have left, and were dropped unless they were known to be wanted. */
    if (reach.first_event_date < *first_date &&
        reach.first_event_date < GREATER(pass->horizon, pass->plan->start.horizon)) {
        TRY(go_back_to(pass, reach.first_event_date));
    }
    *first_date = LESSER(*first_date, GREATER(pass->result.reach, pass->horizon));
    return GA4_OK;
}

static int32_t next_export_date(const Plan *plan, int32_t from) {
    for (size_t i = 0; i < plan->days.count; i++) {
        if (plan->days.items[i].record.date >= from) return plan->days.items[i].record.date;
    }
    return NEVER_DATE - DAYS_A_STEP;
}

/* The undated rows of a day are kept once, when the first checkpoint takes it in, unless all dates are made anew. */
static int32_t first_day_with_new_undated_rows(const Plan *plan) {
    size_t count = plan->record->checkpoints.count;
    return count && plan->start.horizon != FIRST_DATE ? plan->record->checkpoints.items[count - 1].next_day
                                                      : FIRST_DATE;
}

static ga4_status read_final_days(Pass *pass) {
    const Plan *plan = pass->plan;
    /* The days that only fill the lookbacks must not pass for new ones. */
    const int32_t stops[] = {plan->start.horizon + SESSION_REACH_DAYS, first_day_with_new_undated_rows(plan)};
    bool has_changes = false;
    TRY(feed_days(pass, FIRST_DATE, plan->start.first_read, &has_changes));
    for (int32_t first = plan->start.first_read, end; first < plan->next_day || has_changes; first = end) {
        end = LESSER(next_export_date(plan, first) + DAYS_A_STEP, plan->next_day);
        for (size_t i = 0; i < COUNT_OF(stops); i++) {
            if (first < stops[i]) end = LESSER(end, stops[i]);
        }
        pass->coverage.date_for_undated = first < stops[1] ? NO_DATE : UNDATED_PARTITION;
        TRY(feed_days(pass, first, end, &has_changes));
        if (has_changes) TRY(take_in_reach(pass, true));
        if (pass->starts_again) break;
        TRY(job_judge(pass->job, pipeline_move_horizon(pass->job->pipeline, pass->horizon, end - SESSION_REACH_DAYS)));
        TRY(job_progress(pass->job));
        pass->horizon = end - SESSION_REACH_DAYS;
        has_changes = false;
    }
    return GA4_OK;
}

static void find_mixed_dates(Pass *pass) {
    for (size_t i = 0; i < pass->partitions->changes.count; i++) {
        const PartitionRecord *change = &pass->partitions->changes.items[i];
        if (!mixes_rules(&pass->coverage, change->table, change->date)) continue;
        pass->result.first_mixed = LESSER(pass->result.first_mixed, change->date);
        pass->result.last_mixed = GREATER(pass->result.last_mixed, change->date);
    }
}

static ga4_status compute(Pass *pass) {
    Job *job = pass->job;
    const Plan *plan = pass->plan;
    TRY(begin(pass));
    if (!pass->starts_again) TRY(read_final_days(pass));
    if (pass->starts_again) return GA4_OK;
    if (needs_new_checkpoint(plan))
        TRY(save_checkpoint(pass->partitions->folder.kept, plan, first_covered_date(&pass->coverage)));
    pass->coverage.date_for_undated = plan->next_day;
    bool has_changes = false;
    TRY(feed_days(pass, plan->next_day, NEVER_DATE, &has_changes));
    TRY(take_in_reach(pass, has_changes));
    if (pass->starts_again) return GA4_OK;
    TRY(job_judge(job, pipeline_finish_from(job->pipeline, pass->horizon, first_covered_date(&pass->coverage))));
    TRY(tell_unknown_fields(job));
    if (pass->tables & TABLE_BIT(TABLE_CHECKS)) TRY(add_export_checks(plan, pass->partitions));
    TRY(complete_coverage(&pass->coverage, pass->partitions));
    TRY(partitions_end(pass->partitions));
    find_mixed_dates(pass);
    return GA4_OK;
}

ga4_status update_derived(Partitions *partitions, Plan *plan, PassResult *result) {
    KeptFolder *folder = partitions->folder.kept;
    Job *job = folder->out.job;
    for (JobCounts before = job->counts;; job->counts = before) {
        Pass pass = {.job = job,
                     .plan = plan,
                     .partitions = partitions,
                     .tables = folder->manifest.tables,
                     .coverage = coverage_of(plan),
                     .horizon = NO_DATE,
                     .result = {NEVER_DATE, NO_DATE, NEVER_DATE, NO_DATE}};
        ga4_status status = compute(&pass);
        partitions_close(partitions);
        *result = pass.result;
        if (status == GA4_OK && !pass.starts_again) return GA4_OK;
        discard_checkpoint(folder, plan);
        TRY(status);
    }
}
