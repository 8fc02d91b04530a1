/* Avro as a format of input. The caller's thread only steps from block to block; the workers do the rest. */
#ifndef GA4_ENGINE_INGEST_AVRO_INPUT_H
#define GA4_ENGINE_INGEST_AVRO_INPUT_H

#include "engine/ingest/source.h"
#include "formats/avro/avro_container.h"
#include "input/avro/avro_plan.h"

/* The source's `format_state`. */
typedef struct {
    /* Any thread may read these, once the plan has a `row`. */
    AvroHeader header;
    AvroPlan plan;
    Arena types;

    Buffer pending;    /* what was pushed and is in no chunk yet */
    size_t size, rows; /* of the whole blocks that are gathered for the next chunk */
} AvroInput;

/* avro_blocks.c: whole blocks, in the chunk's `bytes` or else `count` bytes of the file from `first`. */
extern const ChunkKind AVRO_BLOCKS;

#endif
