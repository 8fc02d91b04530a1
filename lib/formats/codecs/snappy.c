#include "formats/codecs/snappy.h"

/* Copies stay within a block, so their offsets fit 16 bits. */
enum { BLOCK_SIZE = 64 * KIB, MOST_HASH_BITS = 13, SHORTEST_MATCH = 6 };
enum { TAG_LITERAL = 0, TAG_NEAR_COPY = 1, TAG_COPY = 2, LITERAL_WITH_TWO_LENGTH_BYTES = 61 };

static ALWAYS_INLINE char *put_literal(char *to, const char *from, size_t size) {
    if (LIKELY(size <= 32)) {
        /* Both buffers are padded. */
        *to = (char)((size - 1) << 2 | TAG_LITERAL);
        memcpy(to + 1, from, 32);
        return to + size + (size > 0);
    }
    bool is_long = size > 60;
    store32(to, (uint32_t)(is_long ? (size - 1) << 8 | LITERAL_WITH_TWO_LENGTH_BYTES << 2 : (size - 1) << 2));
    to += is_long ? 3 : 1;
    memcpy(to, from, size);
    return to + size;
}

static ALWAYS_INLINE char *put_copy(char *to, uint32_t offset, uint32_t size) {
    for (; UNLIKELY(size > 64); size -= 64, to += 3) store32(to, offset << 8 | 63 << 2 | TAG_COPY);
    uint32_t far = offset << 8 | (size - 1) << 2 | TAG_COPY;
    uint32_t near = offset << 8 | (offset >> 8) << 5 | (size - 4) << 2 | TAG_NEAR_COPY;
    uint32_t is_near = (size - 4 < 8) & (offset < 2048);
    store32(to, far ^ ((far ^ near) & (0 - is_near)));
    return to + 3 - is_near;
}

static ALWAYS_INLINE size_t matching_length(const char *block, size_t earlier, size_t at, size_t size) {
    size_t length = 0;
    uint64_t difference;
    while ((difference = load64(block + earlier + length) ^ load64(block + at + length)) == 0 &&
           at + length + 8 < size) {
        length += 8;
    }
    return LESSER(length + (difference ? (size_t)__builtin_ctzll(difference) / 8 : 8), size - at);
}

/* Greedy. Shorter matches than SHORTEST_MATCH cost more time than they save bytes. */
static char *compress_block(char *to, const char *block, size_t size) {
    enum { UNUSED_BITS = 64 - 8 * SHORTEST_MATCH };
    uint16_t last_seen[1 << MOST_HASH_BITS];
    int hash_bits = LESSER(64 - __builtin_clzll(size), MOST_HASH_BITS);
    memset(last_seen, 0, sizeof *last_seen << hash_bits);
    size_t done = 0;
    for (size_t at = 1; at + 8 <= size;) {
        uint64_t word = load64(block + at) << UNUSED_BITS;
        uint16_t *slot = &last_seen[word * 0x9E3779B97F4A7C15 >> (64 - hash_bits)];
        size_t earlier = *slot;
        *slot = (uint16_t)at;
        if (load64(block + earlier) << UNUSED_BITS != word) {
            /* The longer nothing has matched, the longer the stride. */
            at += 1 + ((at - done) >> 5);
            continue;
        }
        size_t length = matching_length(block, earlier, at, size);
        to = put_literal(to, block + done, at - done);
        to = put_copy(to, (uint32_t)(at - earlier), (uint32_t)length);
        done = at += length;
    }
    return put_literal(to, block + done, size - done);
}

void snappy_compress(const Buffer *input, Buffer *out) {
    /* A copy always saves what the literal before it costs, so only each block's last literal adds bytes. */
    char *to = buffer_room(out, VARINT_MAX + input->size + 3 * (input->size / BLOCK_SIZE + 1));
    if (!to) return;
    to = store_varint(to, input->size);
    for (size_t at = 0; at < input->size; at += BLOCK_SIZE) {
        to = compress_block(to, input->data + at, LESSER(input->size - at, (size_t)BLOCK_SIZE));
    }
    buffer_end_at(out, to);
}
