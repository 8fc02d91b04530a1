/* Reading the partitions that are published, and carrying their rows over into new ones. */
#ifndef GA4_JOB_FOLDER_PUBLISHED_H
#define GA4_JOB_FOLDER_PUBLISHED_H

#include "job/folder/partitions.h"

typedef struct {
    bool (*is_wanted)(const char *column); /* NULL: all are */
    ga4_status (*visit)(void *context, Batch *batch);
    void *context;
    bool skips_same_columns; /* reads nothing of a file that has today's columns */

    bool has_same_columns;
    const char *lost_column; /* with values that today's table has no place for; null if there is none */
} Reading;

/* GA4_BAD_INPUT, on the job, if the file is missing or damaged. */
ga4_status read_published(const PartitionFolder *folder, const PartitionRecord *record, Reading *reading);

/* After that failure: marks the record, and gives a notice in place of the error. Any other status passes through. */
ga4_status pass_over_unreadable(Job *job, PartitionRecord *record, ga4_status status);

bool is_published(const PartitionFolder *folder, const PartitionRecord *record);

typedef struct {
    bool (*drops)(void *context, const ga4_row *row); /* NULL drops none */
    void *context;
} RowFilter;

typedef struct {
    RowFilter filter;
    bool joins_lookups; /* anew */
    bool skips_same_columns;

    bool has_altered; /* a row or the columns */
    const char *lost_column;
} Carrying;

/* Adds the rows that are published under its name, if there are any, to a partition of the round. */
ga4_status carry_rows(PartitionFile *partition, Carrying *carrying);

#endif
