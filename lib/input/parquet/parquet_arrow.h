/* Shows a Parquet file's schema and batches as Arrow, whose reader then finds the export's fields in them. */
#ifndef GA4_INPUT_PARQUET_PARQUET_ARROW_H
#define GA4_INPUT_PARQUET_PARQUET_ARROW_H

#include "formats/parquet/cells.h"

#include <ga4/arrow.h>

/* Both give an array by node, in the arena, whose first is the row. NULL when memory runs out. They borrow what they
 * show. A column that was not read shows as all null. */
struct ArrowSchema *parquet_arrow_schema(const ParquetSchema *schema, Arena *arena);
struct ArrowArray *parquet_arrow_array(const ParquetSchema *schema, const ParquetBatch *batch, Arena *arena);

#endif
