/* Turns a leaf's levels into cells: which are null, and where each list starts. */
#ifndef GA4_FORMATS_PARQUET_LEVELS_H
#define GA4_FORMATS_PARQUET_LEVELS_H

#include "formats/parquet/cells.h"
#include "formats/parquet/schema.h"

/* Of some entries of a leaf: its values, nulls and empty lists. Both are read in whole blocks of 64. */
typedef struct {
    const uint8_t *definitions;
    const uint8_t *repetitions; /* may be NULL for the cells of the leaf's innermost list */
    size_t count;
} Levels;

/* How many entries come before the one that would start a row too many. Takes their rows off `rows`. */
size_t levels_within_rows(const uint8_t *repetitions, size_t count, size_t *rows);

/* These are false when memory runs out. `around` is the list that the node is in, or NULL. */

/* Adds cells that are all null, or none of them. */
bool cells_add_alike(ParquetCells *cells, size_t count, bool are_null);
/* Adds the cells of a leaf or record on the leaf's path, without their values. */
bool cells_add_validity(ParquetCells *cells, const ParquetNode *node, const ParquetNode *around, Levels levels);
/* Adds those of a list on that path, with their values. */
bool cells_add_lists(ParquetCells *cells, const ParquetNode *list, const ParquetNode *around, Levels levels);

#endif
