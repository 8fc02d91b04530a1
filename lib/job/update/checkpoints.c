#include "job/update/checkpoints.h"

#include "engine/calls/updating.h"

#include <unistd.h>

enum { RECENT_KEPT = 3, WEEKS_KEPT = 3 };

bool needs_new_checkpoint(const Plan *plan) {
    const CheckpointRecord *start = plan->start.checkpoint;
    return !start || start->next_day != plan->next_day || start->next_day > first_unread_date(plan);
}

static CheckpointRecord new_checkpoint(const KeptFolder *folder, const Plan *plan) {
    return (CheckpointRecord){plan->next_day, folder->manifest.run};
}

ga4_status save_checkpoint(const KeptFolder *folder, const Plan *plan, int32_t first_date) {
    Job *job = folder->out.job;
    FileName name = checkpoint_name(plan->record->name, new_checkpoint(folder, plan));
    Draft draft;
    ga4_status status = draft_open(&folder->out, name.text, STATE_NAME, &draft);
    if (status == GA4_OK)
        status = job_judge(job, pipeline_save_at_horizon(job->pipeline, plan->next_day - SESSION_REACH_DAYS, first_date,
                                                         text_of(name.text), draft_write, &draft));
    return draft_close(&draft, status);
}

void discard_checkpoint(const KeptFolder *folder, const Plan *plan) {
    unlinkat(folder->out.drafts, checkpoint_name(plan->record->name, new_checkpoint(folder, plan)).text, 0);
}

static int32_t week_of(int32_t date) {
    return (date - FIRST_DATE) / 7;
}

/* The last few are kept, and the first of each of the last few weeks, so that most late changes need few exports. */
ga4_status record_checkpoints(const KeptFolder *folder, const Plan *plan) {
    Job *job = folder->out.job;
    BrandRecord *brand = plan->record;
    bool is_new = needs_new_checkpoint(plan);
    size_t kept = plan->start.checkpoint ? (size_t)(plan->start.checkpoint - brand->checkpoints.items) + 1 : 0;
    while (kept && brand->checkpoints.items[kept - 1].next_day > first_unread_date(plan)) kept--;
    brand->checkpoints.count = kept;
    if (is_new && !ARRAY_PUSH(&job->memory, brand->checkpoints, new_checkpoint(folder, plan))) {
        return fail_memory(&job->error);
    }
    CheckpointRecord *all = brand->checkpoints.items;
    kept = 0;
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
