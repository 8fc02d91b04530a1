/* Decoding a gzip or Zstandard stream of any length, whose input comes and whose output goes in pieces. */
#ifndef GA4_FORMATS_CODECS_DECOMPRESSOR_H
#define GA4_FORMATS_CODECS_DECOMPRESSOR_H

#include "formats/codecs/decompress.h"

typedef struct Decompressor Decompressor;

/* By the first four bytes: gzip, Zstandard or none. */
Compression compression_of(Text start);

/* For fewer: whether more bytes could make it one of those. */
bool may_be_compressed(Text start);

/* NULL when memory runs out. */
Decompressor *decompressor_new(const Memory *memory, Compression compression);
void decompressor_free(Decompressor *decompressor);

/* Append the input here, once the decompressor is drained. */
Buffer *decompressor_input(Decompressor *decompressor);

/* Appends `wanted` bytes and up to 128 KiB more to `out`, or fewer if it is then drained. With GA4_BAD_INPUT, whose
 * message is as for `decompress_block`, `out` has what came before the damage, and the decompressor must not be used
 * again. */
ga4_status decompressor_read(Decompressor *decompressor, size_t wanted, Buffer *out, Error *error);

/* Whether all that the input stands for has been read. */
bool decompressor_is_drained(const Decompressor *decompressor);

/* For one that is drained: whether the stream may end here, after a member or a frame or before the first. */
bool decompressor_may_end(const Decompressor *decompressor);

/* After GA4_BAD_INPUT: whether the stream was refused, rather than damaged. */
bool decompressor_is_past_limit(const Decompressor *decompressor);

#endif
