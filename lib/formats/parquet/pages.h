/* Reads the pages of one column chunk from the file, one at a time: checks them and decompresses them. */
#ifndef GA4_FORMATS_PARQUET_PAGES_H
#define GA4_FORMATS_PARQUET_PAGES_H

#include "formats/parquet/footer_reader.h"

#include <stdatomic.h>

/* Its texts last until the next page, and are followed by a Buffer's padding. */
typedef struct {
    bool is_dictionary;
    int64_t entries, encoding;
    Text repetitions, definitions, values;
} Page;

typedef struct {
    const ParquetNode *leaf;
    int descriptor;
    ChunkPlace unread; /* what of the chunk is still in the file */
    Buffer stored;     /* as the file has it, from `used` on */
    size_t used;
    Buffer decompressed;
    atomic_size_t *held; /* the bytes that the row group's columns hold together */
    size_t largest;      /* of its pages, which is its own part of those */
} Pages;

/* Refuses a chunk that cannot be read, or does not lie before `file_end`. */
ga4_status pages_check_place(const ParquetNode *leaf, const ChunkPlace *place, int64_t file_end, Error *error);

/* The next dictionary page or data page. */
ga4_status pages_next(Pages *pages, Page *page, Error *error);

/* Counts more bytes as held, and refuses those past the limit. */
ga4_status pages_hold(Pages *pages, size_t size, Error *error);

void pages_free(Pages *pages);

#endif
