#include "job/update/checkpoints.h"

#include "engine/calls/updating.h"

#include <unistd.h>

enum { RECENT_KEPT = 3, WEEKS_KEPT = 3 };

ga4_status restore_checkpoint(Job *job, const Plan *plan, bool *is_sound) {
    FileName name = checkpoint_name(plan->record->name, *plan->start.checkpoint);
    const char *path = job_printf(job, "%s/" STATE_NAME "/%s", job->out, name.text);
    if (!path) return fail_memory(&job->error);
    Text bookmark;
    ga4_status status = ga4_restore_file(job->pipeline, path, &bookmark);
    if (is_fatal(status)) return job_judge(job, status);
    *is_sound = status == GA4_OK && text_equals(bookmark, text_of(name.text));
    if (*is_sound) return GA4_OK;
    if (status == GA4_OK) return job_notice(job, "passed over %s: it is another checkpoint under this name", path);
    return job_notice(job, "passed over a checkpoint: %s", ga4_pipeline_message(job->pipeline));
}

ga4_status save_checkpoint(const OutFolder *out, const Plan *plan, int64_t run, int32_t first_date) {
    Job *job = out->job;
    FileName name = checkpoint_name(plan->record->name, (CheckpointRecord){plan->next_day, run});
    Draft draft;
    ga4_status status = draft_open(out, name.text, STATE_NAME, &draft);
    if (status == GA4_OK)
        status = job_judge(job, pipeline_save_at_horizon(job->pipeline, plan->next_day - SESSION_REACH_DAYS, first_date,
                                                         text_of(name.text), draft_write, &draft));
    return draft_close(&draft, status);
}

void discard_checkpoint(const OutFolder *out, const Plan *plan, int64_t run) {
    unlinkat(out->drafts, checkpoint_name(plan->record->name, (CheckpointRecord){plan->next_day, run}).text, 0);
}

static int32_t week_of(int32_t date) {
    return (date - FIRST_DATE) / 7;
}

/* The last few are kept, and the first of each of the last few weeks, so that most late changes need few exports. */
ga4_status record_checkpoints(Job *job, const Plan *plan, int64_t run) {
    BrandRecord *brand = plan->record;
    bool is_new = needs_new_checkpoint(plan);
    brand->checkpoints.count =
        plan->start.checkpoint ? (size_t)(plan->start.checkpoint - brand->checkpoints.items) + 1 : 0;
    if (is_new && !ARRAY_PUSH(&job->memory, brand->checkpoints, (CheckpointRecord){plan->next_day, run})) {
        return fail_memory(&job->error);
    }
    CheckpointRecord *all = brand->checkpoints.items;
    size_t kept = 0;
    for (size_t i = 0; i < brand->checkpoints.count; i++) {
        int32_t week = week_of(all[i].next_day);
        bool is_first_of_week = kept == 0 || week_of(all[kept - 1].next_day) != week;
        if (i + RECENT_KEPT >= brand->checkpoints.count ||
            (is_first_of_week && week + WEEKS_KEPT > week_of(plan->next_day)))
            all[kept++] = all[i];
    }
    brand->checkpoints.count = kept;
    return GA4_OK;
}
