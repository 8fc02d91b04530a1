#include "support/decompressing.h"

#include "base/hash.h"
#include "formats/codecs/decompressor.h"
#include "formats/codecs/gzip.h"
#include "formats/codecs/zstd.h"

#include <stdio.h>
#include <stdlib.h>

static void insist(bool condition, const char *way) {
    if (condition) return;
    fprintf(stderr, "decompressing %s gives something else\n", way);
    abort();
}

static void check_portable(Compression compression, Text input, Text expected) {
    static GzipDecoder gzip;
    static ZstdDecoder zstd;
    gzip_start(&gzip), deflate_start(&gzip.deflate), zstd_start(&zstd);
    size_t room = expected.length + (compression == COMPRESSION_ZSTD ? ZSTD_LARGEST_BLOCK : 0);
    char *out = malloc(room + FLOW_PADDING);
    insist(out != NULL, "without memory");
    Flow flow = {input.data, input.data + input.length, out, out + room, .history = out, .is_portable = true};
    FlowStop stop = compression == COMPRESSION_ZSTD   ? zstd_decode(&zstd, &flow)
                    : compression == COMPRESSION_GZIP ? gzip_decode(&gzip, &flow)
                                                      : deflate_decode(&gzip.deflate, &flow);
    insist(stop == FLOW_ENDED && text_equals(text_between(out, flow.out), expected), "portably");
    free(out);
}

/* Each piece goes into a buffer that is emptied, so that the decompressor cannot lean on earlier output. */
static bool read_in_pieces(Compression compression, Text input, size_t most, Buffer *out) {
    Decompressor *decompressor = decompressor_new(out->memory, compression);
    Buffer piece = {.memory = out->memory};
    Error error;
    bool is_sound = true;
    for (uint64_t step = 0; is_sound && (input.length || !decompressor_is_drained(decompressor)); step++) {
        uint64_t random = hash_number(step, input.length);
        if (decompressor_is_drained(decompressor)) {
            size_t size = LESSER(1 + (random >> 40) % ((size_t)1 << random % 16), input.length);
            buffer_add(decompressor_input(decompressor), input.data, size);
            input = (Text){input.data + size, input.length - size};
        }
        piece.size = 0;
        is_sound = decompressor_read(decompressor, 1 + (random >> 8) % (200 * KIB), &piece, &error) == GA4_OK;
        buffer_add_text(out, buffer_text(&piece));
        if (piece.size) memset(piece.data, '?', piece.size);
        is_sound &= out->size <= most;
    }
    is_sound &= decompressor_may_end(decompressor);
    buffer_free(&piece);
    decompressor_free(decompressor);
    return is_sound;
}

ga4_status decompress_every_way(Compression compression, Text input, size_t most, Buffer *out, Error *error) {
    char *copy = malloc(input.length + !input.length);
    insist(copy != NULL, "without memory");
    input.data = memcpy(copy, input.length ? input.data : "", input.length);
    out->size = 0;
    ga4_status status = decompress_block(compression, input, most, out, error);
    if (status == GA4_OK && compression != COMPRESSION_SNAPPY) check_portable(compression, input, buffer_text(out));
    if (input.length && (compression == COMPRESSION_GZIP || compression == COMPRESSION_ZSTD)) {
        Buffer streamed = {.memory = out->memory};
        bool is_sound = read_in_pieces(compression, input, most, &streamed);
        insist(is_sound == (status == GA4_OK), "as a stream");
        insist(!is_sound || text_equals(buffer_text(&streamed), buffer_text(out)), "in pieces");
        buffer_free(&streamed);
    }
    free(copy);
    return status;
}
