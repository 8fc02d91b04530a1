/* Reads chosen columns of a Parquet file: row group by row group, and each of those in batches, so that only a page and
 * the dictionary of each column are held. Different columns can be read on different threads at once. */
#ifndef GA4_FORMATS_PARQUET_READER_H
#define GA4_FORMATS_PARQUET_READER_H

#include "formats/parquet/column_reader.h"

typedef struct {
    const Memory *memory;
    int descriptor; /* borrowed */
    ParquetFooter footer;
    bool *is_chosen;    /* by node; of leaves only */
    ChunkPlace *places; /* by column */
} ParquetReader;

typedef struct {
    const Memory *memory;
    int64_t rows;
    size_t batch_rows; /* that make a batch of about the size asked for */
    int64_t end;       /* in the file */
    atomic_size_t held;
    size_t column_count;
    ParquetColumn columns[]; /* the chosen ones */
} ParquetGroup;

/* Reads the footer. It must not move afterwards. Free it also after a failure. */
ga4_status parquet_reader_open(ParquetReader *reader, const Memory *memory, int descriptor, Error *error);
void parquet_reader_free(ParquetReader *reader);

/* Chooses a leaf, or every leaf below a node, that can be read. */
void parquet_choose(ParquetReader *reader, int node);

/* The next row group that has rows, or NULL. */
ga4_status parquet_open_group(ParquetReader *reader, size_t batch_size, ParquetGroup **opened, Error *error);
void parquet_group_free(ParquetGroup *group);

#endif
