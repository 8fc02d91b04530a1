/* Reads the footer of a Parquet file: its schema, and where each column chunk lies. */
#ifndef GA4_FORMATS_PARQUET_FOOTER_READER_H
#define GA4_FORMATS_PARQUET_FOOTER_READER_H

#include "formats/parquet/schema.h"

typedef struct {
    int64_t offset, size; /* in the file */
    int64_t entries;      /* values, nulls and empty lists */
    int64_t nulls;        /* by its statistics, with the empty lists; 0 if they do not say */
    int64_t decompressed_size;
    int64_t codec, physical;
    bool is_elsewhere, is_encrypted;
} ChunkPlace;

typedef struct {
    ParquetSchema schema;
    int64_t rows;
    int64_t start; /* in the file */
    Buffer bytes;
    Reader groups; /* at the next row group */
    size_t groups_left;
} ParquetFooter;

/* Free it also after a failure. */
ga4_status parquet_footer_read(const Memory *memory, int descriptor, ParquetFooter *footer, Error *error);
void parquet_footer_free(ParquetFooter *footer);

/* Takes the next of `groups_left`, and fills a place for each of the schema's columns. */
ga4_status parquet_next_group(ParquetFooter *footer, ChunkPlace *places, int64_t *rows, Error *error);

/* Appends so many bytes of the file, which the caller knows it to have. */
ga4_status parquet_load(int descriptor, int64_t offset, size_t size, Buffer *to, Error *error);

#endif
