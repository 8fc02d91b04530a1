/* One brand's partitions while they are computed: rows are sorted out by date, and what differs becomes a draft.
 *
 * The work comes in rounds, each with a pipeline of its own: `partitions_begin`, rows, `partitions_end` and, whatever
 * has failed, `partitions_close`. */
#ifndef GA4_JOB_FOLDER_PARTITIONS_H
#define GA4_JOB_FOLDER_PARTITIONS_H

#include "job/folder/partition_file.h"

/* Gives the date of the partition for a row of this date, which may be NO_DATE; NO_DATE drops the row. */
typedef struct {
    int32_t (*place)(const void *context, TableId table, int32_t date);
    const void *context;
} Placement;

typedef struct {
    PartitionFolder folder;
    int32_t forced_from; /* from this date on, files are replaced even if their rows are the same */
    TableSet forced_tables;
    ARRAY(PartitionRecord) changes;

    UserFilter skipped_users; /* those that are forgotten, to begin with */

    Placement placement;
    ARRAY(PartitionFile *) open; /* by date, then table */
    size_t overhead;             /* of the batches that they have gathered, beyond the cells */
    ARRAY(PartitionFile *) targets;
    ARRAY(uint32_t) order;
} Partitions;

/* For the job's settings. */
Partitions partitions_of(KeptFolder *folder, BrandRecord *brand);

/* Opens the job's pipeline, and subscribes to the tables. Rows of flat tables are placed as if they had no date. */
ga4_status partitions_begin(Partitions *partitions, TableSet tables, Placement placement);

/* Rows that do not come from the pipeline, in a sealed batch. */
ga4_status partitions_add(Partitions *partitions, const Batch *batch);

/* Makes a partition part of the round, so that it is removed if it gets no rows. NULL when memory runs out. */
PartitionFile *partitions_open(Partitions *partitions, TableId table, int32_t date);

/* NULL if it is not part of the round. */
PartitionFile *partitions_find(const Partitions *partitions, TableId table, int32_t date);

/* Keeps the drafts of the round's partitions that differ from what is published. */
ga4_status partitions_end(Partitions *partitions);

/* Frees the pipeline, and the drafts that were not kept. */
void partitions_close(Partitions *partitions);

/* In any round so far. */
bool partitions_have_computed(const Partitions *partitions, TableId table, int32_t date);

/* Enters the changes into the brand's record. */
ga4_status partitions_record(Partitions *partitions);

/* With the drafts of changes that were not entered. */
void partitions_free(Partitions *partitions);

#endif
