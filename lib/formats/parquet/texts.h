/* A series of texts, laid out as Arrow has them. */
#ifndef GA4_FORMATS_PARQUET_TEXTS_H
#define GA4_FORMATS_PARQUET_TEXTS_H

#include "base/buffer.h"

#include <stdatomic.h>

typedef struct {
    size_t count;
    Buffer offsets; /* in `bytes`: a uint32_t for each text, and one for the end */
    Buffer bytes;
} ParquetTexts;

/* The texts of a dictionary page. Batches outlive its row group, so the last to let go of it frees it. */
typedef struct {
    atomic_int holders;
    ParquetTexts texts;
} SharedTexts;

ParquetTexts parquet_texts_of(const Memory *memory);
void parquet_texts_free(ParquetTexts *texts);

/* Makes room for `count` more texts' offsets, and gives the place of the first one's end. NULL when memory runs out. */
uint32_t *parquet_texts_extend(ParquetTexts *texts, size_t count);

/* These two are false when memory runs out. The second makes every text valid UTF-8, as `utf8_mend` does. */
bool parquet_texts_add(ParquetTexts *texts, Text text);
bool parquet_texts_mend(ParquetTexts *texts);

static inline Text parquet_texts_at(const ParquetTexts *texts, size_t place) {
    const uint32_t *offsets = (const uint32_t *)texts->offsets.data + place;
    return (Text){buffer_text(&texts->bytes).data + offsets[0], offsets[1] - offsets[0]};
}

/* With one holder. NULL when memory runs out. */
SharedTexts *shared_texts_new(const Memory *memory);
SharedTexts *shared_texts_hold(SharedTexts *shared);
void shared_texts_release(SharedTexts *shared);

#endif
