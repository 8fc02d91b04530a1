#include "formats/codecs/deflate_codes.h"

enum { INVALID = SYMBOL_UNUSUAL | SYMBOL_INVALID };

/* Lengths and distances come in groups of 2^group_bits symbols. From the third on, each has one more extra bit. */
static DeflateSymbol grouped(unsigned number, unsigned group_bits, unsigned least) {
    unsigned group = number >> group_bits, extra_bits = group ? group - 1 : 0;
    return (least + ((number - (extra_bits << group_bits)) << extra_bits)) << 16 | extra_bits;
}

static DeflateSymbol meaning(DeflateAlphabet alphabet, unsigned number) {
    if (alphabet == ALPHABET_CODE_LENGTHS) return number << 16;
    if (alphabet == ALPHABET_DISTANCES) return number < 30 ? grouped(number, 1, 1) : INVALID;
    if (number < DEFLATE_END_OF_BLOCK) return number << 16 | SYMBOL_LITERAL;
    if (number == DEFLATE_END_OF_BLOCK) return SYMBOL_UNUSUAL | SYMBOL_END_OF_BLOCK;
    return number < 285 ? grouped(number - 257, 2, 3) : number == 285 ? 258 << 16 : INVALID;
}

/* The first `count` bits in the opposite order: codes are stored from their highest bit down. */
static unsigned reversed(unsigned bits, unsigned count) {
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0F0F) << 4 | (bits >> 4 & 0x0F0F);
    return (unsigned)__builtin_bswap16((uint16_t)bits) >> (16 - count);
}

bool deflate_code_build(DeflateCode *code, DeflateAlphabet alphabet, const uint8_t *lengths, unsigned count) {
    uint16_t *counts = code->count_of_length, next_place[DEFLATE_LONGEST_CODE + 1];
    memset(counts, 0, sizeof code->count_of_length);
    for (unsigned i = 0; i < count; i++) counts[lengths[i]]++;
    unsigned used = 0, share = 0;
    for (unsigned length = 1; length <= DEFLATE_LONGEST_CODE; length++) {
        next_place[length] = (uint16_t)used;
        used += counts[length];
        share = 2 * share + counts[length];
    }
    /* An alphabet of which one symbol is used has a one-bit code for it. A block without matches has no distances. */
    bool is_complete = share == 1 << DEFLATE_LONGEST_CODE;
    if (!is_complete && (alphabet == ALPHABET_CODE_LENGTHS || used > 1 || used != counts[1])) return false;
    for (unsigned i = 0; i < count; i++) {
        if (lengths[i]) code->in_code_order[next_place[lengths[i]]++] = meaning(alphabet, i) + lengths[i] * 0x101u;
    }

    /* The table grows by one bit at a time, doubling the entries of all shorter codes. */
    code->table[0] = is_complete ? SYMBOL_UNUSUAL : INVALID + 0x101;
    unsigned next_code = 0, place = 0;
    for (unsigned length = 1; length <= index_bits(alphabet); length++, next_code *= 2) {
        size_t half = (size_t)1 << (length - 1);
        memcpy(code->table + half, code->table, half * sizeof *code->table);
        for (unsigned i = 0; i < counts[length]; i++)
            code->table[reversed(next_code++, length)] = code->in_code_order[place++];
    }
    code->first_long_code = (uint16_t)next_code;
    code->first_long_symbol = (uint16_t)place;
    return true;
}

DeflateSymbol deflate_long_symbol(const DeflateCode *code, DeflateAlphabet alphabet, uint64_t bits) {
    unsigned longest = reversed((unsigned)bits, DEFLATE_LONGEST_CODE);
    unsigned first = code->first_long_code, place = code->first_long_symbol;
    /* Only a complete code has long symbols, so one of the lengths fits. */
    for (unsigned length = index_bits(alphabet) + 1;; length++) {
        unsigned rank = (longest >> (DEFLATE_LONGEST_CODE - length)) - first, count = code->count_of_length[length];
        if (rank < count) return code->in_code_order[place + rank];
        first = 2 * (first + count);
        place += count;
    }
}
