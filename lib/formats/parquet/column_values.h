/* The values of one column chunk: its dictionary, and its pages' values put into the cells that are not null. */
#ifndef GA4_FORMATS_PARQUET_COLUMN_VALUES_H
#define GA4_FORMATS_PARQUET_COLUMN_VALUES_H

#include "formats/parquet/pages.h"
#include "formats/parquet/values_reader.h"

/* So many entries are decoded at a time, which keeps their levels and values in the nearest cache. */
enum { PARQUET_STEP = 2048 };

typedef struct {
    PageValues page;
    bool has_dictionary;
    size_t dictionary_count, longest_entry;
    Buffer numbers;     /* the dictionary of numbers */
    SharedTexts *texts; /* or of texts */
} ColumnValues;

ColumnValues column_values_of(const Memory *memory, const ParquetNode *leaf);
void column_values_free(ColumnValues *values);

ga4_status column_values_take_page(ColumnValues *values, Pages *pages, const Page *page, Error *error);

/* Fills the cells from `first` on, at most PARQUET_STEP, of which `count` are not null. */
ga4_status column_values_read(ColumnValues *values, ParquetBatch *batch, ParquetCells *cells, size_t first,
                              size_t count, Error *error);

#endif
