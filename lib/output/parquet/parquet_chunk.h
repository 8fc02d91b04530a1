/* One column of a Parquet row group: whether it has a dictionary, and its pages. */
#ifndef GA4_OUTPUT_PARQUET_PARQUET_CHUNK_H
#define GA4_OUTPUT_PARQUET_PARQUET_CHUNK_H

#include "output/format.h"
#include "output/parquet/parquet_dictionary.h"

typedef struct {
    ParquetDictionary dictionary;
    Buffer codes, page, compressed;
} ChunkEncoder;

ChunkEncoder chunk_encoder_of(const Memory *memory);
void chunk_encoder_free(ChunkEncoder *encoder);

/* Appends a column of the batches to the piece, whose `rows` is set. False when memory runs out. */
bool encode_chunk(ChunkEncoder *encoder, const Batch *const *batches, size_t count, int column, Piece *piece);

#endif
