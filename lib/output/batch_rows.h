/* Work on whole rows of a sealed batch. */
#ifndef GA4_OUTPUT_BATCH_ROWS_H
#define GA4_OUTPUT_BATCH_ROWS_H

#include "output/batch.h"

/* A new sealed batch of just the size of these rows, of which there is at least one. NULL when memory runs out. */
Batch *batch_select(const Batch *from, const uint32_t *rows, uint32_t count);

/* A sum over the rows, so that neither their order nor their batches matter. Manifests hold it. */
uint64_t batch_digest(const Batch *batch);

#endif
