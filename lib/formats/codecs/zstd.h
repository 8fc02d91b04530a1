/* A decoder for Zstandard (RFC 8878): any number of frames, a whole block at a time. Dictionaries are refused. */
#ifndef GA4_FORMATS_CODECS_ZSTD_H
#define GA4_FORMATS_CODECS_ZSTD_H

#include "formats/codecs/xxh64.h"
#include "formats/codecs/zstd_sequences.h"

/* The most that the zstd command writes or reads unless it is told a size. */
#define ZSTD_LARGEST_WINDOW (128 * MIB)

typedef struct {
    enum { ZSTD_AT_FRAME, ZSTD_AT_BLOCK, ZSTD_AT_CHECKSUM, ZSTD_IN_SKIPPABLE } stage;
    bool has_had_frame, has_checksum, has_size;
    uint64_t size; /* that the frame states, or that is left to skip */
    Xxh64 checksum;
    ZstdSequences sequences;
    ZstdLiterals literals;
} ZstdDecoder;

/* Whether these four bytes start a frame, skippable or not. */
bool zstd_is_magic(uint32_t number);

void zstd_start(ZstdDecoder *decoder);

/* Asks for room for a block of the largest size, unless the frame is to end sooner. */
FlowStop zstd_decode(ZstdDecoder *decoder, Flow *flow);

#endif
