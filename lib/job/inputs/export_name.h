/* What a file's name, and its folder's, say about the export table in it. */
#ifndef GA4_JOB_INPUTS_EXPORT_NAME_H
#define GA4_JOB_INPUTS_EXPORT_NAME_H

#include "base/text.h"

/* The first three are in order of preference. */
typedef enum {
    EXPORT_DAILY,
    EXPORT_FRESH,
    EXPORT_INTRADAY,
    EXPORT_UNDATED,
    EXPORT_USERS,
    EXPORT_PARTIAL, /* a download that has not finished */
    EXPORT_LITTER
} ExportKind;

/* By the extension, in order of preference. It only decides between copies: files are read by their first bytes. */
typedef enum { FORM_PLAIN, FORM_ZSTD, FORM_GZIP, FORM_PARQUET, FORM_AVRO, FORM_OTHER } ExportForm;

enum { SHARD_DIGITS = 12 };

typedef struct {
    ExportKind kind;
    ExportForm form;
    int32_t date;  /* NO_DATE unless it is one of the first three kinds */
    int64_t shard; /* -1 if it has no number */
    bool is_part;  /* a shard, or numbered as Spark, DuckDB, Polars and Snowflake number the files of a table */
    Text stem;     /* the name without its extensions */
} ExportName;

ExportName export_name_of(Text folder_name, Text file_name);

/* Whether the file itself, and not just its folder, is named for a day's table. */
bool bears_table_name(const ExportName *name);

/* The digits of the last "analytics_<id>" in a path, or null. */
Text property_in(Text path);

/* "daily", "fresh" or "intraday". */
const char *export_kind_name(ExportKind kind);

static inline bool is_dated(ExportKind kind) {
    return kind < EXPORT_UNDATED;
}

#endif
