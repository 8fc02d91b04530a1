/* A decoder for gzip (RFC 1952): any number of members, each with its checksum and length verified. */
#ifndef GA4_FORMATS_CODECS_GZIP_H
#define GA4_FORMATS_CODECS_GZIP_H

#include "formats/codecs/deflate.h"

typedef struct {
    enum { GZIP_AT_MEMBER, GZIP_IN_HEADER, GZIP_IN_BODY, GZIP_AT_TRAILER, GZIP_IN_PADDING } stage;
    bool has_had_member;
    unsigned fields_left; /* of the header, as its flags */
    size_t extra_left;
    uint32_t crc; /* of the header, and then of the member's output */
    uint64_t member_size;
    DeflateDecoder deflate;
} GzipDecoder;

void gzip_start(GzipDecoder *decoder);
FlowStop gzip_decode(GzipDecoder *decoder, Flow *flow);

#endif
