#include "formats/parquet/cells.h"

#include "formats/parquet/refusals.h"

#define LARGEST_KEPT (16 * MIB)

static void cells_clear(ParquetCells *cells) {
    shared_texts_release(cells->dictionary);
    cells->dictionary = NULL;
    cells->count = cells->nulls = cells->elements = cells->entries = cells->validity.size = cells->values.size = 0;
    cells->texts.count = cells->texts.offsets.size = cells->texts.bytes.size = 0;
}

bool parquet_batch_start(ParquetBatch *batch, const ParquetSchema *schema, size_t rows) {
    const Memory *memory = batch->memory;
    parquet_batch_clear(batch);
    if (!ARRAY_RESERVE(memory, batch->cells, schema->nodes.count)) return false;
    while (batch->cells.count < schema->nodes.count) {
        batch->cells.items[batch->cells.count++] =
            (ParquetCells){.validity.memory = memory, .values.memory = memory, .texts = parquet_texts_of(memory)};
    }
    batch->rows = rows;
    batch->room = PARQUET_BATCH_MAX;
    return true;
}

void parquet_batch_clear(ParquetBatch *batch) {
    if (!batch->rows) return;
    size_t kept = 0;
    for (ParquetCells *cells = batch->cells.items; cells < batch->cells.items + batch->cells.count; cells++) {
        cells_clear(cells);
        kept += cells->values.capacity + cells->texts.bytes.capacity;
    }
    batch->rows = 0;
    if (kept > LARGEST_KEPT) parquet_batch_free(batch);
}

void parquet_batch_free(ParquetBatch *batch) {
    for (size_t i = 0; i < batch->cells.count; i++) {
        ParquetCells *cells = &batch->cells.items[i];
        shared_texts_release(cells->dictionary);
        buffer_free(&cells->validity);
        buffer_free(&cells->values);
        parquet_texts_free(&cells->texts);
    }
    ARRAY_FREE(batch->memory, batch->cells);
    batch->rows = 0;
}

ga4_status parquet_batch_spend(ParquetBatch *batch, size_t size, Error *error) {
    if (size > batch->room) return fail_large_parquet_rows(error);
    batch->room -= size;
    return GA4_OK;
}
