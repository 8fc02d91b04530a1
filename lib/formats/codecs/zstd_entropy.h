/* Zstandard's bit streams, which are read from their end, and its finite state entropy tables (RFC 8878, 4.1). */
#ifndef GA4_FORMATS_CODECS_ZSTD_ENTROPY_H
#define GA4_FORMATS_CODECS_ZSTD_ENTROPY_H

#include "formats/codecs/flow.h"

static ALWAYS_INLINE unsigned highest_bit(uint32_t value) {
    return 31 - (unsigned)__builtin_clz(value);
}

/* Before the stream's start there are zeros, so whether too much was read is asked once, afterwards. */
typedef struct {
    const char *start;
    ptrdiff_t at; /* where `word` was loaded from */
    uint64_t word;
    unsigned unread; /* its low bits */
} BackwardBits;

enum { BITS_AFTER_REFILL = 56 };

static ALWAYS_INLINE void backward_refill(BackwardBits *bits) {
    bits->at -= 7 - bits->unread / 8;
    bits->unread |= BITS_AFTER_REFILL;
    if (LIKELY(bits->at >= 0))
        bits->word = load64(bits->start + bits->at);
    else
        bits->word = bits->at > -8 ? load_sized(bits->start, (size_t)(8 + bits->at)) << -8 * bits->at : 0;
}

/* False if the stream lacks the set bit that marks its end. */
static ALWAYS_INLINE bool backward_start(BackwardBits *bits, Text stream) {
    if (stream.length == 0 || stream.data[stream.length - 1] == 0) return false;
    unsigned unread = BITS_AFTER_REFILL + highest_bit((uint8_t)stream.data[stream.length - 1]);
    *bits = (BackwardBits){stream.data, (ptrdiff_t)stream.length - 8, 0, unread};
    backward_refill(bits);
    return true;
}

static ALWAYS_INLINE size_t backward_take(BackwardBits *bits, unsigned count) {
    bits->unread -= count;
    return low_bits(bits->word >> bits->unread, count);
}

static ALWAYS_INLINE ptrdiff_t backward_left(const BackwardBits *bits) {
    return 8 * bits->at + bits->unread;
}

/* A state stands for `value` plus so many extra bits, and is followed by `next` plus so many bits. */
typedef struct {
    uint32_t value;
    uint16_t next;
    uint8_t extra_bits, next_bits;
} FseState;

enum { FSE_MOST_ACCURACY = 9, FSE_MOST_SYMBOLS = 53, FSE_LESS_THAN_ONE = -1 };

/* How many of the 2^accuracy states each symbol has. */
typedef struct {
    unsigned accuracy, symbol_count;
    int16_t shares[FSE_MOST_SYMBOLS];
} FseDistribution;

/* Symbol 0 stands for `least_value`, and each of the others starts where the extra bits of the one before it end. */
typedef struct {
    unsigned most_accuracy, symbol_count, least_value;
    uint8_t extra_bits[FSE_MOST_SYMBOLS];
    FseDistribution predefined;
} FseAlphabet;

typedef struct {
    FseState states[1 << FSE_MOST_ACCURACY];
    unsigned accuracy;
} FseTable;

bool fse_read_distribution(Reader *reader, const FseAlphabet *alphabet, FseDistribution *distribution);
void fse_build(FseTable *table, const FseAlphabet *alphabet, const FseDistribution *distribution);

static ALWAYS_INLINE const FseState *fse_first(const FseTable *table, BackwardBits *bits) {
    return &table->states[backward_take(bits, table->accuracy)];
}

static ALWAYS_INLINE const FseState *fse_next(const FseTable *table, const FseState *state, BackwardBits *bits) {
    return &table->states[state->next + backward_take(bits, state->next_bits)];
}

#endif
