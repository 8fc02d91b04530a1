/* Decoding a compressed block that is in memory as a whole, such as a Parquet page or an Avro block. */
#ifndef GA4_FORMATS_CODECS_DECOMPRESS_H
#define GA4_FORMATS_CODECS_DECOMPRESS_H

#include "base/error.h"
#include "formats/codecs/flow.h"

typedef enum {
    COMPRESSION_NONE,
    COMPRESSION_SNAPPY,
    COMPRESSION_DEFLATE,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD
} Compression;

/* Appends what `block` stands for to `out`, which grows with the output and not by any declared size. GA4_BAD_INPUT if
 * the block is damaged or cut short, or holds more than `most` bytes: the message is a clause for the caller to put the
 * place in front of. Bytes after the end of raw deflate data are ignored. Needs no padding after `block`. */
ga4_status decompress_block(Compression compression, Text block, size_t most, Buffer *out, Error *error);

/* GA4_BAD_INPUT, with that clause for a decoder that stopped before its end. */
ga4_status fail_to_decompress(Error *error, Compression compression, FlowStop stop, const char *damage);

#endif
