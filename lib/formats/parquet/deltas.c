#include "formats/parquet/deltas.h"

Deltas deltas_of(Text bytes) {
    Deltas deltas = {.in = reader_of(bytes)};
    uint64_t block_size = read_varint(&deltas.in);
    deltas.miniblocks = read_varint(&deltas.in);
    uint64_t count = read_varint(&deltas.in);
    deltas.value = (uint64_t)read_signed(&deltas.in);
    deltas.is_at_first = count > 0;
    deltas.unopened = count - deltas.is_at_first;
    deltas.miniblock_size = deltas.miniblocks ? block_size / deltas.miniblocks : 0;
    deltas.in.failed |= block_size > INT32_MAX || !deltas.miniblock_size || deltas.miniblock_size % 8 ||
                        deltas.miniblock_size * deltas.miniblocks != block_size;
    return deltas;
}

static bool open_miniblock(Deltas *deltas) {
    Reader *in = &deltas->in;
    in->failed |= !deltas->unopened;
    if (!in->failed && !deltas->widths.length) {
        deltas->least = (uint64_t)read_signed(in);
        deltas->widths = read_bytes(in, deltas->miniblocks);
    }
    if (in->failed) return false;
    deltas->width = (uint8_t)*deltas->widths.data++;
    deltas->widths.length--;
    uint64_t count = LESSER(deltas->unopened, deltas->miniblock_size), available = (uint64_t)(in->end - in->at);
    in->failed = deltas->width > 64 || count * deltas->width > available * 8;
    if (in->failed) return false;
    deltas->packed = read_bytes(in, LESSER(deltas->miniblock_size * deltas->width / 8, available)).data;
    deltas->bit = 0;
    deltas->left = count;
    deltas->unopened -= count;
    return deltas->packed != NULL;
}

Text deltas_rest(Deltas deltas) {
    while (deltas.unopened && open_miniblock(&deltas)) continue;
    return deltas.in.failed ? NO_TEXT : read_rest(&deltas.in);
}

uint64_t deltas_next(Deltas *deltas) {
    if (UNLIKELY(!deltas->left)) {
        bool is_first = deltas->is_at_first;
        deltas->is_at_first = false;
        if (is_first || !open_miniblock(deltas)) return deltas->value;
    }
    const char *from = deltas->packed + deltas->bit / 8;
    unsigned shift = deltas->bit % 8;
    uint64_t difference = load64(from) >> shift | (uint64_t)(uint8_t)from[8] << (63 - shift) << 1;
    if (deltas->width < 64) difference &= ((uint64_t)1 << deltas->width) - 1;
    deltas->bit += deltas->width;
    deltas->left--;
    return deltas->value += deltas->least + difference;
}
