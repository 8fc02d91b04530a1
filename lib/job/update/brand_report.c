#include "job/update/brand_report.h"

#include "users/horizons.h"

/* A failure counts until it is mended, or its date has passed out of reach of every checkpoint and a later run has
 * judged newer dates: else one day that can never be mended would fail the job for ever. */
static void count_failed_checks(Job *job, const BrandRecord *brand) {
    int32_t first_date =
        brand->checkpoints.count ? brand->checkpoints.items->next_day - SESSION_REACH_DAYS : FIRST_DATE;
    int64_t last_run = 0;
    for (size_t i = 0; i < brand->partitions.count; i++) {
        const PartitionRecord *partition = &brand->partitions.items[i];
        if (partition->table == TABLE_CHECKS) last_run = GREATER(last_run, partition->run);
    }
    for (size_t i = 0; i < brand->partitions.count; i++) {
        const PartitionRecord *partition = &brand->partitions.items[i];
        if (partition->date < first_date && partition->run != last_run) continue;
        for (uint64_t failed = partition->failed_checks; failed;) {
            CheckName check = take_lowest_bit(&failed);
            if (!job->settings->checks.is_off[check])
                failed_checks_add(&job->failed_checks, check, text_of(brand->name), partition->date);
        }
    }
}

ga4_status report_on_brand(Job *job, const Manifest *manifest, const BrandRecord *brand) {
    count_failed_checks(job, brand);
    size_t missing = 0;
    FileName first = {""};
    for (size_t i = 0; i < brand->partitions.count; i++) {
        const PartitionRecord *partition = &brand->partitions.items[i];
        if (partition->is_missing && !missing++)
            first = partition_path(manifest, brand->name, partition->table, partition->date);
    }
    if (missing == 0) return GA4_OK;
    return job_notice(job,
                      "brand %s: %zu partition%s deleted or damaged, the first %s/%s; put back the files, or restore "
                      "the exports and backfill",
                      brand->name, missing, missing == 1 ? " is" : "s are", job->out, first.text);
}
