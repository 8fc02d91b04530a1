#include "job/update/update_brand.h"

#include "job/folder/restate.h"
#include "job/update/checkpoints.h"
#include "job/update/rule_history.h"
#include "job/update/spend_changes.h"
#include "job/update/update_derived.h"
#include "job/update/update_flat.h"

static ga4_status note_backfill(Job *job, BrandRecord *brand, int32_t date, const char *cause) {
    size_t place = 0, count = brand->needs_backfill.count;
    while (place < count && brand->needs_backfill.items[place] < date) place++;
    if (place < count && brand->needs_backfill.items[place] == date) return GA4_OK;
    if (!ARRAY_PUSH(&job->memory, brand->needs_backfill, date)) return fail_memory(&job->error);
    int32_t *slot = brand->needs_backfill.items + place;
    memmove(slot + 1, slot, (count - place) * sizeof *slot);
    *slot = date;
    return job_notice(job, "brand %s, %s: %s. To complete it, restore the exports and backfill from that date",
                      brand->name, date_text(date).text, cause);
}

static ga4_status record_what_was_not_reached(Job *job, const Plan *plan, PassResult result) {
    BrandRecord *brand = plan->record;
    while (brand->needs_backfill.count &&
           brand->needs_backfill.items[brand->needs_backfill.count - 1] >= plan->start.first_fresh)
        brand->needs_backfill.count--;
    for (size_t i = 0; i < plan->days.count; i++) {
        const ExportDay *day = &plan->days.items[i];
        int32_t date = day->record.date;
        if (day->is_unread && date < plan->start.horizon) {
            TRY(note_backfill(job, brand, date, "the export came late, so it is attributed from the state at hand"));
        } else if (day->is_changed && !day->is_unread && date < plan->start.first_fresh) {
            TRY(note_backfill(job, brand, date, "the export has changed, but only the flat tables could follow"));
        }
    }
    for (int32_t date = result.first_mixed; date <= result.last_mixed; date++)
        TRY(note_backfill(job, brand, date, "an export that came after a change of rules had a say in it"));
    const char *cause = "a later export holds an event of this date, whose partitions could not be redone";
    return result.stray_date == NO_DATE ? GA4_OK : note_backfill(job, brand, result.stray_date, cause);
}

static ga4_status record_derived(const PartitionFolder *folder, const Plan *plan, PassResult result) {
    Job *job = folder->kept->out.job;
    for (uint64_t tables = folder->kept->manifest.tables & DERIVED_TABLES; tables;) {
        TableId table = take_lowest_bit(&tables);
        TRY(record_rules(folder, table, plan->start.first_fresh, NEVER_DATE));
        for (size_t i = 0; i < plan->days.count; i++) {
            int32_t date = plan->days.items[i].record.date;
            if (is_missed_day(plan, &plan->days.items[i])) TRY(record_rules(folder, table, date, date + 1));
        }
    }
    plan->record->reach = LESSER(result.reach, plan->next_day);
    TRY(record_what_was_not_reached(job, plan, result));
    return record_checkpoints(folder->kept, plan);
}

/* Each export stands for the dates up to the next. */
static ga4_status record_flat(const PartitionFolder *folder, const Plan *plan) {
    for (uint64_t tables = folder->kept->manifest.tables & ~DERIVED_TABLES; tables;) {
        TableId table = take_lowest_bit(&tables);
        int32_t end = plan->days.count ? last_export_date(plan) + 1 : FIRST_DATE;
        TRY(record_rules(folder, table, end, NEVER_DATE));
        for (size_t i = plan->days.count; i-- > 0; end = plan->days.items[i].record.date) {
            const ExportDay *day = &plan->days.items[i];
            if (day->flat_tables & TABLE_BIT(table))
                TRY(record_rules(folder, table, i ? day->record.date : FIRST_DATE, end));
        }
    }
    return GA4_OK;
}

static ga4_status record_inputs(Job *job, const Plan *plan) {
    BrandRecord *brand = plan->record;
    if (!ARRAY_RESERVE(&job->memory, brand->days, plan->days.count) ||
        !ARRAY_RESERVE(&job->memory, brand->spend, plan->spend.count)) {
        return fail_memory(&job->error);
    }
    brand->days.count = plan->days.count;
    for (size_t i = 0; i < plan->days.count; i++) brand->days.items[i] = plan->days.items[i].record;
    brand->spend.count = plan->spend.count;
    for (size_t i = 0; i < plan->spend.count; i++) brand->spend.items[i] = plan->spend.items[i];
    if (plan->computes_dates) brand->first_open_date = plan->first_open_date;
    return GA4_OK;
}

static ga4_status tell_new_rules(Job *job, const Plan *plan) {
    int32_t from = FIRST_DATE;
    int count = __builtin_popcountll(plan->new_rules);
    TableId table = NO_TABLE;
    for (uint64_t tables = plan->new_rules; tables;) {
        table = take_lowest_bit(&tables);
        from = GREATER(from, rules_hold_from(&plan->settings, plan->record, table));
    }
    if (count == 0 || from == NEVER_DATE || plan->record->first_open_date == NO_DATE) return GA4_OK;
    const char *tables = count == 1 ? BUILT_IN_TABLES[table].name : job_printf(job, "%d tables", count);
    if (!tables) return fail_memory(&job->error);
    if (from == FIRST_DATE)
        return job_notice(job, "brand %s: new rules for %s hold for every date", plan->record->name, tables);
    return job_notice(job,
                      "brand %s: new rules for %s hold from %s on. Earlier partitions stay; to redo them, restore "
                      "their exports and backfill",
                      plan->record->name, tables, date_text(from).text);
}

static ga4_status compute(Partitions *partitions, Plan *plan) {
    const PartitionFolder *folder = &partitions->folder;
    Job *job = folder->kept->out.job;
    JobCounts before = job->counts;
    for (size_t i = 0; i < plan->days.count; i++) {
        if (plan->days.items[i].flat_tables) TRY(update_flat_day(partitions, &plan->days.items[i]));
    }
    PassResult result = {0};
    bool has_pass = plan->computes_dates && folder->kept->manifest.tables & DERIVED_TABLES;
    if (has_pass) {
        job->counts.read = before.read; /* those days are about to be counted again */
        TRY(update_derived(partitions, plan, &result));
    }
    TRY(rejoin_spend(partitions, plan));
    /* From here on, whatever fails ends the whole job. */
    TRY(restate_partitions(partitions, (Restating){.joins_lookups = true}));
    if (has_pass) TRY(record_derived(folder, plan, result));
    TRY(record_flat(folder, plan));
    return tell_new_rules(job, plan);
}

ga4_status update_brand(KeptFolder *folder, Plan *plan) {
    Job *job = folder->out.job;
    if (plan->has_work) {
        Partitions partitions = partitions_of(folder, plan->record);
        if (job->backfill != NO_DATE) partitions.forced_from = job->backfill;
        ga4_status status = compute(&partitions, plan);
        partitions_free(&partitions);
        if (status != GA4_OK) discard_checkpoint(folder, plan);
        TRY(status);
    }
    return record_inputs(job, plan);
}

ga4_status update_retired_brand(KeptFolder *folder, BrandRecord *brand) {
    Job *job = folder->out.job;
    if (!tables_with_new_columns(job->settings, &folder->manifest, brand)) return GA4_OK;
    Partitions partitions = partitions_of(folder, brand);
    ga4_status status = restate_partitions(&partitions, (Restating){0});
    partitions_free(&partitions);
    return status;
}
