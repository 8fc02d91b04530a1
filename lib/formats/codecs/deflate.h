/* A decoder for deflate (RFC 1951) that can stop and go on anywhere. */
#ifndef GA4_FORMATS_CODECS_DEFLATE_H
#define GA4_FORMATS_CODECS_DEFLATE_H

#include "formats/codecs/deflate_codes.h"

enum { DEFLATE_WINDOW = 32 * KIB, DEFLATE_LONGEST_MATCH = 258 };

typedef struct {
    enum { DEFLATE_AT_BLOCK, DEFLATE_IN_STORED, DEFLATE_IN_CODED, DEFLATE_ENDED } stage;
    bool is_last_block, has_fixed_codes;
    unsigned used_bits; /* of the byte at `in` */
    size_t stored_left;
    DeflateCode literals, distances;
} DeflateDecoder;

void deflate_start(DeflateDecoder *decoder);
FlowStop deflate_decode(DeflateDecoder *decoder, Flow *flow);

#endif
