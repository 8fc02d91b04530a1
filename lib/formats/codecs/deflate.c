#include "formats/codecs/deflate.h"

/* A block's header or a symbol is read whole or not at all. */
static ForwardBits bits_of(const DeflateDecoder *decoder, const Flow *flow) {
    return (ForwardBits){flow->in, flow_input(flow), decoder->used_bits};
}

static bool is_overrun(const ForwardBits *bits) {
    return (bits->position + 7) / 8 > bits->size;
}

static void accept(DeflateDecoder *decoder, Flow *flow, const ForwardBits *bits) {
    flow->in = bits->bytes + bits->position / 8;
    decoder->used_bits = bits->position % 8;
}

static void set_fixed_codes(DeflateDecoder *decoder) {
    if (decoder->has_fixed_codes) return;
    uint8_t lengths[DEFLATE_MOST_SYMBOLS];
    for (int i = 0; i < DEFLATE_MOST_SYMBOLS; i++) lengths[i] = i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : 8;
    deflate_code_build(&decoder->literals, ALPHABET_LITERALS, lengths, DEFLATE_MOST_SYMBOLS);
    memset(lengths, 5, 32);
    deflate_code_build(&decoder->distances, ALPHABET_DISTANCES, lengths, 32);
    decoder->has_fixed_codes = true;
}

static bool read_dynamic_codes(DeflateDecoder *decoder, ForwardBits *bits) {
    static const uint8_t ORDER[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    decoder->has_fixed_codes = false;
    unsigned literal_count = forward_take(bits, 5) + 257, distance_count = forward_take(bits, 5) + 1,
             given = forward_take(bits, 4) + 4;
    uint8_t lengths[DEFLATE_MOST_SYMBOLS + 32] = {0};
    for (unsigned i = 0; i < given; i++) lengths[ORDER[i]] = (uint8_t)forward_take(bits, 3);
    DeflateCode *code = &decoder->distances;
    if (literal_count > 286 || !deflate_code_build(code, ALPHABET_CODE_LENGTHS, lengths, COUNT_OF(ORDER))) return false;
    for (unsigned at = 0, count = literal_count + distance_count; at < count;) {
        DeflateSymbol symbol = deflate_short_symbol(code, ALPHABET_CODE_LENGTHS, forward_peek(bits));
        bits->position += symbol_size(symbol);
        unsigned length = symbol >> 16;
        if (length < 16) {
            lengths[at++] = (uint8_t)length;
            continue;
        }
        unsigned repeats = length == 16   ? 3 + forward_take(bits, 2)
                           : length == 17 ? 3 + forward_take(bits, 3)
                                          : 11 + forward_take(bits, 7);
        if (repeats > count - at || (length == 16 && at == 0)) return false;
        memset(lengths + at, length == 16 ? lengths[at - 1] : 0, repeats);
        at += repeats;
    }
    return !is_overrun(bits) && lengths[DEFLATE_END_OF_BLOCK] &&
           deflate_code_build(&decoder->literals, ALPHABET_LITERALS, lengths, literal_count) &&
           deflate_code_build(&decoder->distances, ALPHABET_DISTANCES, lengths + literal_count, distance_count);
}

/* Each stage gives FLOW_ENDED once it is over. */
static FlowStop read_block_header(DeflateDecoder *decoder, Flow *flow) {
    enum { STORED, FIXED, DYNAMIC };
    ForwardBits bits = bits_of(decoder, flow);
    decoder->is_last_block = forward_take(&bits, 1);
    unsigned type = forward_take(&bits, 2);
    bool is_valid = type == FIXED || (type == DYNAMIC && read_dynamic_codes(decoder, &bits));
    if (type == FIXED) set_fixed_codes(decoder);
    if (type == STORED) {
        bits.position = (bits.position + 7) / 8 * 8;
        decoder->stored_left = forward_take(&bits, 16);
        is_valid = (decoder->stored_left ^ forward_take(&bits, 16)) == 0xFFFF;
    }
    if (is_overrun(&bits)) return FLOW_NEEDS_INPUT;
    if (!is_valid) return flow_damaged(flow, "a block's header is invalid");
    accept(decoder, flow, &bits);
    decoder->stage = type == STORED ? DEFLATE_IN_STORED : DEFLATE_IN_CODED;
    return FLOW_ENDED;
}

static FlowStop end_block(DeflateDecoder *decoder) {
    decoder->stage = decoder->is_last_block ? DEFLATE_ENDED : DEFLATE_AT_BLOCK;
    return FLOW_ENDED;
}

static FlowStop copy_stored(DeflateDecoder *decoder, Flow *flow) {
    size_t size = LESSER(decoder->stored_left, LESSER(flow_input(flow), flow_room(flow)));
    memcpy(flow->out, flow->in, size);
    flow->in += size, flow->out += size;
    decoder->stored_left -= size;
    if (decoder->stored_left == 0) return end_block(decoder);
    return flow_input(flow) ? FLOW_NEEDS_ROOM : FLOW_NEEDS_INPUT;
}

/* Decodes while both ends are far away, and stops before anything but a literal or a sound match. */
static ALWAYS_INLINE void decode_far_from_ends(DeflateDecoder *decoder, Flow *flow) {
    enum { INPUT_MARGIN = 32, ROOM_MARGIN = DEFLATE_LONGEST_MATCH + 8 };
    if (flow_input(flow) <= INPUT_MARGIN || flow_room(flow) <= ROOM_MARGIN) return;
    const DeflateCode *literals = &decoder->literals, *distances = &decoder->distances;
    const char *in = flow->in + 7, *in_limit = flow->in_end - INPUT_MARGIN, *history = flow->history;
    char *out = flow->out, *out_limit = flow->out_end - ROOM_MARGIN;
    /* `count` bits were taken from before `in`. Only its low byte counts, so whole symbols are subtracted from it. */
    uint64_t bits = load64(flow->in) >> decoder->used_bits;
    uint32_t count = 56 - decoder->used_bits;
#define REFILL() (bits |= load64(in) << (count & 63), in += 7 - (count >> 3 & 7), count |= 56)
#define DROP(symbol) (bits >>= (symbol)&63, count -= (symbol))
    REFILL();
    /* A refill leaves 64 good bits and a match takes at most 48, so the next look-up need not wait for a refill. */
    DeflateSymbol symbol = deflate_short_symbol(literals, ALPHABET_LITERALS, bits);
    while (in < in_limit && out < out_limit) {
        if (symbol & SYMBOL_LITERAL) {
            DROP(symbol);
            *out++ = (char)(symbol >> 16);
            symbol = deflate_short_symbol(literals, ALPHABET_LITERALS, bits);
            REFILL();
            continue;
        }
        if (UNLIKELY(symbol & SYMBOL_UNUSUAL)) {
            if (symbol != SYMBOL_UNUSUAL) break;
            symbol = deflate_long_symbol(literals, ALPHABET_LITERALS, bits);
            continue;
        }
        size_t length = symbol_value(symbol, bits);
        uint64_t rest = bits >> (symbol & 63);
        DeflateSymbol far = deflate_short_symbol(distances, ALPHABET_DISTANCES, rest);
        if (UNLIKELY(far & SYMBOL_UNUSUAL)) {
            far = deflate_symbol(distances, ALPHABET_DISTANCES, rest);
            if (far & SYMBOL_UNUSUAL) break;
        }
        size_t distance = symbol_value(far, rest);
        if (UNLIKELY(distance > (size_t)(out - history))) break;
        bits = rest, count -= symbol;
        DROP(far);
        symbol = deflate_short_symbol(literals, ALPHABET_LITERALS, bits);
        REFILL();
        copy_match(out, distance, length);
        out += length;
    }
#undef REFILL
#undef DROP
    count &= 63;
    flow->in = in - (count + 7) / 8;
    decoder->used_bits = -count % 8;
    flow->out = out;
}

WIDE_TARGET static void decode_wide(DeflateDecoder *decoder, Flow *flow) {
    decode_far_from_ends(decoder, flow);
}

static FlowStop decode_symbols(DeflateDecoder *decoder, Flow *flow) {
    for (;;) {
        if (goes_wide(flow))
            decode_wide(decoder, flow);
        else
            decode_far_from_ends(decoder, flow);

        ForwardBits bits = bits_of(decoder, flow);
        DeflateSymbol symbol = deflate_symbol(&decoder->literals, ALPHABET_LITERALS, forward_peek(&bits)), far = 0;
        size_t length = 1, distance = 0;
        bool is_match = !(symbol & (SYMBOL_LITERAL | SYMBOL_UNUSUAL));
        if (is_match) length = symbol_value(symbol, forward_peek(&bits));
        bits.position += symbol_size(symbol);
        if (is_match) {
            far = deflate_symbol(&decoder->distances, ALPHABET_DISTANCES, forward_peek(&bits));
            distance = symbol_value(far, forward_peek(&bits));
            bits.position += symbol_size(far);
        }
        if (is_overrun(&bits)) return FLOW_NEEDS_INPUT;
        if ((symbol | far) & SYMBOL_INVALID) return flow_damaged(flow, "a code stands for nothing");
        if (distance > (size_t)(flow->out - flow->history)) return flow_damaged(flow, COPY_FROM_NOWHERE);
        if (!(symbol & SYMBOL_END_OF_BLOCK) && length > flow_room(flow)) return FLOW_NEEDS_ROOM;
        accept(decoder, flow, &bits);
        if (symbol & SYMBOL_END_OF_BLOCK) return end_block(decoder);
        if (is_match)
            copy_match(flow->out, distance, length);
        else
            *flow->out = (char)(symbol >> 16);
        flow->out += length;
    }
}

void deflate_start(DeflateDecoder *decoder) {
    decoder->stage = DEFLATE_AT_BLOCK;
    decoder->has_fixed_codes = false;
    decoder->used_bits = 0;
}

FlowStop deflate_decode(DeflateDecoder *decoder, Flow *flow) {
    FlowStop stop = FLOW_ENDED;
    while (stop == FLOW_ENDED && decoder->stage != DEFLATE_ENDED) {
        stop = decoder->stage == DEFLATE_AT_BLOCK    ? read_block_header(decoder, flow)
               : decoder->stage == DEFLATE_IN_STORED ? copy_stored(decoder, flow)
                                                     : decode_symbols(decoder, flow);
    }
    if (stop == FLOW_ENDED && decoder->used_bits) flow->in++, decoder->used_bits = 0;
    return stop;
}
