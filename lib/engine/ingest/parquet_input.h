/* Between parquet_input.c, which cuts a file's row groups into chunks, and parquet_batches.c, which decodes them. */
#ifndef GA4_ENGINE_INGEST_PARQUET_INPUT_H
#define GA4_ENGINE_INGEST_PARQUET_INPUT_H

#include "engine/ingest/ingest.h"
#include "engine/ingest/turns.h"
#include "formats/parquet/reader.h"

/* A step that the batches of a row group take in order. */
typedef struct {
    Turns turns;
    bool is_broken; /* a batch has failed here or before */
} Stage;

typedef struct {
    ParquetGroup *columns;
    const struct ArrowSchema *schema;
    atomic_size_t columns_opened;

    /* The caller's thread's. */
    int holders; /* its chunks, and the input while it has more to send */
    int64_t rows_sent;
    uint64_t batches_sent;
    bool is_lost;

    Stage stages[]; /* one for each column, and a last in which a batch learns whether those before it could be read */
} RowGroup;

/* With one holder. It takes over `columns`, also when memory runs out and it gives NULL. */
RowGroup *row_group_new(ParquetGroup *columns, const struct ArrowSchema *schema);
void row_group_release(RowGroup *group);

/* Its `input` is a RowGroup that it holds, `first` the batch's number from 1, and `count` its rows. */
extern const ChunkKind PARQUET_BATCH;

#endif
