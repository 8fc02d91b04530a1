/* Avro's object container file: a header, then blocks of rows that each end in the header's marker.
 * The messages of GA4_BAD_INPUT are clauses to put the place in front of. */
#ifndef GA4_FORMATS_AVRO_AVRO_CONTAINER_H
#define GA4_FORMATS_AVRO_AVRO_CONTAINER_H

#include "formats/codecs/decompress.h"

#define AVRO_MAGIC "Obj\x01"

enum {
    AVRO_MARKER_SIZE = 16,
    AVRO_LONGEST_HEAD = 2 * VARINT_MAX,
    AVRO_LARGEST_HEADER = MIB,
    AVRO_LARGEST_BLOCK = 64 * MIB,
    AVRO_MOST_ROWS = 1000000 /* of a block */
};

typedef struct {
    size_t size;
    Text schema; /* borrowed */
    Compression compression;
    char marker[AVRO_MARKER_SIZE];
} AvroHeader;

/* The numbers that start a block. */
typedef struct {
    size_t size; /* of the whole block, with its marker */
    size_t rows, data_offset;
} AvroBlock;

/* Both give a `size` of 0 if more bytes must come first. */
ga4_status avro_read_header(Text bytes, AvroHeader *header, Error *error);
ga4_status avro_read_block_head(Text bytes, AvroBlock *block, Error *error);

/* The encoded rows of the block that starts at `start`: where they stand, or decompressed into `room`. */
ga4_status avro_open_block(const AvroHeader *header, const char *start, const AvroBlock *block, Buffer *room,
                           Text *rows, Error *error);

#endif
