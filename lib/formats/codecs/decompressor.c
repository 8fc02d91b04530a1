#include "formats/codecs/decompressor.h"

#include "formats/codecs/gzip.h"
#include "formats/codecs/zstd.h"

struct Decompressor {
    FlowStop stop;
    const char *damage;
    Buffer input;
    size_t used;       /* of the input */
    Buffer window;     /* the latest output */
    size_t older_size; /* where the output had got to when it went back to the window's start */
    GzipDecoder *gzip; /* one of these two */
    ZstdDecoder *zstd;
};

Compression compression_of(Text start) {
    if (text_starts_with(start, TEXT("\x1F\x8B"))) return COMPRESSION_GZIP;
    return start.length >= 4 && zstd_is_magic(load32(start.data)) ? COMPRESSION_ZSTD : COMPRESSION_NONE;
}

bool may_be_compressed(Text start) {
    if (start.length == 0 || start.length >= 4) return start.length == 0;
    return start.data[0] == 0x1F || start.data[0] == 0x28 || (start.data[0] & 0xF0) == 0x50;
}

Decompressor *decompressor_new(const Memory *memory, Compression compression) {
    bool is_gzip = compression == COMPRESSION_GZIP;
    Decompressor *decompressor =
        memory_alloc(memory, sizeof *decompressor + (is_gzip ? sizeof(GzipDecoder) : sizeof(ZstdDecoder)));
    if (!decompressor) return NULL;
    *decompressor = (Decompressor){.stop = FLOW_ENDED, .input.memory = memory, .window.memory = memory};
    void *decoder = decompressor + 1;
    if (is_gzip)
        gzip_start(decompressor->gzip = decoder);
    else
        zstd_start(decompressor->zstd = decoder);
    return decompressor;
}

void decompressor_free(Decompressor *decompressor) {
    if (!decompressor) return;
    buffer_free(&decompressor->input);
    buffer_free(&decompressor->window);
    memory_free(decompressor->input.memory, decompressor);
}

Buffer *decompressor_input(Decompressor *decompressor) {
    Buffer *input = &decompressor->input;
    input->size -= decompressor->used;
    if (decompressor->used) memmove(input->data, input->data + decompressor->used, input->size);
    decompressor->used = 0;
    return input;
}

/* Decodes onto the end of `to`, whose history starts at the offset `history`. Gives what it added. */
static Text decode_onto(Decompressor *decompressor, Buffer *to, size_t history, size_t room) {
    char *start = buffer_room(to, room);
    if (!start) return TEXT("");
    Text input = buffer_text(&decompressor->input);
    Flow flow = {.in = input.data + decompressor->used,
                 .in_end = input.data + input.length,
                 .out = start,
                 .out_end = start + room,
                 .history = to->data + history,
                 .older = {to->data, decompressor->older_size}};
    decompressor->stop =
        decompressor->gzip ? gzip_decode(decompressor->gzip, &flow) : zstd_decode(decompressor->zstd, &flow);
    decompressor->damage = flow.damage;
    decompressor->used = (size_t)(flow.in - input.data);
    buffer_end_at(to, flow.out);
    return text_between(start, flow.out);
}

static void keep_deflate_window(Buffer *window, const Buffer *output) {
    memmove(window->data, output->data + output->size - DEFLATE_WINDOW, DEFLATE_WINDOW);
    window->size = DEFLATE_WINDOW;
}

/* Once `out` has a window's worth of history itself, the rest is decoded there and needs no copying. */
static void read_gzip(Decompressor *decompressor, size_t wanted, Buffer *out) {
    Buffer *window = &decompressor->window;
    if (window->size > 2 * DEFLATE_WINDOW) keep_deflate_window(window, window);
    Text first = decode_onto(decompressor, window, 0, DEFLATE_WINDOW + DEFLATE_LONGEST_MATCH);
    buffer_add_text(out, first);
    if (decompressor->stop != FLOW_NEEDS_ROOM || first.length >= wanted || out->failed || window->failed) return;
    decode_onto(decompressor, out, out->size - first.length, wanted - first.length + DEFLATE_LONGEST_MATCH);
    keep_deflate_window(window, out);
}

/* The window is a ring that grows with the output until it is as large as the frame asks for. */
static void read_zstd(Decompressor *decompressor, size_t wanted, Buffer *out) {
    Buffer *window = &decompressor->window;
    size_t done = 0;
    do {
        if (window->size > decompressor->zstd->sequences.window + ZSTD_LARGEST_BLOCK + FLOW_PADDING) {
            decompressor->older_size = window->size;
            window->size = 0;
        }
        Text piece = decode_onto(decompressor, window, 0, ZSTD_LARGEST_BLOCK);
        buffer_add_text(out, piece);
        done += piece.length;
    } while (decompressor->stop == FLOW_NEEDS_ROOM && done < wanted && !window->failed);
}

ga4_status decompressor_read(Decompressor *decompressor, size_t wanted, Buffer *out, Error *error) {
    if (decompressor->input.failed) return fail_memory(error);
    if (decompressor->stop == FLOW_ENDED && decompressor->used == decompressor->input.size) return GA4_OK;
    if (decompressor->gzip)
        read_gzip(decompressor, wanted, out);
    else
        read_zstd(decompressor, wanted, out);
    if (decompressor->window.failed || out->failed) return fail_memory(error);
    if (decompressor->stop != FLOW_DAMAGED && decompressor->stop != FLOW_REFUSED) return GA4_OK;
    return fail_to_decompress(error, decompressor->gzip ? COMPRESSION_GZIP : COMPRESSION_ZSTD, decompressor->stop,
                              decompressor->damage);
}

bool decompressor_is_drained(const Decompressor *decompressor) {
    return decompressor->stop != FLOW_NEEDS_ROOM;
}

bool decompressor_may_end(const Decompressor *decompressor) {
    return decompressor->stop == FLOW_ENDED;
}

bool decompressor_is_past_limit(const Decompressor *decompressor) {
    return decompressor->stop == FLOW_REFUSED;
}
