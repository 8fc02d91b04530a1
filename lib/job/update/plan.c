/* Finding what has changed. */
#include "job/update/plan.h"

#include "config/money/currency.h"
#include "engine/pipeline.h"
#include "job/folder/published.h"
#include "job/folder/restate.h"
#include "job/update/rule_history.h"
#include "job/update/spend_changes.h"

static ga4_status take_files(Job *job, int brand, const Inputs *found, int32_t first_date, Plan *plan) {
    for (size_t i = 0; i < found->count; i++) {
        Input file = found->items[i];
        if (file.brand != brand || (is_dated(file.name.kind) && file.name.date < first_date)) continue;
        file.brand = 0;
        if (!ARRAY_PUSH(&job->memory, plan->files, file)) return fail_memory(&job->error);
    }
    return GA4_OK;
}

static void redo_from(Plan *plan, int32_t date) {
    plan->rows_from = LESSER(plan->rows_from, date);
}

static void compare_exports(TableSet tables, int32_t earliest, Plan *plan) {
    for (size_t i = 0; i < plan->days.count; i++) {
        ExportDay *day = &plan->days.items[i];
        if (day->is_changed) plan->exports_from = LESSER(plan->exports_from, day->record.date);
        if (day->files) day->flat_tables = (day->is_changed ? tables : plan->new_rules) & ~DERIVED_TABLES;
        /* A file of rates that no longer reaches back to a date changes nothing there. */
        uint64_t rates = rates_digest(&plan->settings, day->record.date);
        if (rates == 0 || rates == day->record.rates || (day->record.date < earliest && !day->is_unread)) continue;
        day->record.rates = rates;
        redo_from(plan, day->record.date);
    }
}

/* Past the day after the last export, which `checks` may call missing, a date has no rows to flag. */
static void compare_finality(Plan *plan) {
    const BrandRecord *brand = plan->record;
    BeforeDaily before = {0};
    for (size_t i = 0; i < brand->days.count; i++)
        before_daily_add(&before, brand->days.items[i].date, brand->days.items[i].kind);
    for (const DayRecord *day = brand->days.items; day && day < brand->days.items + brand->days.count; day++) {
        if (is_provisional(&before, day->date, day->kind) != is_provisional(&plan->before_daily, day->date, day->kind))
            redo_from(plan, day->date);
    }
    if (brand->first_open_date == plan->first_open_date || brand->first_open_date == NO_DATE) return;
    int32_t first_flipped = LESSER(brand->first_open_date, plan->first_open_date);
    int32_t last = plan->days.count ? last_export_date(plan) + 1 : NEVER_DATE;
    if (brand->partitions.count) last = GREATER(last, brand->partitions.items[brand->partitions.count - 1].date);
    if (first_flipped <= last) redo_from(plan, first_flipped);
}

/* A partition that was deleted is made again if it can be, and one that is back may be out of date. */
static void look_for_partitions(const PartitionFolder *folder, int32_t earliest, Plan *plan) {
    for (size_t i = 0; i < plan->record->partitions.count; i++) {
        PartitionRecord *partition = &plan->record->partitions.items[i];
        TableSet table = TABLE_BIT(partition->table);
        partition->is_computed = false;
        if (partition->is_removed) continue;
        if (is_published(folder, partition)) {
            plan->has_work |= partition->is_missing;
            continue;
        }
        ExportDay *day = (ExportDay *)export_day(plan, partition->date);
        if (day && day->files) day->flat_tables |= table & ~DERIVED_TABLES;
        if (partition->is_missing) continue;
        partition->is_missing = plan->has_news = true;
        plan->has_work |= partition->rows == 0;
        if (table & DERIVED_TABLES && partition->date >= earliest) redo_from(plan, partition->date);
        if (table & WHOLE_HISTORY_TABLES) redo_from(plan, plan->next_day);
    }
}

static ga4_status find_changes(KeptFolder *folder, Plan *plan) {
    Job *job = folder->out.job;
    const Manifest *manifest = &folder->manifest;
    for (uint64_t tables = manifest->tables; tables;) {
        TableId table = take_lowest_bit(&tables);
        if (rules_hold_from(&plan->settings, plan->record, table) == NEVER_DATE) plan->new_rules |= TABLE_BIT(table);
    }
    plan->exports_from = plan->new_rules & DERIVED_TABLES ? FIRST_DATE : NEVER_DATE;
    plan->rows_from = job->backfill != NO_DATE ? job->backfill : NEVER_DATE;
    int32_t earliest = earliest_row_date(manifest->tables, plan);
    compare_exports(manifest->tables, earliest, plan);
    compare_finality(plan);
    look_for_partitions(&(PartitionFolder){.kept = folder, .brand = plan->record}, earliest, plan);
    if (manifest->tables & TABLE_BIT(TABLE_CHANNEL_PERFORMANCE)) TRY(compare_spend(job, earliest, plan));
    plan->computes_dates = plan->exports_from != NEVER_DATE || plan->rows_from != NEVER_DATE || plan->new_rules;
    if (plan->computes_dates) TRY(plan_start(job, manifest->tables, plan));
    plan->has_work |= plan->computes_dates || tables_with_new_columns(&plan->settings, manifest, plan->record) ||
                      tables_with_new_lookups(&plan->settings, manifest, plan->record);
    for (size_t i = 0; i < plan->days.count; i++) plan->has_work |= plan->days.items[i].flat_tables != 0;
    return GA4_OK;
}

ga4_status plan_brand(KeptFolder *folder, int brand, const Inputs *found, int32_t first_date, Plan *plan) {
    Job *job = folder->out.job;
    const Settings *all = job->settings;
    const char *name = all->brands.items[brand].name.data;
    plan->record = manifest_brand(&folder->manifest, name);
    plan->sound_checkpoints = plan->record->checkpoints.count;
    TRY(narrow_settings(job, name, &plan->settings));
    TRY(take_spend(job, brand, plan));
    job->settings = &plan->settings;
    TRY(take_files(job, brand, found, first_date, plan));
    TRY(list_export_days(job, plan));
    plan->first_open_date = GREATER(job->as_of - all->final_after_days, FIRST_DATE + 1);
    plan->next_day =
        plan->days.count ? LESSER(plan->first_open_date, last_export_date(plan) + 1) : plan->first_open_date;
    return find_changes(folder, plan);
}

ga4_status note_provisional_days(Job *job, const Plan *plan) {
    for (size_t i = 0; i < plan->days.count; i++) {
        const DayRecord *day = &plan->days.items[i].record;
        if (is_provisional(&plan->before_daily, day->date, day->kind) &&
            !pipeline_note_provisional(job->pipeline, 0, day->date))
            return fail_memory(&job->error);
    }
    return GA4_OK;
}

void plan_free(Job *job, Plan *plan) {
    ARRAY_FREE(&job->memory, plan->files);
    ARRAY_FREE(&job->memory, plan->days);
    ARRAY_FREE(&job->memory, plan->spend_rows);
    ARRAY_FREE(&job->memory, plan->spend);
    *plan = (Plan){0};
}
