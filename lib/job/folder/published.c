#include "job/folder/published.h"

#include "output/batch_rows.h"
#include "output/read_back/table_reader.h"
#include "tables/joins.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

static FileName path_of(const PartitionFolder *folder, const PartitionRecord *record) {
    return partition_path(&folder->kept->manifest, folder->brand->name, record->table, record->date);
}

bool is_published(const PartitionFolder *folder, const PartitionRecord *record) {
    return faccessat(folder->kept->out.folder, path_of(folder, record).text, F_OK, 0) == 0;
}

/* The reader's failures go in `error`, and the visitor's on the job. */
static ga4_status visit_batches(Job *job, TableReader *reader, int64_t rows, Reading *reading, Error *error) {
    TRY(table_reader_open(reader, error));
    reading->has_same_columns = reader->has_same_columns;
    if (reading->has_same_columns && reading->skips_same_columns) return GA4_OK;
    for (Batch *batch;;) {
        TRY(table_reader_next(reader, &batch, error));
        if (!batch) break;
        rows -= batch->rows;
        ga4_status status = reading->visit(reading->context, batch);
        batch_free(batch);
        TRY(status);
        TRY(job_progress(job));
    }
    if (rows) return fail(error, GA4_BAD_INPUT, "it has not the number of rows that the manifest gives");
    if (!reader->lost_column.data) return GA4_OK;
    reading->lost_column = job_printf(job, "%s", reader->lost_column.data);
    return reading->lost_column ? GA4_OK : fail_memory(error);
}

ga4_status read_published(const PartitionFolder *folder, const PartitionRecord *record, Reading *reading) {
    Job *job = folder->kept->out.job;
    FileName path = path_of(folder, record);
    TableReader reader = {.table = &job->settings->tables[record->table],
                          .format = folder->kept->manifest.format,
                          .descriptor = openat(folder->kept->out.folder, path.text, O_RDONLY | O_CLOEXEC),
                          .is_wanted = reading->is_wanted};
    if (reader.descriptor < 0) {
        bool is_gone = errno == ENOENT;
        fail_errno(&job->error, "cannot read %s/%s", job->out, path.text);
        return job->error.status = is_gone ? GA4_BAD_INPUT : GA4_IO_ERROR;
    }
    Error error = {0};
    ga4_status status = visit_batches(job, &reader, record->rows, reading, &error);
    table_reader_close(&reader);
    close(reader.descriptor);
    if (error.status == GA4_OK) return status;
    return fail(&job->error, status, "cannot read %s/%s: %s", job->out, path.text, error.message);
}

ga4_status pass_over_unreadable(Job *job, PartitionRecord *record, ga4_status status) {
    if (status != GA4_BAD_INPUT) return status;
    record->is_missing = true;
    Error cause = job->error;
    error_clear(&job->error);
    return job_notice(job, "%s; it is left as it is", cause.message);
}

typedef struct {
    PartitionFile *partition;
    Carrying *carrying;
} Carrier;

static ga4_status carry_batch(void *context, Batch *batch) {
    const Carrier *carrier = context;
    Carrying *carrying = carrier->carrying;
    Job *job = carrier->partition->folder->kept->out.job;
    if (carrying->joins_lookups) {
        uint64_t before = batch_digest(batch);
        if (!rejoin_lookups(job->settings, batch)) return fail_memory(&job->error);
        carrying->has_altered |= batch_digest(batch) != before;
    }
    uint32_t *rows = memory_alloc(&job->memory, batch->rows * sizeof *rows), count = 0;
    if (!rows) return fail_memory(&job->error);
    for (Row row = {batch, 0}; row.index < batch->rows; row.index++) {
        if (!carrying->filter.drops || !carrying->filter.drops(carrying->filter.context, &row))
            rows[count++] = row.index;
    }
    carrying->has_altered |= count < batch->rows;
    Batch *kept = count ? batch_select(batch, rows, count) : NULL;
    memory_free(&job->memory, rows);
    return kept ? partition_file_add(carrier->partition, kept) : count ? fail_memory(&job->error) : GA4_OK;
}

ga4_status carry_rows(PartitionFile *partition, Carrying *carrying) {
    const PartitionRecord *old =
        find_partition(partition->folder->brand, partition->record.table, partition->record.date);
    if (!old || old->rows == 0) return GA4_OK;
    Reading reading = {.visit = carry_batch,
                       .context = &(Carrier){partition, carrying},
                       .skips_same_columns = carrying->skips_same_columns};
    TRY(read_published(partition->folder, old, &reading));
    carrying->has_altered |= !reading.has_same_columns;
    carrying->lost_column = reading.lost_column;
    return GA4_OK;
}
