/* The footer of a Parquet file: its schema, and where each column chunk lies. */
#ifndef GA4_OUTPUT_PARQUET_PARQUET_FOOTER_H
#define GA4_OUTPUT_PARQUET_PARQUET_FOOTER_H

#include "formats/parquet/format.h"
#include "output/format.h"
#include "output/table.h"

/* Of its row groups' entries. Readers take the footer's size for an int32. */
#define FOOTER_MAX (2000 * MIB)

/* A piece's `layout` has one of these per column, each followed by its Statistics struct as counted text.
 * The sizes include the page headers. */
typedef struct {
    int64_t size, uncompressed_size;
    int64_t dictionary_size; /* 0 if there is none */
} ChunkLayout;

/* A footer is these three in turn. `offset` is where the piece starts in the file, and `size_so_far` counts the bytes
 * of the two other parts. */
void footer_begin(Buffer *out, const Table *table, int64_t rows, int64_t row_groups);
void footer_add_row_group(Buffer *out, const Table *table, const Piece *piece, uint64_t offset);
void footer_end(Buffer *out, const Table *table, uint64_t size_so_far);

#endif
