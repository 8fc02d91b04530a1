/* One brand's partitions while they are computed: rows are sorted out by date, and what differs becomes a draft. */
#ifndef GA4_JOB_UPDATE_PARTITIONS_H
#define GA4_JOB_UPDATE_PARTITIONS_H

#include "job/out_folder.h"
#include "job/update/manifest.h"

typedef struct Partition Partition;

typedef struct {
    OutFolder *out;
    const Manifest *manifest;
    BrandRecord *brand;
    int32_t forced_from; /* from this date on, files are replaced even if their rows are the same */
    int32_t first_date;  /* rows dated earlier are dropped */
    int32_t date_for_undated;
    ARRAY(Partition *) open; /* by date, then table */
    size_t held;             /* bytes of rows that are not encoded yet */
    ARRAY(Row) targets;
    ARRAY(uint64_t) hashes;
    Encoder *encoder;
    Piece piece;
    ARRAY(PartitionRecord) changes;
} Partitions;

/* Takes the rows of a sealed batch of a derived table. */
ga4_status partitions_add(Partitions *partitions, const Batch *batch);

/* All rows of `tables` from `first_date` on have been added: writes what differs, and removes what has no rows. */
ga4_status partitions_end(Partitions *partitions, TableSet tables);

/* Forgets the rows added so far. */
void partitions_drop_rows(Partitions *partitions);

/* For a partition whose draft the caller has written: keeps the draft if it differs from what is there. */
ga4_status partitions_offer(Partitions *partitions, TableId table, int32_t date, int64_t rows, uint64_t digest);

/* Enters the changes into the brand's record. */
ga4_status partitions_record(Partitions *partitions);

void partitions_free(Partitions *partitions);

#endif
