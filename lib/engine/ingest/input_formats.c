/* The one place where formats are told apart. */
#include "engine/ingest/source.h"
#include "formats/codecs/decompressor.h"

/* The first that fits. JSON has no magic, so it comes last and takes whatever is left. */
static const InputFormat *const FORMATS[] = {
    &AVRO_FORMAT,
    &PARQUET_FORMAT,
    &JSON_FORMAT,
};

const InputFormat *recognise_format(Text start, bool is_whole) {
    if (compression_of(start) != COMPRESSION_NONE) return &COMPRESSED_JSON_FORMAT;
    if (!is_whole && may_be_compressed(start)) return NULL;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (text_starts_with(start, FORMATS[i]->magic)) return FORMATS[i];
        if (!is_whole && text_starts_with(FORMATS[i]->magic, start)) break;
    }
    return NULL;
}
