/* Decompressing the same bytes in every way that the library can. */
#ifndef GA4_TESTS_DECOMPRESSING_H
#define GA4_TESTS_DECOMPRESSING_H

#include "formats/codecs/decompress.h"

/* As `decompress_block` into an empty `out`. Aborts unless the portable loops agree, and for gzip and Zstandard a
 * stream that is cut at random. Each way reads from an allocation that ends with its input. */
ga4_status decompress_every_way(Compression compression, Text input, size_t most, Buffer *out, Error *error);

#endif
