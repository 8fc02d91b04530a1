/* The CRC-32 of gzip and Avro. */
#ifndef GA4_FORMATS_CODECS_CRC32_H
#define GA4_FORMATS_CODECS_CRC32_H

#include "base/text.h"

/* The checksum of what gave `crc`, followed by `bytes`. Start with 0. */
uint32_t crc32_add(uint32_t crc, Text bytes);

typedef uint32_t Crc32Path(uint32_t crc, Text bytes);

/* The ways in which this processor can do that, fastest first. Gives their number. */
enum { MOST_CRC32_PATHS = 4 };
int crc32_paths(Crc32Path *paths[MOST_CRC32_PATHS]);

Crc32Path crc32_portable, crc32_pclmul, crc32_vpclmul, crc32_avx512, crc32_pmull;

#endif
