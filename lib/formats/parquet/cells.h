/* What the reader gives for some rows: for each node of the schema, a cell for each row or element of a list. */
#ifndef GA4_FORMATS_PARQUET_CELLS_H
#define GA4_FORMATS_PARQUET_CELLS_H

#include "formats/parquet/schema.h"
#include "formats/parquet/texts.h"

/* A null record reads as a record of nulls, and a null list as an empty one. Only leaves and the elements of lists can
 * be null. A node that is not read has no cells, nor need a leaf with only nulls have them. Nor has a record that
 * cannot be null. */
typedef struct {
    size_t count, nulls;
    Buffer validity; /* a bit for each cell, set unless it is null */
    /* A number has 8 bytes. A text has a uint32_t, its place among `parquet_texts`. A list has a uint32_t, the place
     * of its first element, and one more marks the end. A null's value means nothing, and at the end may be missing. */
    Buffer values;
    SharedTexts *dictionary; /* NULL if the texts are its own */
    ParquetTexts texts;
    size_t elements, entries; /* of a list: in all its cells; in each of its leaves' columns */
} ParquetCells;

/* Start one as `(ParquetBatch){.memory = memory}`. It can take rows of one file after another. */
typedef struct {
    const Memory *memory;
    size_t rows;
    size_t room;               /* the bytes that it may still take */
    ARRAY(ParquetCells) cells; /* by node */
} ParquetBatch;

/* Empties it for the columns to fill. False when memory runs out. */
bool parquet_batch_start(ParquetBatch *batch, const ParquetSchema *schema, size_t rows);
/* Lets go of the dictionaries, and of the memory if that is unusually much. */
void parquet_batch_clear(ParquetBatch *batch);
void parquet_batch_free(ParquetBatch *batch);

ga4_status parquet_batch_spend(ParquetBatch *batch, size_t size, Error *error);

/* How many cells the node has if it is read. */
static inline size_t parquet_cell_count(const ParquetBatch *batch, const ParquetNode *node) {
    return node->list == NO_NODE ? batch->rows : batch->cells.items[node->list].elements;
}

static inline bool parquet_is_null(const ParquetCells *cells, size_t position) {
    return !cells->count || !((uint8_t)cells->validity.data[position / 8] >> position % 8 & 1);
}

static inline const ParquetTexts *parquet_texts(const ParquetCells *cells) {
    return cells->dictionary ? &cells->dictionary->texts : &cells->texts;
}

/* These two are for cells that are not null. The first gives a double's bits too. */
static inline int64_t parquet_number(const ParquetCells *cells, size_t position) {
    return (int64_t)load64(cells->values.data + 8 * position);
}

static inline Text parquet_text(const ParquetCells *cells, size_t position) {
    return parquet_texts_at(parquet_texts(cells), load32(cells->values.data + 4 * position));
}

#endif
