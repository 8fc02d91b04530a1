#include "formats/codecs/zstd_literals.h"

enum { RAW, REPEATED_BYTE, CODED, CODED_AS_BEFORE };
enum { MOST_WEIGHTS = 255, FIRST_DIRECT_HEADER = 128 };

/* Two states take turns until one of them would need bits that are not there. Gives 0 if the weights are invalid. */
static size_t read_coded_weights(Text bytes, uint8_t *weights) {
    static const FseAlphabet WEIGHTS = {.most_accuracy = 6, .symbol_count = ZSTD_LONGEST_CODE + 1};
    Reader reader = reader_of(bytes);
    FseDistribution distribution;
    BackwardBits bits;
    if (!bytes.length || !fse_read_distribution(&reader, &WEIGHTS, &distribution)) return 0;
    if (!backward_start(&bits, read_rest(&reader))) return 0;
    FseTable table;
    fse_build(&table, &WEIGHTS, &distribution);
    const FseState *state = fse_first(&table, &bits), *other = fse_first(&table, &bits);
    if (backward_left(&bits) < 0) return 0;
    for (size_t count = 0; count + 2 <= MOST_WEIGHTS;) {
        weights[count++] = (uint8_t)state->value;
        backward_refill(&bits);
        const FseState *next = fse_next(&table, state, &bits);
        if (backward_left(&bits) < 0) {
            weights[count++] = (uint8_t)other->value;
            return count;
        }
        state = other, other = next;
    }
    return 0;
}

static size_t read_weights(Reader *reader, uint8_t *weights) {
    size_t header = read_number(reader, 1);
    if (header < FIRST_DIRECT_HEADER) return read_coded_weights(read_bytes(reader, header), weights);
    size_t count = header - FIRST_DIRECT_HEADER + 1;
    Text pairs = read_bytes(reader, (count + 1) / 2);
    if (!pairs.data) return 0;
    for (size_t i = 0; i < count; i++) weights[i] = (uint8_t)pairs.data[i / 2] >> (i % 2 ? 0 : 4) & 15;
    return count;
}

/* A literal's share of the codes is 2^(weight - 1). The last has what is missing to a power of two. */
static bool read_code(ZstdLiterals *literals, Reader *reader) {
    uint8_t weights[MOST_WEIGHTS + 1];
    size_t count = read_weights(reader, weights);
    uint32_t share_of_weight[16] = {0}, total = 0;
    for (size_t i = 0; i < count; i++) {
        share_of_weight[weights[i]] += 1u << weights[i] >> 1;
        total += 1u << weights[i] >> 1;
    }
    if (total == 0 || total >= 1 << ZSTD_LONGEST_CODE) return false;
    unsigned longest = highest_bit(total) + 1, missing = (1u << longest) - total, scale = ZSTD_LONGEST_CODE - longest;
    if (missing & (missing - 1)) return false;
    weights[count] = (uint8_t)(highest_bit(missing) + 1);
    share_of_weight[weights[count++]] += missing;
    if (share_of_weight[1] == 0) return false;

    HuffmanEntry *next_of_weight[ZSTD_LONGEST_CODE + 2] = {NULL, literals->code};
    for (unsigned weight = 1; weight <= ZSTD_LONGEST_CODE; weight++)
        next_of_weight[weight + 1] = next_of_weight[weight] + (share_of_weight[weight] << scale);
    for (size_t literal = 0; literal < count; literal++) {
        unsigned weight = weights[literal];
        if (weight == 0) continue;
        HuffmanEntry entry = {(uint8_t)literal, (uint8_t)(longest + 1 - weight)}, *entries = next_of_weight[weight];
        size_t share = (size_t)1 << (weight - 1 + scale);
        for (size_t i = 0; i < share; i++) entries[i] = entry;
        next_of_weight[weight] += share;
    }
    return literals->has_code = true;
}

static ALWAYS_INLINE char next_literal(const ZstdLiterals *literals, BackwardBits *bits) {
    HuffmanEntry entry = literals->code[low_bits(bits->word >> (bits->unread - ZSTD_LONGEST_CODE), ZSTD_LONGEST_CODE)];
    bits->unread -= entry.size;
    return (char)entry.literal;
}

static bool finish_stream(ZstdLiterals *literals, BackwardBits bits, size_t at, size_t end) {
    for (; at < end; at++) {
        backward_refill(&bits);
        literals->bytes[at] = next_literal(literals, &bits);
    }
    return backward_left(&bits) == 0;
}

static bool read_four_streams(ZstdLiterals *literals, Reader *reader) {
    enum { PER_REFILL = BITS_AFTER_REFILL / ZSTD_LONGEST_CODE };
    size_t quarter = (literals->count + 3) / 4, done = 0;
    uint64_t sizes = read_number(reader, 6);
    BackwardBits a, b, c, d;
    if (3 * quarter > literals->count || !backward_start(&a, read_bytes(reader, (uint16_t)sizes)) ||
        !backward_start(&b, read_bytes(reader, (uint16_t)(sizes >> 16))) ||
        !backward_start(&c, read_bytes(reader, sizes >> 32)) || !backward_start(&d, read_rest(reader)))
        return false;
    while (3 * quarter + done + PER_REFILL <= literals->count) {
        backward_refill(&a), backward_refill(&b), backward_refill(&c), backward_refill(&d);
        for (int i = 0; i < PER_REFILL; i++, done++) {
            literals->bytes[done] = next_literal(literals, &a);
            literals->bytes[quarter + done] = next_literal(literals, &b);
            literals->bytes[2 * quarter + done] = next_literal(literals, &c);
            literals->bytes[3 * quarter + done] = next_literal(literals, &d);
        }
    }
    return finish_stream(literals, a, done, quarter) && finish_stream(literals, b, quarter + done, 2 * quarter) &&
           finish_stream(literals, c, 2 * quarter + done, 3 * quarter) &&
           finish_stream(literals, d, 3 * quarter + done, literals->count);
}

static bool read_coded(ZstdLiterals *literals, Reader *block, unsigned type, unsigned format) {
    unsigned size_bits = format < 2 ? 10 : 6 + 4 * format;
    uint64_t sizes = read_number(block, (4 + 2 * size_bits) / 8) >> 4;
    literals->count = low_bits(sizes, size_bits);
    Reader section = reader_of(read_bytes(block, sizes >> size_bits));
    if (block->failed || literals->count > ZSTD_LARGEST_BLOCK) return false;
    if (!(type == CODED ? read_code(literals, &section) : literals->has_code)) return false;
    if (format != 0) return read_four_streams(literals, &section);
    BackwardBits bits;
    return backward_start(&bits, read_rest(&section)) && finish_stream(literals, bits, 0, literals->count);
}

bool zstd_read_literals(ZstdLiterals *literals, Reader *block) {
    if (block->at == block->end) return false;
    unsigned type = *block->at & 3, format = (uint8_t)*block->at >> 2 & 3;
    if (type == CODED || type == CODED_AS_BEFORE) return read_coded(literals, block, type, format);
    literals->count = format % 2 ? read_number(block, format / 2 + 2) >> 4 : read_number(block, 1) >> 3;
    Text bytes = read_bytes(block, type == RAW ? literals->count : 1);
    if (block->failed || literals->count > ZSTD_LARGEST_BLOCK) return false;
    if (type == RAW)
        memcpy(literals->bytes, bytes.data, literals->count);
    else
        memset(literals->bytes, *bytes.data, literals->count);
    return true;
}
