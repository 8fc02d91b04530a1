/* What the reader refuses: damage, and what is past the limits that docs/input.md states. */
#ifndef GA4_FORMATS_PARQUET_REFUSALS_H
#define GA4_FORMATS_PARQUET_REFUSALS_H

#include "base/error.h"

#define PARQUET_FOOTER_MAX (256 * MIB)
#define PARQUET_PAGE_MAX (256 * MIB)
#define PARQUET_PAGE_HEADER_MAX (16 * MIB)
/* Of the pages and dictionaries of all the columns that are read, at one time. */
#define PARQUET_PAGES_MAX (1024 * MIB)
/* Of a batch's cells. */
#define PARQUET_BATCH_MAX (256 * MIB)
enum { PARQUET_FIELDS_MAX = 20000, PARQUET_DEPTH_MAX = 32, PARQUET_BATCH_ROWS_MAX = 2048 };

static inline ga4_status fail_large_parquet_rows(Error *error) {
    fail(error, GA4_BAD_INPUT, "%d rows or fewer together hold more than the limit of %zu MiB", PARQUET_BATCH_ROWS_MAX,
         PARQUET_BATCH_MAX / MIB);
    return GA4_BAD_INPUT;
}

static inline ga4_status fail_damaged_parquet(Error *error, const char *cause) {
    fail(error, GA4_BAD_INPUT, "the Parquet file is damaged: %s", cause);
    return GA4_BAD_INPUT;
}

#endif
