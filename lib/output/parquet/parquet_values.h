/* The encodings inside a Parquet data page. */
#ifndef GA4_OUTPUT_PARQUET_PARQUET_VALUES_H
#define GA4_OUTPUT_PARQUET_PARQUET_VALUES_H

#include "output/batch.h"

/* One column of some sealed batches. */
typedef struct {
    const Batch *const *batches;
    size_t count;
    int column;
    ga4_type type;
    size_t rows, filled;
} Cells;

/* Which rows are null: the definition levels, with their size in front. */
void encode_levels(const Cells *cells, Buffer *out);

/* The filled cells in PLAIN encoding. */
void encode_plain(const Cells *cells, Buffer *out);

/* ParquetDictionary codes of 1 to 16 bits in RLE_DICTIONARY encoding. Reads up to 16 bytes past the last. */
void encode_codes(const uint16_t *codes, size_t count, unsigned width, Buffer *out);

#endif
