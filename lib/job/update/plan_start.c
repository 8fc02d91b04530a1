/* Finding how far back an update must begin. */
#include "job/update/plan.h"

static const CheckpointRecord *newest_usable(const Plan *plan) {
    for (size_t i = plan->record->checkpoints.count; i-- > 0;) {
        const CheckpointRecord *checkpoint = &plan->record->checkpoints.items[i];
        if (checkpoint->next_day <= plan->exports_from && checkpoint->next_day - SESSION_REACH_DAYS <= plan->rows_from)
            return checkpoint;
    }
    return NULL;
}

static bool replaces_an_export(const Plan *plan) {
    const BrandRecord *brand = plan->record;
    return brand->days.count && plan->exports_from <= brand->days.items[brand->days.count - 1].date;
}

/* How many days of exports the rows of a date depend on. */
static int32_t lookback_days(const Settings *settings) {
    int64_t lookback = GREATER(settings->sessions.lookback,
                               GREATER(settings->conversions.lookback, settings->item_attribution.lookback));
    return (int32_t)(lookback / MICROS_PER_DAY) + 1 + SESSION_REACH_DAYS;
}

static ga4_status refuse(Job *job, const Plan *plan, int32_t first_needed, int32_t missing, size_t count) {
    const char *mend = plan->has_new_rules ? "go back to the old settings and tables, or choose a new output folder"
                       : job->backfill != NO_DATE ? "backfill from a later date"
                                                  : "choose a new output folder";
    int32_t cause = LESSER(plan->exports_from, plan->rows_from);
    const char *what = plan->has_new_rules ? "applying new rules"
                                           : job_printf(job, "redoing the dates from %s", date_text(cause).text);
    if (!what) return fail_memory(&job->error);
    return fail(&job->error, GA4_BAD_INPUT,
                "brand %s: %s needs every export from %s on, but %zu of them %s missing, the first for %s. Nothing was "
                "written: restore what is missing, or %s",
                plan->record->name, what, date_text(GREATER(first_needed, plan->days.items->record.date)).text, count,
                count == 1 ? "is" : "are", date_text(missing).text, mend);
}

ga4_status plan_start(Job *job, const Manifest *manifest, Plan *plan) {
    Start *start = &plan->start;
    const CheckpointRecord *checkpoint = newest_usable(plan);
    int32_t first_needed;
    if (!(manifest->tables & DERIVED_TABLES)) {
        first_needed = plan->has_new_rules ? FIRST_DATE : job->backfill == NO_DATE ? NEVER_DATE : job->backfill;
    } else if (checkpoint) {
        first_needed = checkpoint->next_day;
        *start =
            (Start){checkpoint, first_needed, first_needed - SESSION_REACH_DAYS, first_needed - SESSION_REACH_DAYS};
        /* How far the exports reached as they were is known only for those after the newest checkpoint. */
        if (checkpoint == &plan->record->checkpoints.items[plan->record->checkpoints.count - 1]) {
            int32_t reach = replaces_an_export(plan) ? plan->record->reach : first_needed;
            start->first_row = GREATER(LESSER(LESSER(reach, first_needed), plan->rows_from), start->horizon);
        }
        plan->next_day = GREATER(plan->next_day, checkpoint->next_day);
    } else {
        int32_t next_day = LESSER(plan->next_day, plan->exports_from), lookback = lookback_days(&plan->settings);
        if (plan->rows_from < next_day - SESSION_REACH_DAYS) next_day = plan->rows_from + SESSION_REACH_DAYS;
        first_needed = next_day - SESSION_REACH_DAYS - lookback;
        /* A refund is credited to its purchase's source, which has a lookback of its own: read that too if it is there.
         */
        *start = (Start){NULL, first_needed - lookback, next_day - SESSION_REACH_DAYS, next_day - SESSION_REACH_DAYS};
    }
    size_t missing = 0;
    int32_t first_missing = NO_DATE;
    for (size_t i = 0; i < plan->days.count; i++) {
        const ExportDay *day = &plan->days.items[i];
        if (day->files) continue;
        if (day->record.date < first_needed) start->first_read = GREATER(start->first_read, day->record.date + 1);
        if (day->record.date >= first_needed && !missing++) first_missing = day->record.date;
    }
    return missing ? refuse(job, plan, first_needed, first_missing, missing) : GA4_OK;
}
