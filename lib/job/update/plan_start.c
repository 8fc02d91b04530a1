/* Finding how far back an update must begin, and how far it can. */
#include "job/update/plan.h"
#include "job/update/published_history.h"
#include "job/update/rule_history.h"

enum { LONGEST_MONTH = 31 };

/* How many days of exports the rows of a date depend on. Lookbacks chain: a refund takes the source of its purchase,
 * which can be that of a session, which can be that of an earlier one. */
static int32_t lookback_days(const Settings *settings, TableSet tables) {
    const TableSet of_refunds = TABLE_BIT(TABLE_REFUNDS) | TABLE_BIT(TABLE_CHANNEL_PERFORMANCE);
    const TableSet of_purchases = TABLE_BIT(TABLE_TRANSACTIONS) | TABLE_BIT(TABLE_TRAFFIC);
    int64_t links = tables & of_refunds ? 3 : tables & of_purchases ? 2 : 1;
    int64_t lookback = GREATER(links * settings->sessions.lookback, settings->item_attribution.lookback);
    if (tables & TABLE_BIT(TABLE_CONVERSION_TOUCHES)) lookback = GREATER(lookback, settings->conversions.lookback);
    if (tables & TABLE_BIT(TABLE_TRAFFIC)) lookback = GREATER(lookback, LONGEST_MONTH * MICROS_PER_DAY);
    return (int32_t)(lookback / MICROS_PER_DAY) + 1 + SESSION_REACH_DAYS;
}

static bool needs_every_export(TableSet tables) {
    return tables & WHOLE_HISTORY_TABLES && !holds_history(tables);
}

/* No start can read an export of this date or before; NO_DATE if all are there. */
static int32_t last_gone(const Plan *plan) {
    for (size_t i = plan->days.count; i-- > 0;) {
        const ExportDay *day = &plan->days.items[i];
        if (!day->files && !day->record.is_left_out) return day->record.date;
    }
    return NO_DATE;
}

static const CheckpointRecord *oldest_usable(const Plan *plan) {
    for (size_t i = 0; i < plan->sound_checkpoints; i++) {
        if (plan->record->checkpoints.items[i].next_day > last_gone(plan)) return &plan->record->checkpoints.items[i];
    }
    return NULL;
}

/* NEVER_DATE if the exports alone give no date that is final. */
static int32_t earliest_from_exports(TableSet tables, const Plan *plan) {
    if (last_gone(plan) == NO_DATE) return FIRST_DATE;
    int32_t horizon = last_gone(plan) + 1 + lookback_days(&plan->settings, tables);
    return horizon + SESSION_REACH_DAYS <= plan->next_day && !needs_every_export(tables) ? horizon : NEVER_DATE;
}

int32_t earliest_row_date(TableSet tables, const Plan *plan) {
    const CheckpointRecord *oldest = oldest_usable(plan);
    return LESSER(oldest ? oldest->next_day - SESSION_REACH_DAYS : NEVER_DATE, earliest_from_exports(tables, plan));
}

static void start_at_checkpoint(Plan *plan, const CheckpointRecord *checkpoint) {
    const BrandRecord *brand = plan->record;
    int32_t next_day = checkpoint->next_day, horizon = next_day - SESSION_REACH_DAYS;
    plan->start = (Start){checkpoint, next_day, horizon, horizon, next_day};
    plan->next_day = GREATER(plan->next_day, next_day);
    /* How far the exports reached as they were is known only for those after the newest checkpoint. */
    if (checkpoint != &brand->checkpoints.items[brand->checkpoints.count - 1]) return;
    bool replaces_an_export = brand->days.count && plan->exports_from <= brand->days.items[brand->days.count - 1].date;
    int32_t first_row = LESSER(replaces_an_export ? LESSER(brand->reach, next_day) : next_day, plan->rows_from);
    plan->start.first_row = GREATER(first_row, horizon);
}

static void start_from_exports(Plan *plan, int32_t first_read, int32_t horizon) {
    plan->start = (Start){NULL, first_read, horizon, horizon, horizon};
}

static bool has_derived_history(const Plan *plan) {
    for (uint64_t tables = DERIVED_TABLES; tables;) {
        if (has_rules_on(plan->record, take_lowest_bit(&tables), NEVER_DATE)) return true;
    }
    return false;
}

/* False if the state is lost. */
static bool choose_start(TableSet tables, Plan *plan) {
    int32_t gone = last_gone(plan), earliest = earliest_from_exports(tables, plan);
    int32_t wanted = LESSER(LESSER(plan->next_day, plan->exports_from) - SESSION_REACH_DAYS, plan->rows_from);
    const CheckpointRecord *all = plan->record->checkpoints.items, *oldest = oldest_usable(plan);
    for (size_t i = plan->sound_checkpoints; i-- > 0 && all[i].next_day > gone;) {
        if (all[i].next_day > plan->exports_from || all[i].next_day - SESSION_REACH_DAYS > plan->rows_from) continue;
        start_at_checkpoint(plan, &all[i]);
        return true;
    }
    if (gone == NO_DATE && (plan->days.count == 0 || wanted <= plan->days.items->record.date)) {
        start_from_exports(plan, FIRST_DATE, FIRST_DATE);
    } else if (earliest < (oldest ? oldest->next_day : NEVER_DATE)) {
        int32_t horizon = GREATER(wanted, earliest);
        int32_t first_read = horizon - lookback_days(&plan->settings, tables);
        if (needs_every_export(tables)) first_read = horizon = FIRST_DATE;
        start_from_exports(plan, first_read, horizon);
    } else if (plan->sound_checkpoints) {
        start_at_checkpoint(plan, oldest ? oldest : &all[plan->sound_checkpoints - 1]);
    } else {
        start_from_exports(plan, gone + 1, gone + 1);
        return !has_derived_history(plan);
    }
    return true;
}

static ga4_status refuse_backfill(Job *job, TableSet tables, const Plan *plan) {
    int32_t first_needed = job->backfill;
    if (tables & DERIVED_TABLES) {
        first_needed = needs_every_export(tables) ? FIRST_DATE : job->backfill - lookback_days(&plan->settings, tables);
        for (size_t i = 0; i < plan->sound_checkpoints; i++) {
            int32_t next_day = plan->record->checkpoints.items[i].next_day;
            if (next_day <= job->backfill) first_needed = next_day;
        }
    }
    return fail(&job->error, GA4_BAD_INPUT,
                "brand %s: a backfill from %s needs every export from %s on, but those up to %s are missing in part. "
                "Nothing was written: restore them, or backfill from a later date",
                plan->record->name, date_text(job->backfill).text,
                date_text(GREATER(first_needed, plan->days.items->record.date)).text, date_text(last_gone(plan)).text);
}

static bool has_new_export(const Plan *plan) {
    for (size_t i = 0; i < plan->days.count; i++) {
        if (plan->days.items[i].is_changed) return true;
    }
    return false;
}

/* Going on without an export that no checkpoint holds is only for the sake of a new day. */
static ga4_status leave_out_what_is_gone(Job *job, Plan *plan) {
    for (size_t i = 0; i < plan->days.count && plan->computes_dates; i++) {
        DayRecord *record = &plan->days.items[i].record;
        if (plan->days.items[i].files || record->is_left_out || record->date < plan->start.first_read) continue;
        plan->computes_dates = record->is_left_out = plan->days.items[i].is_newly_left_out = has_new_export(plan);
        TRY(job_notice(job, "brand %s: the export of %s was deleted while it was still needed; %s", plan->record->name,
                       date_text(record->date).text,
                       plan->computes_dates ? "its partitions stay, but later dates do not know its events"
                                            : "restore it"));
    }
    return GA4_OK;
}

ga4_status plan_start(Job *job, TableSet tables, Plan *plan) {
    for (size_t i = 0; i < plan->days.count; i++) /* for another start */
        plan->days.items[i].record.is_left_out &= !plan->days.items[i].is_newly_left_out;
    if (!(tables & DERIVED_TABLES)) {
        start_from_exports(plan, last_gone(plan) + 1, last_gone(plan) + 1);
    } else if (!choose_start(tables, plan)) {
        return fail(&job->error, GA4_BAD_INPUT,
                    "brand %s: its checkpoints in %s/" STATE_NAME " are missing or damaged, and its exports up to %s "
                    "are missing in part. Nothing was written: restore either, or choose a new output folder",
                    plan->record->name, job->out, date_text(last_gone(plan)).text);
    }
    bool is_short = plan->start.first_fresh > job->backfill || plan->start.first_read <= last_gone(plan);
    if (job->backfill != NO_DATE && last_gone(plan) != NO_DATE && is_short) return refuse_backfill(job, tables, plan);
    return leave_out_what_is_gone(job, plan);
}
