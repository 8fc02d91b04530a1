#include "job/update/update_flat.h"

#include "job/inputs/feed.h"

bool reads_for_flat_tables(const Job *job, const ExportDay *day) {
    /* Without `keep_going`, a record that is rejected fails the derived tables' pass. */
    return day->flat_tables & (job->keep_going ? ALL_TABLES : FLAT_TABLES);
}

static int32_t place_by_export(const void *day, TableId table, int32_t date) {
    (void)table, (void)date;
    return ((const ExportDay *)day)->record.date;
}

static ga4_status read_day(Job *job, const ExportDay *day) {
    error_clear(&job->first_reject);
    TRY(feed_inputs(job, day->files, day->file_count));
    TRY(job_judge(job, ga4_finish(job->pipeline)));
    TRY(refuse_only_rejects(job));
    return tell_unknown_fields(job);
}

static ga4_status compute(Partitions *partitions, const ExportDay *day) {
    Job *job = partitions->folder.kept->out.job;
    TableSet tables = day->flat_tables;
    TRY(partitions_begin(partitions, tables, (Placement){place_by_export, day}));
    while (tables) {
        if (!partitions_open(partitions, take_lowest_bit(&tables), day->record.date)) return GA4_NO_MEMORY;
    }
    if (reads_for_flat_tables(job, day)) TRY(read_day(job, day));
    return partitions_end(partitions);
}

ga4_status update_flat_day(Partitions *partitions, const ExportDay *day) {
    ga4_status status = compute(partitions, day);
    partitions_close(partitions);
    return status;
}
