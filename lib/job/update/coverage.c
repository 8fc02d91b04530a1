#include "job/update/coverage.h"

#include "job/folder/published.h"
#include "job/update/rule_history.h"
#include "job/update/update_derived.h"

Coverage coverage_of(const Plan *plan) {
    Coverage coverage = {.plan = plan, .first_date = plan->start.first_row, .first_unread = first_unread_date(plan)};
    for (int table = 0; table < TABLE_COUNT; table++)
        coverage.floors[table] = LESSER(rules_hold_from(&plan->settings, plan->record, table), plan->start.first_fresh);
    return coverage;
}

static bool covers(const Coverage *coverage, TableId table, int32_t date) {
    const ExportDay *day = export_day(coverage->plan, date);
    if (day && day->record.is_left_out) return false;
    if (day && day->is_unread) return true;
    int32_t floor = coverage->floors[table];
    return date >= coverage->first_date &&
           (date >= floor || (coverage->first_unread <= floor && has_rules_on(coverage->plan->record, table, date)));
}

bool mixes_rules(const Coverage *coverage, TableId table, int32_t date) {
    const ExportDay *day = export_day(coverage->plan, date);
    return TABLE_BIT(table) & DERIVED_TABLES && date != UNDATED_PARTITION && date < coverage->floors[table] &&
           !(day && day->is_unread);
}

int32_t place_in_coverage(const void *context, TableId table, int32_t date) {
    const Coverage *coverage = context;
    if (TABLE_BIT(table) & WHOLE_HISTORY_TABLES) return UNDATED_PARTITION;
    return date == NO_DATE ? coverage->date_for_undated : covers(coverage, table, date) ? date : NO_DATE;
}

int32_t first_covered_date(const Coverage *coverage) {
    return LESSER(coverage->first_unread, coverage->first_date);
}

ga4_status complete_coverage(const Coverage *coverage, Partitions *partitions) {
    const Plan *plan = coverage->plan;
    for (size_t i = 0; i < plan->record->partitions.count; i++) {
        PartitionRecord *old = &plan->record->partitions.items[i];
        TableSet table = TABLE_BIT(old->table);
        if (!(table & DERIVED_TABLES)) continue;
        if (table & WHOLE_HISTORY_TABLES || covers(coverage, old->table, old->date)) {
            if (!partitions_open(partitions, old->table, old->date)) return GA4_NO_MEMORY;
        } else if (old->date == UNDATED_PARTITION && partitions_find(partitions, old->table, old->date)) {
            ga4_status status =
                carry_rows(partitions_find(partitions, old->table, old->date), &(Carrying){.joins_lookups = true});
            TRY(pass_over_unreadable(partitions->folder.kept->out.job, old, status));
        }
    }
    return GA4_OK;
}
