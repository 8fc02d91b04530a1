/* The least and greatest value of a column chunk, by which readers skip row groups. */
#ifndef GA4_OUTPUT_PARQUET_PARQUET_STATISTICS_H
#define GA4_OUTPUT_PARQUET_PARQUET_STATISTICS_H

#include "base/buffer.h"

#include <ga4/table.h>

/* Longer text is shortened to a bound that still holds. */
enum { BOUND_MAX = 64 };

/* In PLAIN encoding, but text has no length in front. One byte over BOUND_MAX shows that there was more. */
typedef struct {
    char bytes[BOUND_MAX + 1];
    size_t length;
} Bound;

/* Start one as `(Statistics){.type = type}`. */
typedef struct {
    ga4_type type;
    int64_t nulls, nans; /* the caller counts these */
    bool has_bounds;
    Bound least, greatest;
} Statistics;

/* Takes in `count` values in PLAIN encoding, which are followed by a Buffer's padding. */
void statistics_add(Statistics *statistics, const char *plain, size_t count);

/* Appends the Thrift struct. */
void statistics_encode(const Statistics *statistics, Buffer *out);

#endif
