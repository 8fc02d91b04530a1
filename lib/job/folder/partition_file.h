/* One partition on its way into a draft. */
#ifndef GA4_JOB_FOLDER_PARTITION_FILE_H
#define GA4_JOB_FOLDER_PARTITION_FILE_H

#include "engine/deliver/table_file.h"
#include "job/folder/kept_folder.h"

typedef struct PartitionFile PartitionFile;

/* What a brand's partitions share. A long history has more of them than a process has descriptors, so only the draft
 * that was last written to is open. */
typedef struct {
    KeptFolder *kept;
    BrandRecord *brand;
    const PartitionFile *writing;
    FileName path;
    Draft draft;
} PartitionFolder;

struct PartitionFile {
    PartitionRecord record;
    PartitionFolder *folder;
    TableFile file;
    bool has_draft;
    bool is_void;                                                             /* what is published stays */
    enum { EMPTY_IS_NO_FILE, EMPTY_IS_WRITTEN, EMPTY_IS_REMOVED } when_empty; /* the first spares a file without rows */
    uint32_t share, share_end; /* of the rows of a batch that is being sorted out */
};

/* It works through the job's pipeline, and must outlast it. NULL when memory runs out. */
PartitionFile *partition_file_new(PartitionFolder *folder, TableId table, int32_t date);

/* Takes over a sealed batch. */
ga4_status partition_file_add(PartitionFile *partition, Batch *batch);

/* Completes the draft, and the record's digest. */
ga4_status partition_file_end(PartitionFile *partition);

/* Before the pipeline is freed. */
void partition_file_close(PartitionFile *partition);

void remove_partition_draft(const PartitionFolder *folder, const PartitionRecord *record);

/* The others are compared by their rows, in any order, and need not be encoded to find that they are the same. */
static inline bool is_compared_by_bytes(TableId table) {
    return !(TABLE_BIT(table) & DERIVED_TABLES);
}

#endif
