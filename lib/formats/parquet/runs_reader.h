/* Reads Parquet's RLE encoding of levels and dictionary codes: a series of runs, each of one value repeated or of
 * values with their bits packed. */
#ifndef GA4_FORMATS_PARQUET_RUNS_READER_H
#define GA4_FORMATS_PARQUET_RUNS_READER_H

#include "base/buffer.h"

/* What is decoded into has room for so many values more. */
enum { RUNS_SLACK = 64 };

typedef struct {
    Reader in; /* at the next run; followed by a Buffer's padding */
    unsigned width;
    size_t left;        /* in this run */
    const char *packed; /* NULL if it repeats `value` */
    size_t bit;
    uint32_t value;
} Runs;

/* The width is at most 7 for levels and 32 for codes. */
static inline Runs runs_of(Text bytes, unsigned width) {
    return (Runs){.in = reader_of(bytes), .width = width};
}

/* If the next `count` values are one repeated, takes them and gives it. Else -1. */
int runs_take_constant(Runs *runs, size_t count);

/* These are false if there are too few values, or a code is not below `limit`. */
bool runs_read_levels(Runs *runs, uint8_t *levels, size_t count);
bool runs_read_codes(Runs *runs, uint32_t *codes, size_t count, size_t limit);

#endif
