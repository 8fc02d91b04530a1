/* OUT/manifest.json: what the folder holds, and what it was made from. docs/update.md gives the format. */
#ifndef GA4_JOB_UPDATE_MANIFEST_H
#define GA4_JOB_UPDATE_MANIFEST_H

#include "base/buffer.h"
#include "job/inputs/export_name.h"
#include "job/out_folder.h"

#define MANIFEST_NAME "manifest.json"

enum { MANIFEST_VERSION = 1 };

typedef struct {
    int32_t date;
    ExportKind kind;
    uint64_t stamp;    /* of the files' sizes and times: while it holds, the contents need not be hashed again */
    uint64_t contents; /* of their bytes */
} DayRecord;

typedef struct {
    int32_t date;
    uint64_t digest;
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
    bool is_removed; /* by this run */
} PartitionRecord;

/* Each list is in order of date. */
typedef struct {
    const char *name;
    uint64_t rules;
    int32_t first_open_date; /* the day after the watermark; NO_DATE for a brand that was never computed */
    int32_t reach;           /* the earliest date of a row that the exports after the last checkpoint have a say in */
    ARRAY(DayRecord) days;
    ARRAY(SpendRecord) spend;
    ARRAY(CheckpointRecord) checkpoints;
    ARRAY(PartitionRecord) partitions;
} BrandRecord;

/* All zeros is that of an empty folder. */
typedef struct {
    int64_t run;
    Format format;
    TableSet tables;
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

typedef struct {
    char text[16];
} DateText;

DateText date_text(int32_t date);

#endif
