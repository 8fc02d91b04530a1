/* What the targets of the decoders share. */
#ifndef GA4_FUZZ_DECODER_H
#define GA4_FUZZ_DECODER_H

#include "fuzz.h"
#include "support/decompressing.h"

/* Every way agrees, and what is sound does not fit in one byte less. */
static inline void fuzz_decoder(Compression compression, Text input) {
    Buffer out = {.memory = &MALLOC};
    Error error;
    ga4_status status = decompress_every_way(compression, input, 600 * KIB, &out, &error);
    if (status != GA4_OK) {
        REQUIRE(status == GA4_BAD_INPUT);
        require_message(error.message);
    } else if (out.size) {
        REQUIRE(decompress_block(compression, input, out.size - 1, &out, &error) == GA4_BAD_INPUT);
    }
    buffer_free(&out);
}

#endif
