#include "formats/parquet/texts.h"

#include "base/utf8.h"

ParquetTexts parquet_texts_of(const Memory *memory) {
    return (ParquetTexts){.offsets.memory = memory, .bytes.memory = memory};
}

void parquet_texts_free(ParquetTexts *texts) {
    buffer_free(&texts->offsets);
    buffer_free(&texts->bytes);
}

uint32_t *parquet_texts_extend(ParquetTexts *texts, size_t count) {
    texts->offsets.size = texts->count * sizeof(uint32_t);
    uint32_t *offsets = (uint32_t *)buffer_room(&texts->offsets, (count + 1) * sizeof *offsets);
    if (!offsets) return NULL;
    offsets[0] = (uint32_t)texts->bytes.size;
    texts->count += count;
    texts->offsets.size = (texts->count + 1) * sizeof *offsets;
    return offsets + 1;
}

bool parquet_texts_add(ParquetTexts *texts, Text text) {
    uint32_t *end = parquet_texts_extend(texts, 1);
    buffer_add_text(&texts->bytes, text);
    if (end) *end = (uint32_t)texts->bytes.size;
    return end && !texts->bytes.failed;
}

bool parquet_texts_mend(ParquetTexts *texts) {
    if (!texts->bytes.size ||
        utf8_all_are_valid(texts->bytes.data, texts->offsets.data, sizeof(uint32_t), texts->count))
        return true;
    Buffer mended = {.memory = texts->bytes.memory};
    char *to = buffer_room(&mended, 3 * texts->bytes.size);
    if (!to) return false;
    uint32_t *ends = (uint32_t *)texts->offsets.data + 1;
    for (size_t i = 0, start = 0; i < texts->count; i++) {
        to = utf8_mend(to, (Text){texts->bytes.data + start, ends[i] - start});
        start = ends[i];
        ends[i] = (uint32_t)(to - mended.data);
    }
    buffer_end_at(&mended, to);
    buffer_free(&texts->bytes);
    texts->bytes = mended;
    return true;
}

SharedTexts *shared_texts_new(const Memory *memory) {
    SharedTexts *shared = memory_alloc(memory, sizeof *shared);
    if (!shared) return NULL;
    atomic_init(&shared->holders, 1);
    shared->texts = parquet_texts_of(memory);
    return shared;
}

SharedTexts *shared_texts_hold(SharedTexts *shared) {
    atomic_fetch_add(&shared->holders, 1);
    return shared;
}

void shared_texts_release(SharedTexts *shared) {
    if (!shared || atomic_fetch_sub(&shared->holders, 1) > 1) return;
    parquet_texts_free(&shared->texts);
    memory_free(shared->texts.bytes.memory, shared);
}
