#include "job/update/export_checks.h"

enum { LONGEST_GAP_LISTED = 31 };

int32_t stopped_since(const Plan *plan) {
    if (plan->days.count == 0) return plan->first_open_date;
    /* Yesterday's export can take until the evening. */
    int32_t next = last_export_date(plan) + 1;
    return next < plan->settings.as_of - 1 || next < plan->first_open_date ? next : NO_DATE;
}

/* Until the date is final its export may still come. */
static void add_missing_day(const Plan *plan, Batch *checks, int32_t date, Text message) {
    Row row = batch_add_row(checks);
    set_text(row, COLUMN_BRAND, text_of(plan->record->name));
    set_date(row, COLUMN_DATE, date);
    set_text(row, CHECKS_CHECK, TEXT("export"));
    set_text(row, CHECKS_STATUS, date < plan->first_open_date || plan->days.count == 0 ? TEXT("fail") : TEXT("warn"));
    set_int(row, CHECKS_FOUND, 0);
    set_int(row, CHECKS_TOTAL, 1);
    set_text(row, CHECKS_MESSAGE, message);
}

static void add_missing_days(const Plan *plan, Batch *checks) {
    for (size_t i = 1; i < plan->days.count; i++) {
        int32_t before = plan->days.items[i - 1].record.date;
        int32_t end = LESSER(plan->days.items[i].record.date, before + 1 + LONGEST_GAP_LISTED);
        for (int32_t date = before + 1; date < end; date++) {
            add_missing_day(
                plan, checks, date,
                TEXT("The export of this day is missing. Look for its table in BigQuery, and copy it into the "
                     "brand's exports."));
        }
    }
    if (stopped_since(plan) == NO_DATE) return;
    add_missing_day(
        plan, checks, stopped_since(plan),
        TEXT("The export has stopped: there is none for this day or any later one. Look at the property's BigQuery "
             "link, and at the job that copies its tables."));
}

ga4_status add_export_checks(const Plan *plan, Partitions *partitions) {
    if (plan->settings.checks.is_off[CHECK_EXPORT]) return GA4_OK;
    Batch *checks = batch_new(&plan->settings.tables[TABLE_CHECKS]);
    if (checks) add_missing_days(plan, checks);
    ga4_status status = checks && batch_seal(checks) ? partitions_add(partitions, checks)
                                                     : fail_memory(&partitions->folder.kept->out.job->error);
    batch_free(checks);
    return status;
}
