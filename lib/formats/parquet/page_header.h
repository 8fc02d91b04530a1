/* Reads the header in front of each page. */
#ifndef GA4_FORMATS_PARQUET_PAGE_HEADER_H
#define GA4_FORMATS_PARQUET_PAGE_HEADER_H

#include "base/buffer.h"

typedef struct {
    int64_t type, stored_size, size, entries, encoding;
    bool has_checksum, is_compressed;
    uint32_t checksum;
    int64_t repetition_encoding, definition_encoding; /* version 1 */
    int64_t repetitions_size, definitions_size;       /* version 2 */
} PageHeader;

/* One that is malformed or cut short fails `in`. Otherwise no size or count is negative. */
PageHeader page_header_read(Reader *in);

#endif
