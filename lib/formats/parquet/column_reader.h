/* Reads one leaf of one row group into batches. */
#ifndef GA4_FORMATS_PARQUET_COLUMN_READER_H
#define GA4_FORMATS_PARQUET_COLUMN_READER_H

#include "formats/parquet/column_values.h"

typedef struct {
    const ParquetSchema *schema;
    int leaf;
    /* The leaves of one list repeat alike, so only the first reads its repetition levels. It makes the cells of so many
     * of the lists around it, from the innermost, as no leaf before it has made. */
    int lists_led;
    bool leads;
    bool is_blank; /* it has no value, and no other leaf needs its levels */
    Pages pages;
    int64_t rows_left;
    size_t page_entries_left;
    Runs repetitions, definitions;
    Buffer ahead; /* repetition levels, of which those from `ahead_used` on are of entries to come */
    size_t ahead_used;
    ColumnValues values;
} ParquetColumn;

/* Reads its first pages ahead of the first batch, to which it leaves any failure. */
void parquet_column_open(ParquetColumn *column);

/* Adds the batch's rows, after the columns before it. It frees itself after the last row. Errors name it. */
ga4_status parquet_column_read(ParquetColumn *column, ParquetBatch *batch, Error *error);

void parquet_column_free(ParquetColumn *column);

#endif
