#include "decoder.h"

void fuzz(Text input) {
    fuzz_decoder(COMPRESSION_ZSTD, input);
}
