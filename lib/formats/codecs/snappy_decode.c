#include "formats/codecs/snappy.h"

enum { TAG_LITERAL, TAG_NEAR_COPY, TAG_COPY, TAG_FAR_COPY, LONGEST_IN_TAG = 60, LONGEST_COPY = 64 };

/* Decodes short literals and copies while both ends are far away. Which of them comes next cannot be predicted, so
 * both are one copy from a chosen place. */
static ALWAYS_INLINE void decode_far_from_ends(Flow *flow, const char *start, const char *end) {
    const char *in = flow->in, *in_end = flow->in_end;
    char *out = flow->out;
    while (in_end - in > LONGEST_COPY && end - out >= LONGEST_COPY) {
        size_t tag = (uint8_t)*in, kind = tag & 3, upper = tag >> 2, after = (uint16_t)load32(in + 1);
        size_t is_near = -(size_t)(kind == TAG_NEAR_COPY), is_literal = -(size_t)(kind == TAG_LITERAL);
        size_t length = upper + 1 + (is_near & (3 - (upper & ~(size_t)7)));
        size_t distance = ~is_literal & (after ^ (is_near & (after ^ tag << 3) & 0xFF00));
        bool is_odd = (kind == TAG_FAR_COPY) | ((is_literal & length) > LONGEST_IN_TAG);
        if (UNLIKELY(is_odd | (distance > (size_t)(out - start)) | (distance < (~is_literal & length)))) break;
        const char *from = is_literal ? in + 1 : out - distance;
        copy32(out, from);
        if (length > 32) copy32(out + 32, from + 32);
        out += length;
        in += 1 + kind + (is_literal & (upper + 1));
    }
    flow->in = in, flow->out = out;
}

static FlowStop decode_element(Flow *flow, const char *start, const char *end) {
    size_t tag = (uint8_t)*flow->in++, kind = tag & 3;
    uint64_t length = (tag >> 2) + 1;
    size_t size = kind == TAG_FAR_COPY                             ? 4
                  : kind == TAG_LITERAL && length > LONGEST_IN_TAG ? length - LONGEST_IN_TAG
                                                                   : kind;
    if (flow_input(flow) < size) return FLOW_NEEDS_INPUT;
    uint64_t number = load_sized(flow->in, size);
    flow->in += size;
    if (kind == TAG_LITERAL && size) length = number + 1;
    if (kind == TAG_NEAR_COPY) length = (tag >> 2 & 7) + 4, number |= tag >> 5 << 8;
    if (length > (size_t)(end - flow->out)) return flow_damaged(flow, WRONG_LENGTH);
    if (kind == TAG_LITERAL) {
        if (flow_input(flow) < length) return FLOW_NEEDS_INPUT;
        memcpy(flow->out, flow->in, length);
        flow->in += length;
    } else {
        if (number - 1 >= (size_t)(flow->out - start)) return flow_damaged(flow, COPY_FROM_NOWHERE);
        copy_match(flow->out, number, length);
    }
    flow->out += length;
    return FLOW_ENDED;
}

FlowStop snappy_decode(Flow *flow) {
    Reader reader = {flow->in, flow->in_end, false};
    uint64_t size = read_varint(&reader);
    /* At best, three bytes stand for the longest copy. */
    if (reader.failed || size / LONGEST_COPY > flow_input(flow) / 3) return FLOW_NEEDS_INPUT;
    if (size > flow_room(flow)) return FLOW_NEEDS_ROOM;
    const char *start = flow->out, *end = start + size;
    for (flow->in = reader.at; flow_input(flow);) {
        decode_far_from_ends(flow, start, end);
        FlowStop stop = decode_element(flow, start, end);
        if (stop != FLOW_ENDED) return stop;
    }
    return flow->out == end ? FLOW_ENDED : FLOW_NEEDS_INPUT;
}
