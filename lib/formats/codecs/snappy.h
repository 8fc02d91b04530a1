/* A compressor for Snappy's raw format, as Parquet pages use it. */
#ifndef GA4_FORMATS_CODECS_SNAPPY_H
#define GA4_FORMATS_CODECS_SNAPPY_H

#include "base/buffer.h"

/* Appends the compressed form of `input`, which is under 4 GiB. */
void snappy_compress(const Buffer *input, Buffer *out);

#endif
