/* Joins changed spend to the published rows of `channel_performance`, by feeding them back as totals. */
#include "engine/pipeline.h"
#include "job/folder/published.h"
#include "job/update/rule_history.h"
#include "job/update/spend_changes.h"
#include "tables/channel_performance.h"

static bool is_due(const void *brand, const SpendRecord *spend) {
    const PartitionRecord *old = find_partition(brand, TABLE_CHANNEL_PERFORMANCE, spend->date);
    return spend->is_changed && has_rules_on(brand, TABLE_CHANNEL_PERFORMANCE, spend->date) &&
           !(old && old->is_missing);
}

static int32_t place_if_open(const void *partitions, TableId table, int32_t date) {
    return partitions_find(partitions, table, date) ? date : NO_DATE;
}

static ga4_status feed_back(void *context, Batch *batch) {
    Job *job = context;
    count_finished_rows(pipeline_output(job->pipeline), 0, batch);
    return GA4_OK;
}

static bool is_check_of_spend(void *context, const ga4_row *row) {
    (void)context;
    return check_by_name(ga4_row_text(row, CHECKS_CHECK)) == CHECK_UNMATCHED_SPEND;
}

static ga4_status open_checks(Partitions *partitions, int32_t date) {
    const PartitionFolder *folder = &partitions->folder;
    PartitionRecord *old = find_partition(folder->brand, TABLE_CHECKS, date);
    if (!has_rules_on(folder->brand, TABLE_CHECKS, date) || partitions_have_computed(partitions, TABLE_CHECKS, date) ||
        (old && old->is_missing))
        return GA4_OK;
    PartitionFile *checks = partitions_open(partitions, TABLE_CHECKS, date);
    if (!checks) return GA4_NO_MEMORY;
    ga4_status status = carry_rows(checks, &(Carrying){.filter.drops = is_check_of_spend, .joins_lookups = true});
    checks->is_void = status != GA4_OK;
    return pass_over_unreadable(folder->kept->out.job, old, status);
}

static ga4_status rejoin(Partitions *partitions, Plan *plan) {
    const PartitionFolder *folder = &partitions->folder;
    Job *job = folder->kept->out.job;
    TRY(choose_spend(folder, plan, is_due, plan->record));
    TableSet tables = folder->kept->manifest.tables & (TABLE_BIT(TABLE_CHANNEL_PERFORMANCE) | TABLE_BIT(TABLE_CHECKS));
    TRY(partitions_begin(partitions, tables, (Placement){place_if_open, partitions}));
    TRY(note_provisional_days(job, plan));
    for (size_t i = 0; i < plan->spend.count; i++) {
        int32_t date = plan->spend.items[i].date;
        if (!is_due(plan->record, &plan->spend.items[i])) continue;
        if (!partitions_open(partitions, TABLE_CHANNEL_PERFORMANCE, date)) return GA4_NO_MEMORY;
        const PartitionRecord *old = find_partition(plan->record, TABLE_CHANNEL_PERFORMANCE, date);
        if (old && old->rows) TRY(read_published(folder, old, &(Reading){.visit = feed_back, .context = job}));
        TRY(open_checks(partitions, date));
    }
    TRY(job_judge(job, ga4_finish(job->pipeline)));
    return partitions_end(partitions);
}

ga4_status rejoin_spend(Partitions *partitions, Plan *plan) {
    bool has_any = false;
    for (size_t i = 0; i < plan->spend.count; i++) {
        SpendRecord *spend = &plan->spend.items[i];
        spend->is_changed &= !partitions_have_computed(partitions, TABLE_CHANNEL_PERFORMANCE, spend->date);
        has_any |= spend->is_changed;
    }
    ga4_status status = has_any ? rejoin(partitions, plan) : GA4_OK;
    partitions_close(partitions);
    return status;
}
