/* Arrow arrays as input. */
#ifndef GA4_ENGINE_INGEST_ARROW_ROWS_H
#define GA4_ENGINE_INGEST_ARROW_ROWS_H

#include "engine/ingest/source.h"

#include <ga4/arrow.h>

/* Both are borrowed: no thread reads them once it returns. */
ga4_status take_arrow_rows(Source *source, const struct ArrowSchema *schema, const struct ArrowArray *array);

#endif
