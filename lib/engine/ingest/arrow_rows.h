/* Arrow arrays as input. */
#ifndef GA4_ENGINE_INGEST_ARROW_ROWS_H
#define GA4_ENGINE_INGEST_ARROW_ROWS_H

#include "engine/ingest/source.h"
#include "input/arrow/arrow_reader.h"

/* Both are borrowed: no thread reads them once it returns. */
ga4_status take_arrow_rows(Source *source, const struct ArrowSchema *schema, const struct ArrowArray *array);

/* For a chunk's `decode`. */
ga4_status decode_arrow_rows(Chunk *chunk, Worker *worker, const ArrowReader *reader, uint64_t first, uint64_t count);

#endif
