#include "job/folder/partitions.h"

#include "engine/pipeline.h"
#include "job/folder/restate.h"
#include "output/batch_rows.h"

typedef struct {
    Sink sink;
    Partitions *partitions;
} PartitionSink;

Partitions partitions_of(KeptFolder *folder, BrandRecord *brand) {
    return (Partitions){
        .folder = {.kept = folder, .brand = brand},
        .forced_from = NEVER_DATE,
        .skipped_users = {folder->forgotten.hashes.count ? is_forgotten_user : NULL, &folder->forgotten},
        .forced_tables = tables_with_new_columns(folder->out.job->settings, &folder->manifest, brand)};
}

/* Gives where it is among the open ones, or belongs. */
static PartitionFile *search(const Partitions *partitions, PartitionRecord key, size_t *place) {
    *place = 0;
    for (size_t end = partitions->open.count; *place < end;) {
        size_t middle = (*place + end) / 2;
        int order = compare_partitions(&partitions->open.items[middle]->record, &key);
        if (order == 0) return partitions->open.items[middle];
        if (order < 0) *place = middle + 1;
        if (order > 0) end = middle;
    }
    return NULL;
}

PartitionFile *partitions_find(const Partitions *partitions, TableId table, int32_t date) {
    return search(partitions, (PartitionRecord){.date = date, .table = table}, &(size_t){0});
}

PartitionFile *partitions_open(Partitions *partitions, TableId table, int32_t date) {
    size_t low;
    PartitionFile *found = search(partitions, (PartitionRecord){.date = date, .table = table}, &low);
    if (found) return found;
    Job *job = partitions->folder.kept->out.job;
    PartitionFile *added = ARRAY_RESERVE(&job->memory, partitions->open, partitions->open.count + 1)
                               ? partition_file_new(&partitions->folder, table, date)
                               : NULL;
    if (!added) {
        fail_memory(&job->error);
        return NULL;
    }
    PartitionFile **slot = partitions->open.items + low;
    memmove((void *)(slot + 1), (void *)slot, (partitions->open.count++ - low) * sizeof *slot);
    return *slot = added;
}

/* Even a batch of one row has buffers for every column, and a long history has thousands of partitions. */
static ga4_status add_share(Partitions *partitions, PartitionFile *partition, const Batch *batch) {
    Job *job = partitions->folder.kept->out.job;
    Batch *share =
        batch_select(batch, partitions->order.items + partition->share_end - partition->share, partition->share);
    partition->share = partition->share_end = 0;
    if (!share) return fail_memory(&job->error);
    if (!partition->file.first) partitions->overhead += (size_t)batch->table->column_count * KIB;
    TRY(partition_file_add(partition, share));
    if (partitions->overhead <= job->settings->memory_limit / 16) return GA4_OK;
    partitions->overhead = 0;
    for (size_t i = 0; i < partitions->open.count; i++)
        TRY(job_judge(job, table_file_flush(&partitions->open.items[i]->file)));
    return GA4_OK;
}

static ga4_status find_targets(Partitions *partitions, const Batch *batch) {
    const Column *dates = &batch->columns[COLUMN_DATE];
    PartitionFile *target = NULL;
    int32_t last_date = INT32_MAX;
    for (uint32_t row = 0; row < batch->rows; row++) {
        int32_t date = cell_is_null(dates, row) ? NO_DATE : (int32_t)cell_int(dates, GA4_TYPE_DATE, row);
        if (date != last_date) {
            int32_t place = partitions->placement.place(partitions->placement.context, batch->table->id, date);
            target = place == NO_DATE ? NULL : partitions_open(partitions, batch->table->id, place);
            if (!target && place != NO_DATE) return GA4_NO_MEMORY;
            last_date = date;
        }
        bool is_erased = batch->table->id == TABLE_REJECTS &&
                         mentions_forgotten(&partitions->folder.kept->forgotten,
                                            ga4_row_text(&(Row){(Batch *)batch, row}, REJECTS_TEXT));
        partitions->targets.items[row] = is_erased ? NULL : target;
        if (target && !is_erased) target->share++;
    }
    return GA4_OK;
}

/* A counting sort: each partition's rows come to stand together in `order`. */
ga4_status partitions_add(Partitions *partitions, const Batch *batch) {
    Job *job = partitions->folder.kept->out.job;
    if (!ARRAY_RESERVE(&job->memory, partitions->targets, batch->rows) ||
        !ARRAY_RESERVE(&job->memory, partitions->order, batch->rows + 1)) {
        return fail_memory(&job->error);
    }
    TRY(find_targets(partitions, batch));
    PartitionFile **targets = partitions->targets.items;
    for (uint32_t row = 0, next = 1; row < batch->rows; row++) {
        PartitionFile *target = targets[row];
        if (!target) continue;
        if (!target->share_end) {
            target->share_end = next;
            next += target->share;
        }
        partitions->order.items[target->share_end++] = row;
    }
    for (uint32_t row = 0; row < batch->rows; row++) {
        if (targets[row] && targets[row]->share) TRY(add_share(partitions, targets[row], batch));
    }
    return GA4_OK;
}

/* The cause of a failure is on the job. */
static ga4_status sort_out(Sink *sink, Batch *batch) {
    return partitions_add(((PartitionSink *)sink)->partitions, batch) == GA4_OK ? GA4_OK : sink_stopped(sink);
}

static ga4_status add_whole(Sink *sink, Batch *batch) {
    Partitions *partitions = ((PartitionSink *)sink)->partitions;
    TableId table = batch->table->id;
    PartitionFile *partition =
        partitions_open(partitions, table, partitions->placement.place(partitions->placement.context, table, NO_DATE));
    if (!partition) batch_free(batch);
    return partition && partition_file_add(partition, batch) == GA4_OK ? GA4_OK : sink_stopped(sink);
}

ga4_status partitions_begin(Partitions *partitions, TableSet tables, Placement placement) {
    static const SinkKind by_date = {.add = sort_out}, whole = {.keeps_batches = true, .add = add_whole};
    Job *job = partitions->folder.kept->out.job;
    partitions->placement = placement;
    TRY(job_open_pipeline(job));
    pipeline_skip_users(job->pipeline, partitions->skipped_users);
    while (tables) {
        TableId table = take_lowest_bit(&tables);
        Sink *sink;
        TRY(job_judge(job, pipeline_subscribe(job->pipeline, table, TABLE_BIT(table) & FLAT_TABLES ? &whole : &by_date,
                                              sizeof(PartitionSink), &sink)));
        ((PartitionSink *)sink)->partitions = partitions;
    }
    return job_judge(job, ga4_flush(job->pipeline)); /* which starts it */
}

static bool has_file(const PartitionFile *partition) {
    return partition->record.rows || partition->when_empty == EMPTY_IS_WRITTEN;
}

static bool differs(const Partitions *partitions, const PartitionFile *partition) {
    const PartitionRecord *record = &partition->record;
    const PartitionRecord *old = find_partition(partitions->folder.brand, record->table, record->date);
    if (old && old->is_removed) old = NULL;
    if (partition->is_void) return false;
    if (!has_file(partition)) return old && (old->rows || partition->when_empty == EMPTY_IS_REMOVED);
    bool is_forced = partitions->forced_tables & TABLE_BIT(record->table) ||
                     (record->date == UNDATED_PARTITION ? LAST_DATE : record->date) >= partitions->forced_from;
    return is_forced || !old || old->is_missing || old->rows != record->rows || old->digest != record->digest;
}

static bool needs_encoding(const Partitions *partitions, const PartitionFile *partition) {
    return has_file(partition) && !partition->is_void &&
           (is_compared_by_bytes(partition->record.table) || differs(partitions, partition));
}

ga4_status partitions_end(Partitions *partitions) {
    Job *job = partitions->folder.kept->out.job;
    for (size_t i = 0; i < partitions->open.count; i++) {
        PartitionFile *partition = partitions->open.items[i];
        if (needs_encoding(partitions, partition)) TRY(job_judge(job, table_file_flush(&partition->file)));
    }
    for (size_t i = 0; i < partitions->open.count; i++) {
        PartitionFile *partition = partitions->open.items[i];
        PartitionRecord *record = &partition->record;
        PartitionRecord *old = find_partition(partitions->folder.brand, record->table, record->date);
        if (old && !partition->is_void) old->is_computed = true;
        if (needs_encoding(partitions, partition)) TRY(partition_file_end(partition));
        if (!differs(partitions, partition)) continue;
        record->is_removed = !has_file(partition);
        if (!ARRAY_PUSH(&job->memory, partitions->changes, *record)) return fail_memory(&job->error);
        partition->has_draft = false;
        job->counts.partitions_replaced++;
        job->counts.rows[record->table] += record->rows;
        TRY(job_progress(job));
    }
    return GA4_OK;
}

bool partitions_have_computed(const Partitions *partitions, TableId table, int32_t date) {
    const PartitionRecord *old = find_partition(partitions->folder.brand, table, date);
    for (size_t i = 0; !old && i < partitions->changes.count; i++) {
        if (partitions->changes.items[i].table == table && partitions->changes.items[i].date == date) return true;
    }
    return old && old->is_computed;
}

void partitions_close(Partitions *partitions) {
    Job *job = partitions->folder.kept->out.job;
    for (size_t i = 0; i < partitions->open.count; i++) partition_file_close(partitions->open.items[i]);
    job_close_pipeline(job);
    for (size_t i = 0; i < partitions->open.count; i++) {
        PartitionFile *partition = partitions->open.items[i];
        if (partition->has_draft) remove_partition_draft(&partitions->folder, &partition->record);
        memory_free(&job->memory, partition);
    }
    partitions->open.count = partitions->overhead = 0;
}

ga4_status partitions_record(Partitions *partitions) {
    Job *job = partitions->folder.kept->out.job;
    BrandRecord *brand = partitions->folder.brand;
    if (!ARRAY_RESERVE(&job->memory, brand->partitions, brand->partitions.count + partitions->changes.count)) {
        return fail_memory(&job->error);
    }
    BrandRecord sorted = *brand;
    for (size_t i = 0; i < partitions->changes.count; i++) {
        const PartitionRecord *change = &partitions->changes.items[i];
        PartitionRecord *old = find_partition(&sorted, change->table, change->date);
        *(old ? old : &brand->partitions.items[brand->partitions.count++]) = *change;
    }
    partitions->changes.count = 0;
    sort_partitions(brand);
    return GA4_OK;
}

void partitions_free(Partitions *partitions) {
    const Memory *memory = &partitions->folder.kept->out.job->memory;
    for (size_t i = 0; i < partitions->changes.count; i++)
        remove_partition_draft(&partitions->folder, &partitions->changes.items[i]);
    ARRAY_FREE(memory, partitions->open);
    ARRAY_FREE(memory, partitions->targets);
    ARRAY_FREE(memory, partitions->order);
    ARRAY_FREE(memory, partitions->changes);
}
