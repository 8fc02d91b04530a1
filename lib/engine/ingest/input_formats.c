/* The one place where formats are told apart. */
#include "engine/ingest/source.h"

/* The first that fits. JSON has no magic, so it comes last and takes whatever is left. */
static const InputFormat *const FORMATS[] = {
    &JSON_FORMAT,
};

const InputFormat *recognise_format(Text start, bool is_whole) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (text_starts_with(start, FORMATS[i]->magic)) return FORMATS[i];
        if (!is_whole && text_starts_with(FORMATS[i]->magic, start)) break;
    }
    return NULL;
}
