/* The literals section of a Zstandard block (RFC 8878, 3.1.1.3.1 and 4.2). */
#ifndef GA4_FORMATS_CODECS_ZSTD_LITERALS_H
#define GA4_FORMATS_CODECS_ZSTD_LITERALS_H

#include "formats/codecs/zstd_entropy.h"

enum { ZSTD_LARGEST_BLOCK = 128 * KIB, ZSTD_LONGEST_CODE = 11 };

typedef struct {
    uint8_t literal, size;
} HuffmanEntry;

typedef struct {
    bool has_code;
    HuffmanEntry code[1 << ZSTD_LONGEST_CODE]; /* by the next bits */
    size_t count;
    char bytes[ZSTD_LARGEST_BLOCK + FLOW_PADDING];
} ZstdLiterals;

/* Takes the section off the block's start. False if it is invalid. */
bool zstd_read_literals(ZstdLiterals *literals, Reader *block);

#endif
