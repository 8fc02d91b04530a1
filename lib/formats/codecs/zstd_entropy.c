#include "formats/codecs/zstd_entropy.h"

bool fse_read_distribution(Reader *reader, const FseAlphabet *alphabet, FseDistribution *distribution) {
    ForwardBits bits = {reader->at, (size_t)(reader->end - reader->at), 0};
    *distribution = (FseDistribution){.accuracy = forward_take(&bits, 4) + 5};
    if (distribution->accuracy > alphabet->most_accuracy) return false;
    unsigned symbol = 0;
    for (unsigned left = 1u << distribution->accuracy; left;) {
        if (symbol >= alphabet->symbol_count) return false;
        /* A number from 0 to `left` + 1. The small ones save a bit. */
        unsigned size = highest_bit(left + 1), long_count = left + 2 - (1u << size), number = forward_take(&bits, size);
        if (number >= (1u << size) - long_count && forward_take(&bits, 1)) number += long_count;
        distribution->shares[symbol++] = (int16_t)((int)number - 1);
        left -= number ? number - 1 : 1;
        for (unsigned zeros = 3; number == 1 && zeros == 3; symbol += zeros) zeros = forward_take(&bits, 2);
    }
    distribution->symbol_count = symbol;
    return read_bytes(reader, (bits.position + 7) / 8).data != NULL;
}

void fse_build(FseTable *table, const FseAlphabet *alphabet, const FseDistribution *distribution) {
    unsigned accuracy = table->accuracy = distribution->accuracy, size = 1u << accuracy, spread_end = size;
    uint8_t symbols[1 << FSE_MOST_ACCURACY] = {0};
    FseState meanings[FSE_MOST_SYMBOLS]; /* `next` counts the symbol's states, starting at its share */
    for (uint32_t symbol = 0, value = alphabet->least_value; symbol < distribution->symbol_count; symbol++) {
        int share = distribution->shares[symbol];
        if (share == FSE_LESS_THAN_ONE) symbols[--spread_end] = (uint8_t)symbol;
        meanings[symbol] = (FseState){value, (uint16_t)(share < 0 ? 1 : share), alphabet->extra_bits[symbol], 0};
        value += 1u << alphabet->extra_bits[symbol];
    }
    unsigned step = size / 2 + size / 8 + 3, place = 0;
    for (unsigned symbol = 0; symbol < distribution->symbol_count; symbol++) {
        for (int left = distribution->shares[symbol]; left > 0; left--) {
            symbols[place] = (uint8_t)symbol;
            do place = (place + step) & (size - 1);
            while (UNLIKELY(place >= spread_end));
        }
    }
    for (place = 0; place < size; place++) {
        FseState *meaning = &meanings[symbols[place]];
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the shares add up to `size` */
        unsigned rank = meaning->next++, next_bits = accuracy - highest_bit(rank);
        table->states[place] =
            (FseState){meaning->value, (uint16_t)((rank << next_bits) - size), meaning->extra_bits, (uint8_t)next_bits};
    }
}
