/* The output tables' schemas, and the view of one row. docs/tables.md gives their meaning. */
#ifndef GA4_TABLE_H
#define GA4_TABLE_H

#include <ga4/arrow.h>
#include <ga4/base.h>
#include <ga4/config.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ga4_type {
    GA4_TYPE_NONE = 0, /* no such column */
    GA4_TYPE_TEXT = 1,
    GA4_TYPE_INT64 = 2,
    GA4_TYPE_DOUBLE = 3,
    GA4_TYPE_BOOL = 4,
    GA4_TYPE_DATE = 5,     /* days since 1970-01-01 */
    GA4_TYPE_TIMESTAMP = 6 /* microseconds since 1970-01-01 UTC */
} ga4_type;

/* A table's schema. A configuration can add columns and so can a later version: find columns by name, once. */
typedef struct ga4_table ga4_table;

/* The table at `index`, or NULL past the last. It and its strings last until the configuration is changed or freed. */
GA4_API const ga4_table *ga4_config_table(const ga4_config *config, int index);
/* The same by name, or NULL if there is no such table. */
GA4_API const ga4_table *ga4_config_find_table(const ga4_config *config, const char *name);

GA4_API const char *ga4_table_name(const ga4_table *table);
GA4_API const char *ga4_table_description(const ga4_table *table);
/* 1 if its rows add up many users, as those of `ecommerce` do; see `ga4_on_part`. */
GA4_API int ga4_table_is_aggregate(const ga4_table *table);
GA4_API int ga4_column_count(const ga4_table *table);
/* The column's position from 0, or -1 if there is none of that name. */
GA4_API int ga4_column_index(const ga4_table *table, const char *name);
GA4_API const char *ga4_column_name(const ga4_table *table, int column);
GA4_API const char *ga4_column_description(const ga4_table *table, int column);
GA4_API ga4_type ga4_column_type(const ga4_table *table, int column);
/* 1 for the columns that together tell the table's rows apart, nulls being equal. Some tables have none. */
GA4_API int ga4_column_is_key(const ga4_table *table, int column);
/* 0 if every row fills it. */
GA4_API int ga4_column_is_nullable(const ga4_table *table, int column);

/* Fills `schema` with the type of the table's batches; the caller releases it. Errors: GA4_NO_MEMORY. */
GA4_API ga4_status ga4_table_arrow_schema(const ga4_table *table, struct ArrowSchema *schema);

/* Writes the table's CREATE TABLE statement for "bigquery" (partitioned by date), "postgresql" or "duckdb".
 * Errors: GA4_BAD_CONFIG for another dialect, GA4_STOPPED if `write` fails, GA4_NO_MEMORY. */
GA4_API ga4_status ga4_table_sql(const ga4_table *table, const char *dialect, ga4_write_fn write, void *context);

/* One row, borrowed: it and its text are valid until the callback that received it returns. */
typedef struct ga4_row ga4_row;

/* The row's schema; it lasts as long as the pipeline. */
GA4_API const ga4_table *ga4_row_table(const ga4_row *row);

/* A null cell, a column out of range and a column of another type all read as 0 or as text with NULL data. */
GA4_API int ga4_row_is_null(const ga4_row *row, int column);
GA4_API ga4_text ga4_row_text(const ga4_row *row, int column);
/* Reads INT64, BOOL, DATE and TIMESTAMP columns. */
GA4_API int64_t ga4_row_int(const ga4_row *row, int column);
GA4_API double ga4_row_double(const ga4_row *row, int column);

#ifdef __cplusplus
}
#endif

#endif
