#include "job/update/update_flat.h"

#include "job/inputs/contents.h"
#include "job/inputs/feed.h"

typedef struct {
    Draft draft;
    FileName path, draft_name;
} FlatFile;

bool reads_for_flat_tables(const Job *job, const Manifest *manifest) {
    return job->keep_going || (manifest->tables & FLAT_TABLES);
}

static ga4_status write_files(Partitions *partitions, const ExportDay *day, TableSet tables, FlatFile *files) {
    Job *job = partitions->out->job;
    const Manifest *manifest = partitions->manifest;
    TRY(job_open_pipeline(job));
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (!(tables & TABLE_BIT(table))) continue;
        FlatFile *file = &files[table];
        file->path = partition_path(manifest, partitions->brand->name, table, day->record.date);
        file->draft_name = partition_draft_name(partitions->brand->name, table, day->record.date);
        TRY(draft_open(partitions->out, file->draft_name.text, file->path.text, &file->draft));
        TRY(job_judge(job, ga4_on_bytes(job->pipeline, BUILT_IN_TABLES[table].name, format_name(manifest->format),
                                        draft_write, &file->draft)));
    }
    error_clear(&job->first_reject);
    TRY(feed_inputs(job, day->files, day->file_count));
    TRY(job_judge(job, ga4_finish(job->pipeline)));
    TRY(refuse_only_rejects(job));
    return tell_unknown_fields(job);
}

static ga4_status offer_file(Partitions *partitions, TableId table, int32_t date, const FlatFile *file) {
    Job *job = partitions->out->job;
    int64_t rows = job_rows_made(job, table);
    uint64_t digest = 0;
    if (rows) {
        const char *path = job_printf(job, "%s/" DRAFTS_NAME "/%s", job->out, file->draft_name.text);
        TRY(path ? hash_contents(job, path, INT64_MAX, &digest) : fail_memory(&job->error));
    }
    return partitions_offer(partitions, table, date, rows, digest);
}

ga4_status update_flat_day(Partitions *partitions, const ExportDay *day) {
    Job *job = partitions->out->job;
    TableSet tables = partitions->manifest->tables & ~DERIVED_TABLES;
    FlatFile files[TABLE_COUNT];
    for (int table = 0; table < TABLE_COUNT; table++) files[table] = (FlatFile){.draft.descriptor = -1};
    ga4_status status =
        reads_for_flat_tables(job, partitions->manifest) ? write_files(partitions, day, tables, files) : GA4_OK;
    for (int table = 0; table < TABLE_COUNT; table++) {
        status = draft_close(&files[table].draft, status);
        if (status == GA4_OK && tables & TABLE_BIT(table))
            status = offer_file(partitions, table, day->record.date, &files[table]);
    }
    job_close_pipeline(job);
    return status;
}
