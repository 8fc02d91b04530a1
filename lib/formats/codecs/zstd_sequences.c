#include "formats/codecs/zstd_sequences.h"

#define INVALID_SEQUENCES "a block's sequences are invalid"

/* clang-format off */
static const FseAlphabet ALPHABETS[ZSTD_TABLE_COUNT] = {
    [ZSTD_LITERAL_LENGTHS] = {
        .most_accuracy = 9, .symbol_count = 36, .least_value = 0,
        .extra_bits = {[16] = 1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16},
        .predefined = {6, 36, {4, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 1, 1, 1,
                               1, 1, -1, -1, -1, -1}}},
    [ZSTD_OFFSETS] = {
        .most_accuracy = 8, .symbol_count = 32, .least_value = 1,
        .extra_bits = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
                       27, 28, 29, 30, 31},
        .predefined = {5, 29, {1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1,
                               -1}}},
    [ZSTD_MATCH_LENGTHS] = {
        .most_accuracy = 9, .symbol_count = 53, .least_value = 3,
        .extra_bits = {[32] = 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16},
        .predefined = {6, 53, {1, 4, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
                               1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1}}},
};
/* clang-format on */

static bool read_tables(ZstdSequences *sequences, Reader *block) {
    enum { PREDEFINED, ONE_SYMBOL, DESCRIBED, AS_BEFORE };
    uint64_t modes = read_number(block, 1);
    if (modes & 3) return false;
    for (int i = 0; i < ZSTD_TABLE_COUNT; i++) {
        const FseAlphabet *alphabet = &ALPHABETS[i];
        unsigned mode = modes >> (6 - 2 * i) & 3;
        FseDistribution distribution = alphabet->predefined;
        if (mode == AS_BEFORE && !sequences->has_tables) return false;
        if (mode == DESCRIBED && !fse_read_distribution(block, alphabet, &distribution)) return false;
        if (mode == ONE_SYMBOL) {
            unsigned symbol = (unsigned)read_number(block, 1);
            if (symbol >= alphabet->symbol_count) return false;
            distribution = (FseDistribution){.accuracy = 0, .symbol_count = symbol + 1};
            distribution.shares[symbol] = 1;
        }
        if (mode != AS_BEFORE) fse_build(&sequences->tables[i], alphabet, &distribution);
    }
    return sequences->has_tables = !block->failed;
}

/* A copy that starts in the output before the history, and may run on into the history. */
static bool copy_from_older(const Flow *flow, char *to, size_t offset, size_t length) {
    size_t back = offset - (size_t)(to - flow->history), first = LESSER(back, length);
    if (back > flow->older.length) return false;
    memmove(to, flow->older.data + flow->older.length - back, first);
    if (length > first) copy_match(to + first, offset, length - first);
    return true;
}

static ALWAYS_INLINE const char *run(ZstdSequences *sequences, Text *literals, BackwardBits bits, size_t count,
                                     Flow *flow, size_t room) {
    enum { MOST_STATE_BITS = 9 + 8 + 9 };
    const FseTable *literal_table = &sequences->tables[ZSTD_LITERAL_LENGTHS],
                   *offset_table = &sequences->tables[ZSTD_OFFSETS],
                   *match_table = &sequences->tables[ZSTD_MATCH_LENGTHS];
    const FseState *literal_state = fse_first(literal_table, &bits), *offset_state = fse_first(offset_table, &bits),
                   *match_state = fse_first(match_table, &bits);
    size_t offset = sequences->recent_offsets[0], second = sequences->recent_offsets[1],
           third = sequences->recent_offsets[2];
    const char *literal = literals->data, *literals_end = literal + literals->length, *history = flow->history;
    char *out = flow->out, *out_end = out + room;
    const size_t window = sequences->window;
    /* A frame may not copy from the one before it. */
    const uintptr_t frame_start = (uintptr_t)out - (uintptr_t)LESSER(sequences->made, window);
    while (count--) {
        backward_refill(&bits);
        size_t number = offset_state->value + backward_take(&bits, offset_state->extra_bits);
        size_t length = match_state->value + backward_take(&bits, match_state->extra_bits);
        if (UNLIKELY(bits.unread < (unsigned)literal_state->extra_bits + MOST_STATE_BITS)) backward_refill(&bits);
        size_t literal_length = literal_state->value + backward_take(&bits, literal_state->extra_bits);
        if (LIKELY(count)) {
            literal_state = fse_next(literal_table, literal_state, &bits);
            match_state = fse_next(match_table, match_state, &bits);
            offset_state = fse_next(offset_table, offset_state, &bits);
        }

        /* Numbers up to 3 choose among the recent offsets, from the second on if no literal comes first. */
        size_t choice = number + (literal_length == 0), latest = offset;
        size_t recent = choice == 1 ? offset : choice == 2 ? second : choice == 3 ? third : offset - 1;
        offset = number > 3 ? number - 3 : recent;
        third = choice > 2 ? second : third;
        second = choice > 1 ? latest : second;

        if (UNLIKELY(literal_length > (size_t)(literals_end - literal))) return INVALID_SEQUENCES;
        if (UNLIKELY(literal_length + length > (size_t)(out_end - out))) return WRONG_LENGTH;
        copy32(out, literal);
        if (UNLIKELY(literal_length > 32)) memcpy(out, literal, literal_length);
        out += literal_length, literal += literal_length;
        if (UNLIKELY(offset - 1 >= window || offset > (uintptr_t)out - frame_start)) return COPY_FROM_NOWHERE;
        if (LIKELY(offset <= (size_t)(out - history)))
            copy_match(out, offset, length);
        else if (!copy_from_older(flow, out, offset, length))
            return COPY_FROM_NOWHERE;
        out += length;
    }
    sequences->recent_offsets[0] = offset, sequences->recent_offsets[1] = second, sequences->recent_offsets[2] = third;
    *literals = text_between(literal, literals_end);
    flow->out = out;
    return backward_left(&bits) == 0 ? NULL : INVALID_SEQUENCES;
}

WIDE_TARGET static const char *run_wide(ZstdSequences *sequences, Text *literals, BackwardBits bits, size_t count,
                                        Flow *flow, size_t room) {
    return run(sequences, literals, bits, count, flow, room);
}

const char *zstd_run_sequences(ZstdSequences *sequences, const ZstdLiterals *literals, Reader *block, Flow *flow,
                               size_t room) {
    size_t count = read_number(block, 1);
    if (count == 255)
        count = read_number(block, 2) + 0x7F00;
    else if (count >= 128)
        count = ((count - 128) << 8) + read_number(block, 1);
    Text rest = {literals->bytes, literals->count};
    const char *out_end = flow->out + room;
    if (count) {
        BackwardBits bits;
        if (!read_tables(sequences, block) || !backward_start(&bits, read_rest(block))) return INVALID_SEQUENCES;
        const char *damage = goes_wide(flow) ? run_wide(sequences, &rest, bits, count, flow, room)
                                             : run(sequences, &rest, bits, count, flow, room);
        if (damage) return damage;
    }
    if (block->failed || block->at != block->end) return INVALID_SEQUENCES;
    if (rest.length > (size_t)(out_end - flow->out)) return WRONG_LENGTH;
    memcpy(flow->out, rest.data, rest.length);
    flow->out += rest.length;
    return NULL;
}
