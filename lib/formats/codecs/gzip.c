#include "formats/codecs/gzip.h"

#include "formats/codecs/crc32.h"

enum { HAS_HEADER_CRC = 2, HAS_EXTRA = 4, HAS_NAME = 8, HAS_COMMENT = 16, RESERVED_FLAGS = 0xE0 };
enum { FIXED_HEADER_SIZE = 10, TRAILER_SIZE = 8, METHOD_DEFLATE = 8 };

static void pass_header_bytes(GzipDecoder *decoder, Flow *flow, size_t size) {
    decoder->crc = crc32_add(decoder->crc, (Text){flow->in, size});
    flow->in += size;
}

static FlowStop not_a_member(const GzipDecoder *decoder, Flow *flow) {
    return flow_damaged(flow, decoder->has_had_member ? SOMETHING_FOLLOWS : "it does not start as gzip does");
}

/* Each stage gives FLOW_ENDED once it is over. */
static FlowStop start_member(GzipDecoder *decoder, Flow *flow) {
    if (decoder->has_had_member && *flow->in == 0) {
        decoder->stage = GZIP_IN_PADDING;
        return FLOW_ENDED;
    }
    if (memcmp(flow->in, "\x1F\x8B", LESSER(flow_input(flow), 2)) != 0) return not_a_member(decoder, flow);
    if (flow_input(flow) < FIXED_HEADER_SIZE) return FLOW_NEEDS_INPUT;
    unsigned flags = (uint8_t)flow->in[3];
    if (flow->in[2] != METHOD_DEFLATE || flags & RESERVED_FLAGS) return flow_damaged(flow, "its header is invalid");
    size_t size = FIXED_HEADER_SIZE + (flags & HAS_EXTRA ? 2 : 0);
    if (flow_input(flow) < size) return FLOW_NEEDS_INPUT;
    decoder->extra_left = load_sized(flow->in + FIXED_HEADER_SIZE, size - FIXED_HEADER_SIZE);
    decoder->fields_left = flags;
    decoder->crc = 0;
    pass_header_bytes(decoder, flow, size);
    decoder->stage = GZIP_IN_HEADER;
    return FLOW_ENDED;
}

static FlowStop pass_optional_fields(GzipDecoder *decoder, Flow *flow) {
    size_t extra = LESSER(decoder->extra_left, flow_input(flow));
    pass_header_bytes(decoder, flow, extra);
    decoder->extra_left -= extra;
    if (decoder->extra_left) return FLOW_NEEDS_INPUT;
    for (unsigned field = HAS_NAME; field <= HAS_COMMENT; field *= 2) {
        if (!(decoder->fields_left & field)) continue;
        const char *nul = memchr(flow->in, 0, flow_input(flow));
        pass_header_bytes(decoder, flow, nul ? (size_t)(nul + 1 - flow->in) : flow_input(flow));
        if (!nul) return FLOW_NEEDS_INPUT;
        decoder->fields_left &= ~field;
    }
    if (decoder->fields_left & HAS_HEADER_CRC) {
        if (flow_input(flow) < 2) return FLOW_NEEDS_INPUT;
        if (load_sized(flow->in, 2) != (uint16_t)decoder->crc)
            return flow_damaged(flow, "its header's checksum is wrong");
        flow->in += 2;
    }
    decoder->crc = 0;
    decoder->member_size = 0;
    deflate_start(&decoder->deflate);
    decoder->stage = GZIP_IN_BODY;
    return FLOW_ENDED;
}

static FlowStop decode_body(GzipDecoder *decoder, Flow *flow) {
    const char *start = flow->out, *history = flow->history;
    /* A member may not copy from the one before it. */
    if (decoder->member_size < (size_t)(start - history)) flow->history = start - decoder->member_size;
    FlowStop stop = deflate_decode(&decoder->deflate, flow);
    flow->history = history;
    Text made = {start, (size_t)(flow->out - start)};
    decoder->crc = crc32_add(decoder->crc, made);
    decoder->member_size += made.length;
    if (stop == FLOW_ENDED) decoder->stage = GZIP_AT_TRAILER;
    return stop;
}

static FlowStop check_trailer(GzipDecoder *decoder, Flow *flow) {
    if (flow_input(flow) < TRAILER_SIZE) return FLOW_NEEDS_INPUT;
    if (load32(flow->in) != decoder->crc) return flow_damaged(flow, WRONG_CHECKSUM);
    if (load32(flow->in + 4) != (uint32_t)decoder->member_size) return flow_damaged(flow, WRONG_LENGTH);
    flow->in += TRAILER_SIZE;
    decoder->has_had_member = true;
    decoder->stage = GZIP_AT_MEMBER;
    return FLOW_ENDED;
}

/* Tools that write whole blocks leave zeros at the end, which gzip accepts too. */
static FlowStop pass_padding(const GzipDecoder *decoder, Flow *flow) {
    while (flow->in < flow->in_end && *flow->in == 0) flow->in++;
    return flow_input(flow) ? not_a_member(decoder, flow) : FLOW_ENDED;
}

void gzip_start(GzipDecoder *decoder) {
    decoder->stage = GZIP_AT_MEMBER;
    decoder->has_had_member = false;
}

FlowStop gzip_decode(GzipDecoder *decoder, Flow *flow) {
    FlowStop stop = FLOW_ENDED;
    while (stop == FLOW_ENDED) {
        switch (decoder->stage) {
        case GZIP_AT_MEMBER:
            if (!flow_input(flow)) return decoder->has_had_member ? FLOW_ENDED : FLOW_NEEDS_INPUT;
            stop = start_member(decoder, flow);
            break;
        case GZIP_IN_HEADER: stop = pass_optional_fields(decoder, flow); break;
        case GZIP_IN_BODY: stop = decode_body(decoder, flow); break;
        case GZIP_AT_TRAILER: stop = check_trailer(decoder, flow); break;
        case GZIP_IN_PADDING: return pass_padding(decoder, flow);
        }
    }
    return stop;
}
