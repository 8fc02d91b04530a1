#include "job/folder/restate.h"

#include "base/hash.h"
#include "job/folder/erasure.h"
#include "job/folder/published.h"

enum { PARTITIONS_A_ROUND = 64 };

typedef struct {
    Partitions *partitions;
    Job *job;
    Restating how;
    TableSet new_columns, new_lookups, told;
    Erasure erasure;
    bool has_erased_row;
} Restatement;

static uint64_t columns_digest(const Table *table) {
    uint64_t digest = 0;
    for (int i = 0; i < table->column_count; i++)
        digest = hash_text(text_of(table->columns[i].name), digest + table->columns[i].type);
    return digest | 1;
}

TableSet tables_with_new_columns(const Settings *settings, const Manifest *manifest, const BrandRecord *brand) {
    TableSet tables = 0;
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (brand->shapes[table].columns != columns_digest(&settings->tables[table])) tables |= TABLE_BIT(table);
    }
    return tables & manifest->tables;
}

TableSet tables_with_new_lookups(const Settings *settings, const Manifest *manifest, const BrandRecord *brand) {
    TableSet tables = 0;
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (brand->shapes[table].lookups != settings->table_fingerprints[table].lookups) tables |= TABLE_BIT(table);
    }
    return tables & manifest->tables;
}

static ga4_status look_for_erased(void *context, Batch *batch) {
    Restatement *restatement = context;
    for (Row row = {batch, 0}; row.index < batch->rows; row.index++) {
        if (!is_erased_row(&restatement->erasure, &row)) continue;
        restatement->has_erased_row = true;
        restatement->job->counts.rows_erased++;
    }
    return restatement->erasure.event_ids.failed ? fail_memory(&restatement->job->error) : GA4_OK;
}

static ga4_status tell_lost_column(Restatement *restatement, TableId table, const char *column) {
    Job *job = restatement->job;
    const char *name = BUILT_IN_TABLES[table].name;
    if (restatement->how.erases) {
        return fail(&job->error, GA4_BAD_CONFIG,
                    "%s has a column %s that this configuration does not give: use the one that updates %s", name,
                    column, job->out);
    }
    if (restatement->told & TABLE_BIT(table)) return GA4_OK;
    restatement->told |= TABLE_BIT(table);
    return job_notice(job, "brand %s: the old partitions of %s lose the values of %s, which is gone or has a new type",
                      restatement->partitions->folder.brand->name, name, column);
}

static ga4_status restate(Restatement *restatement, const PartitionRecord *old) {
    Partitions *partitions = restatement->partitions;
    TableSet table = TABLE_BIT(old->table);
    restatement->has_erased_row = false;
    if ((restatement->how.erases || old->is_missing) && restatement->erasure.forgotten->hashes.count &&
        has_rows_of_users(&BUILT_IN_TABLES[old->table])) {
        TRY(read_published(&partitions->folder, old,
                           &(Reading){.is_wanted = is_identifying, .visit = look_for_erased, .context = restatement}));
    }
    bool joins = restatement->how.joins_lookups && (restatement->new_lookups & table || old->is_missing);
    /* Version 1 recorded neither the columns nor the checks that failed. */
    bool has_unknown_columns = partitions->folder.brand->shapes[old->table].columns == 0 && old->table != TABLE_CHECKS;
    bool is_due =
        old->is_missing || restatement->has_erased_row || (restatement->new_columns & table && !has_unknown_columns);
    if (!is_due && !joins && !(restatement->new_columns & table)) return GA4_OK;

    PartitionFile *partition = partitions_open(partitions, old->table, old->date);
    if (!partition) return GA4_NO_MEMORY;
    Carrying carrying = {.filter = {restatement->has_erased_row ? is_erased_row : NULL, &restatement->erasure},
                         .joins_lookups = joins,
                         .skips_same_columns = !is_due && !joins};
    partition->is_void = true;
    TRY(carry_rows(partition, &carrying));
    partition->is_void = !is_due && !carrying.has_altered;
    return carrying.lost_column ? tell_lost_column(restatement, old->table, carrying.lost_column) : GA4_OK;
}

static ga4_status restate_some(Restatement *restatement, size_t *next) {
    Partitions *partitions = restatement->partitions;
    BrandRecord *brand = partitions->folder.brand;
    TRY(partitions_begin(partitions, 0, (Placement){0}));
    for (; *next < brand->partitions.count && partitions->open.count < PARTITIONS_A_ROUND; ++*next) {
        PartitionRecord *old = &brand->partitions.items[*next];
        if (old->is_computed || old->rows == 0 || (old->is_missing && !is_published(&partitions->folder, old)))
            continue;
        ga4_status status = restate(restatement, old);
        bool may_pass = !restatement->how.erases || !is_published(&partitions->folder, old);
        TRY(may_pass ? pass_over_unreadable(restatement->job, old, status) : status);
    }
    return partitions_end(partitions);
}

/* So that a view over the table's files works before its first row. */
static ga4_status write_empty_tables(Partitions *partitions) {
    const BrandRecord *brand = partitions->folder.brand;
    TableSet with_rows = 0;
    for (size_t i = 0; i < brand->partitions.count; i++) {
        const PartitionRecord *partition = &brand->partitions.items[i];
        if (partition->rows) with_rows |= TABLE_BIT(partition->table);
    }
    TRY(partitions_begin(partitions, 0, (Placement){0}));
    for (uint64_t tables = partitions->folder.kept->manifest.tables; tables;) {
        TableId table = take_lowest_bit(&tables);
        const PartitionRecord *old = find_partition(brand, table, UNDATED_PARTITION);
        bool is_empty = !(with_rows & TABLE_BIT(table));
        if (!is_empty && (!old || old->rows || old->is_removed)) continue;
        PartitionFile *partition = partitions_open(partitions, table, UNDATED_PARTITION);
        if (!partition) return GA4_NO_MEMORY;
        partition->when_empty = is_empty ? EMPTY_IS_WRITTEN : EMPTY_IS_REMOVED;
    }
    return partitions_end(partitions);
}

ga4_status restate_partitions(Partitions *partitions, Restating restating) {
    KeptFolder *kept = partitions->folder.kept;
    BrandRecord *brand = partitions->folder.brand;
    Job *job = kept->out.job;
    Restatement restatement = {.partitions = partitions,
                               .job = job,
                               .how = restating,
                               .new_columns = tables_with_new_columns(job->settings, &kept->manifest, brand),
                               .new_lookups = tables_with_new_lookups(job->settings, &kept->manifest, brand),
                               .erasure = {&kept->forgotten, restating.owners, .event_ids.memory = &job->memory}};
    ga4_status status = GA4_OK;
    for (size_t next = 0; status == GA4_OK && next < brand->partitions.count; partitions_close(partitions))
        status = restate_some(&restatement, &next);
    erasure_free(&restatement.erasure);
    TRY(status);
    TRY(partitions_record(partitions));
    status = write_empty_tables(partitions);
    partitions_close(partitions);
    TRY(status);
    for (int table = 0; table < TABLE_COUNT; table++) {
        brand->shapes[table].columns = columns_digest(&job->settings->tables[table]);
        if (restating.joins_lookups) brand->shapes[table].lookups = job->settings->table_fingerprints[table].lookups;
    }
    return partitions_record(partitions);
}
