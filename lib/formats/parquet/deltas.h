/* Reads DELTA_BINARY_PACKED: a first integer, and blocks of differences in miniblocks of their own bit widths. */
#ifndef GA4_FORMATS_PARQUET_DELTAS_H
#define GA4_FORMATS_PARQUET_DELTAS_H

#include "base/buffer.h"

typedef struct {
    Reader in; /* at the next block or miniblock; followed by a Buffer's padding */
    uint64_t miniblocks, miniblock_size;
    uint64_t unopened; /* differences in the miniblocks to come */
    bool is_at_first;
    uint64_t value, least;
    Text widths; /* of the block's miniblocks to come */
    const char *packed;
    uint64_t left, bit;
    unsigned width;
} Deltas;

/* Whatever is malformed, and a read past the last integer, fails `in`. */
Deltas deltas_of(Text bytes);

/* The bytes after the last integer; null if they are malformed. */
Text deltas_rest(Deltas deltas);

/* Sums wrap around, so the low half is right for 32-bit integers. */
uint64_t deltas_next(Deltas *deltas);

#endif
