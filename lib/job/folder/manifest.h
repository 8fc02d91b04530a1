/* OUT/manifest.json: what the folder holds, and what it was made from. docs/update.md gives the format. */
#ifndef GA4_JOB_FOLDER_MANIFEST_H
#define GA4_JOB_FOLDER_MANIFEST_H

#include "base/buffer.h"
#include "base/date.h"
#include "event/event.h"
#include "job/inputs/export_name.h"
#include "job/out_folder.h"

#define MANIFEST_NAME "manifest.json"
#define NEVER_DATE INT32_MAX

enum { MANIFEST_VERSION = 2 };

/* Of the partition for rows without a date, for a table that covers the whole history, and for one without rows. */
enum { UNDATED_PARTITION = FIRST_DATE };

typedef struct {
    int32_t date;
    ExportKind kind;
    uint64_t stamp;    /* of the files' sizes and times: while it holds, the contents need not be hashed again */
    uint64_t contents; /* of their bytes */
    uint64_t rates;    /* of the exchange rates that the date took */
    int64_t files, first_size; /* 0 if unknown */
    bool is_left_out;          /* it was deleted before a checkpoint held it */
} DayRecord;

typedef struct {
    int32_t date;
    uint64_t digest; /* 0 once the files have no row of this date any more */
    bool is_changed; /* by this job; it is not written */
} SpendRecord;

typedef struct {
    int32_t next_day; /* it holds every export before this date */
    int64_t run;      /* that wrote it */
} CheckpointRecord;

typedef struct {
    int32_t date;
    TableId table;
    int64_t rows, run;
    uint64_t digest;
    bool is_removed;        /* by this run */
    bool is_missing;        /* someone has deleted or damaged the file */
    bool is_computed;       /* by this job, whether or not it differed; it is not written */
    uint32_t failed_checks; /* a bit for each CheckName */
} PartitionRecord;

/* The rules of a table's partitions from a date until the next such record. */
typedef struct {
    TableId table;
    int32_t from;
    uint64_t digest; /* 0: the table was not made */
    int64_t run;     /* whose configuration and release they are; 0 if unknown */
} RulesRecord;

/* Digests of what all of a table's partitions have in common; `columns` is 0 if unknown. */
typedef struct {
    uint64_t columns, lookups;
} TableShape;

/* Each list is in order of date. */
typedef struct {
    const char *name;
    int32_t first_open_date; /* the day after the watermark; NO_DATE for a brand that was never computed */
    int32_t reach;           /* the earliest date of a row that the exports after the last checkpoint have a say in */
    TableShape shapes[TABLE_COUNT];
    ARRAY(DayRecord) days;
    ARRAY(SpendRecord) spend;
    ARRAY(CheckpointRecord) checkpoints;
    ARRAY(PartitionRecord) partitions;
    ARRAY(RulesRecord) rules;      /* by table first */
    ARRAY(int32_t) needs_backfill; /* dates that a change of the exports could not reach */
} BrandRecord;

/* All zeros is that of an empty folder. */
typedef struct {
    int64_t run;
    Format format;
    TableSet tables;
    int64_t forgotten_ids;
    bool is_of_version_1; /* as it was read */
    ARRAY(BrandRecord) brands;
} Manifest;

/* Names go into the arena. Free the manifest whatever the status. */
ga4_status manifest_parse(Text json, Arena *arena, Manifest *manifest, Error *error);
void manifest_print(const Manifest *manifest, Buffer *json);
void manifest_free(Manifest *manifest, const Memory *memory);

/* Counts another run, and forgets what the last one removed. */
void manifest_begin_run(Manifest *manifest);

/* NULL if it has none of that name. */
BrandRecord *manifest_brand(const Manifest *manifest, const char *name);

/* By date, then table. */
int compare_partitions(const void *left, const void *right);
void sort_partitions(BrandRecord *brand);
/* NULL if there is none. */
PartitionRecord *find_partition(const BrandRecord *brand, TableId table, int32_t date);

/* "sessions/north/20260302.parquet", and what it is called among the drafts. */
FileName partition_path(const Manifest *manifest, const char *brand, TableId table, int32_t date);
FileName partition_draft_name(const char *brand, TableId table, int32_t date);
FileName checkpoint_name(const char *brand, CheckpointRecord checkpoint);

#endif
