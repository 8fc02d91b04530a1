/* The bytes as gzip, and from after its shortest header as bare deflate, where no checksum hides what is accepted. */
#include "decoder.h"

void fuzz(Text input) {
    enum { HEADER_SIZE = 10 };
    fuzz_decoder(COMPRESSION_GZIP, input);
    if (input.length > HEADER_SIZE)
        fuzz_decoder(COMPRESSION_DEFLATE, (Text){input.data + HEADER_SIZE, input.length - HEADER_SIZE});
}
