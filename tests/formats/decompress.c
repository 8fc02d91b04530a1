/* Decompresses standard input in every way, for python/test_codecs.py.
 *
 * usage: decompress snappy|deflate|gzip|zstd */
#include "support/decompressing.h"

#include <stdio.h>

int main(int count, char **arguments) {
    static const char *const NAMES[] = {"", "snappy", "deflate", "gzip", "zstd"};
    Compression compression = COMPRESSION_ZSTD;
    while (count == 2 && compression && strcmp(arguments[1], NAMES[compression]) != 0) compression--;
    if (count != 2 || !compression) return 2;
    const Memory memory = {0};
    Buffer input = {.memory = &memory}, output = input;
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, stdin));) buffer_add(&input, block, size);
    Error error;
    ga4_status status = decompress_every_way(compression, buffer_text(&input), 256 * MIB, &output, &error);
    if (status == GA4_OK)
        fwrite(buffer_text(&output).data, 1, output.size, stdout);
    else
        fprintf(stderr, "%s\n", error.message);
    buffer_free(&input);
    buffer_free(&output);
    return status != GA4_OK;
}
