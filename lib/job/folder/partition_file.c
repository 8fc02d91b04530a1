#include "job/folder/partition_file.h"

#include "engine/pipeline.h"
#include "job/inputs/contents.h"
#include "output/batch_rows.h"

#include <unistd.h>

static FileName draft_name_of(const PartitionFolder *folder, const PartitionRecord *record) {
    return partition_draft_name(folder->brand->name, record->table, record->date);
}

static ga4_status stop_writing(PartitionFolder *folder, ga4_status status) {
    if (!folder->writing) return status;
    folder->writing = NULL;
    return draft_close(&folder->draft, status);
}

static int write_to_draft(void *context, const void *bytes, size_t size) {
    PartitionFile *partition = context;
    PartitionFolder *folder = partition->folder;
    const PartitionRecord *record = &partition->record;
    if (folder->writing != partition) {
        if (stop_writing(folder, GA4_OK) != GA4_OK) return 1;
        folder->path = partition_path(&folder->kept->manifest, folder->brand->name, record->table, record->date);
        if (draft_open(&folder->kept->out, draft_name_of(folder, record).text, folder->path.text, &folder->draft) !=
            GA4_OK)
            return 1;
        folder->writing = partition;
        partition->has_draft = true;
    }
    return draft_write(&folder->draft, bytes, size);
}

PartitionFile *partition_file_new(PartitionFolder *folder, TableId table, int32_t date) {
    Job *job = folder->kept->out.job;
    PartitionFile *partition = memory_zeroed(&job->memory, 1, sizeof *partition);
    if (!partition) return NULL;
    partition->record = (PartitionRecord){.date = date, .table = table, .run = folder->kept->manifest.run};
    partition->folder = folder;
    if (table_file_init(&partition->file, pipeline_files(job->pipeline), &job->settings->tables[table],
                        folder->kept->manifest.format, write_to_draft, partition) == GA4_OK)
        return partition;
    memory_free(&job->memory, partition);
    return NULL;
}

ga4_status partition_file_add(PartitionFile *partition, Batch *batch) {
    PartitionRecord *record = &partition->record;
    Job *job = partition->folder->kept->out.job;
    record->rows += batch->rows;
    if (!is_compared_by_bytes(record->table)) record->digest += batch_digest(batch);
    for (Row row = {batch, 0}; record->table == TABLE_CHECKS && row.index < batch->rows; row.index++) {
        CheckName check = failed_check_in(&row);
        if (check != CHECK_NAME_COUNT) record->failed_checks |= 1U << check;
    }
    return job_judge(job, table_file_add(&partition->file, batch));
}

ga4_status partition_file_end(PartitionFile *partition) {
    PartitionFolder *folder = partition->folder;
    PartitionRecord *record = &partition->record;
    Job *job = folder->kept->out.job;
    ga4_status status = job_judge(job, table_file_end(&partition->file));
    /* NDJSON without rows has no bytes. */
    if (status == GA4_OK && !partition->has_draft && write_to_draft(partition, "", 0) != 0) status = job->error.status;
    TRY(stop_writing(folder, status));
    if (!is_compared_by_bytes(record->table)) return GA4_OK;
    const char *path = job_printf(job, "%s/" DRAFTS_NAME "/%s", job->out, draft_name_of(folder, record).text);
    status = path ? hash_contents(job, path, INT64_MAX, &record->digest) : fail_memory(&job->error);
    return status == GA4_BAD_INPUT ? job->error.status = GA4_IO_ERROR : status;
}

void partition_file_close(PartitionFile *partition) {
    if (partition->folder->writing == partition) stop_writing(partition->folder, GA4_STOPPED);
    table_file_free(&partition->file);
}

void remove_partition_draft(const PartitionFolder *folder, const PartitionRecord *record) {
    unlinkat(folder->kept->out.drafts, draft_name_of(folder, record).text, 0);
}
