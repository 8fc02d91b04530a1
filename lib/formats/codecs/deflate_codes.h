/* Deflate's prefix codes (RFC 1951, 3.2.2 and 3.2.5), as tables that the next bits of the input index. */
#ifndef GA4_FORMATS_CODECS_DEFLATE_CODES_H
#define GA4_FORMATS_CODECS_DEFLATE_CODES_H

#include "formats/codecs/flow.h"

/* What a code stands for. The low byte counts its bits and the extra bits after them, the next four bits count its own
 * alone, and the upper half holds the value to which the extra bits are added. */
typedef uint32_t DeflateSymbol;
enum {
    SYMBOL_LITERAL = 1 << 15,
    SYMBOL_UNUSUAL = 1 << 14, /* alone: the code is longer than the table's index */
    SYMBOL_END_OF_BLOCK = 1 << 13,
    SYMBOL_INVALID = 1 << 12,
};

typedef enum { ALPHABET_LITERALS, ALPHABET_DISTANCES, ALPHABET_CODE_LENGTHS } DeflateAlphabet;

enum { DEFLATE_LONGEST_CODE = 15, DEFLATE_MOST_SYMBOLS = 288, DEFLATE_END_OF_BLOCK = 256 };

static ALWAYS_INLINE unsigned index_bits(DeflateAlphabet alphabet) {
    return alphabet == ALPHABET_LITERALS ? 11 : alphabet == ALPHABET_DISTANCES ? 9 : 7;
}

typedef struct {
    DeflateSymbol table[1 << 11];
    DeflateSymbol in_code_order[DEFLATE_MOST_SYMBOLS];
    uint16_t count_of_length[DEFLATE_LONGEST_CODE + 1];
    uint16_t first_long_code, first_long_symbol;
} DeflateCode;

/* False if the lengths give too many codes or too few. */
bool deflate_code_build(DeflateCode *code, DeflateAlphabet alphabet, const uint8_t *lengths, unsigned count);

DeflateSymbol deflate_long_symbol(const DeflateCode *code, DeflateAlphabet alphabet, uint64_t bits);

static ALWAYS_INLINE DeflateSymbol deflate_short_symbol(const DeflateCode *code, DeflateAlphabet alphabet,
                                                        uint64_t bits) {
    return code->table[low_bits(bits, index_bits(alphabet))];
}

static ALWAYS_INLINE DeflateSymbol deflate_symbol(const DeflateCode *code, DeflateAlphabet alphabet, uint64_t bits) {
    DeflateSymbol symbol = deflate_short_symbol(code, alphabet, bits);
    return UNLIKELY(symbol == SYMBOL_UNUSUAL) ? deflate_long_symbol(code, alphabet, bits) : symbol;
}

static ALWAYS_INLINE unsigned symbol_size(DeflateSymbol symbol) {
    return (uint8_t)symbol;
}

/* `bits` start with the symbol's code. */
static ALWAYS_INLINE size_t symbol_value(DeflateSymbol symbol, uint64_t bits) {
    return (symbol >> 16) + (low_bits(bits, symbol_size(symbol)) >> (symbol >> 8 & 63));
}

#endif
