/* XXH64 with seed 0, the checksum of Zstandard frames. */
#ifndef GA4_FORMATS_CODECS_XXH64_H
#define GA4_FORMATS_CODECS_XXH64_H

#include "base/text.h"

enum { XXH64_STRIPE = 32 };

typedef struct {
    uint64_t lanes[4], size;
    char partial_stripe[XXH64_STRIPE];
} Xxh64;

void xxh64_start(Xxh64 *hash);
void xxh64_add(Xxh64 *hash, Text bytes);
uint64_t xxh64_value(const Xxh64 *hash);

#endif
