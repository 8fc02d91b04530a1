/* The sequences section of a Zstandard block, and carrying it out (RFC 8878, 3.1.1.3.2 to 3.1.1.5). */
#ifndef GA4_FORMATS_CODECS_ZSTD_SEQUENCES_H
#define GA4_FORMATS_CODECS_ZSTD_SEQUENCES_H

#include "formats/codecs/zstd_literals.h"

enum { ZSTD_LITERAL_LENGTHS, ZSTD_OFFSETS, ZSTD_MATCH_LENGTHS, ZSTD_TABLE_COUNT };

/* What a frame's blocks inherit from each other. */
typedef struct {
    bool has_tables;
    size_t recent_offsets[3];
    size_t window;
    uint64_t made; /* bytes of the frame before this block */
    FseTable tables[ZSTD_TABLE_COUNT];
} ZstdSequences;

/* Reads the rest of the block and writes at most `room` bytes. Gives what is wrong with it, or NULL. */
const char *zstd_run_sequences(ZstdSequences *sequences, const ZstdLiterals *literals, Reader *block, Flow *flow,
                               size_t room);

#endif
