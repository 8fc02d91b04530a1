#include "formats/codecs/zstd.h"

static const uint32_t FRAME_MAGIC = 0xFD2FB528, SKIPPABLE_MAGIC = 0x184D2A50;

bool zstd_is_magic(uint32_t number) {
    return number == FRAME_MAGIC || (number & ~0xFu) == SKIPPABLE_MAGIC;
}

static FlowStop refuse(Flow *flow, const char *reason) {
    flow->damage = reason;
    return FLOW_REFUSED;
}

/* Each stage gives FLOW_ENDED once it is over. */
static FlowStop read_frame_header(ZstdDecoder *decoder, Flow *flow, Reader *header) {
    enum { HAS_CHECKSUM = 4, RESERVED = 8, IS_SINGLE_SEGMENT = 32 };
    uint64_t flags = read_number(header, 1), window = 0;
    if (!(flags & IS_SINGLE_SEGMENT)) {
        uint64_t descriptor = read_number(header, 1);
        window = (8 + descriptor % 8) << (7 + descriptor / 8);
    }
    uint64_t dictionary = read_number(header, (size_t)1 << (flags & 3) >> 1);
    size_t size_bytes = flags >> 6 || flags & IS_SINGLE_SEGMENT ? (size_t)1 << (flags >> 6) : 0;
    decoder->size = read_number(header, size_bytes) + (size_bytes == 2 ? 256 : 0);
    if (header->failed) return FLOW_NEEDS_INPUT;
    if (flags & RESERVED) return flow_damaged(flow, "its header is invalid");
    if (dictionary) return refuse(flow, "needs a dictionary: compress it without one");
    if (flags & IS_SINGLE_SEGMENT) window = decoder->size;
    if (size_bytes) window = LESSER(window, GREATER(decoder->size, ZSTD_LARGEST_BLOCK));
    if (window > ZSTD_LARGEST_WINDOW)
        return refuse(flow, "needs a window of more than 128 MiB: compress it without --long");

    decoder->has_size = size_bytes != 0;
    decoder->has_checksum = flags & HAS_CHECKSUM;
    xxh64_start(&decoder->checksum);
    ZstdSequences *sequences = &decoder->sequences;
    sequences->has_tables = decoder->literals.has_code = false;
    sequences->recent_offsets[0] = 1, sequences->recent_offsets[1] = 4, sequences->recent_offsets[2] = 8;
    sequences->window = (size_t)window;
    sequences->made = 0;
    decoder->stage = ZSTD_AT_BLOCK;
    return FLOW_ENDED;
}

static FlowStop start_frame(ZstdDecoder *decoder, Flow *flow) {
    Reader header = {flow->in, flow->in_end, false};
    uint32_t magic = (uint32_t)read_number(&header, 4);
    if (header.failed) return FLOW_NEEDS_INPUT;
    if (!zstd_is_magic(magic))
        return flow_damaged(flow, decoder->has_had_frame ? SOMETHING_FOLLOWS : "it does not start as Zstandard does");
    if (magic == FRAME_MAGIC) {
        FlowStop stop = read_frame_header(decoder, flow, &header);
        if (stop != FLOW_ENDED) return stop;
    } else {
        decoder->size = read_number(&header, 4);
        if (header.failed) return FLOW_NEEDS_INPUT;
        decoder->stage = ZSTD_IN_SKIPPABLE;
    }
    flow->in = header.at;
    decoder->has_had_frame = true;
    return FLOW_ENDED;
}

static FlowStop decode_block(ZstdDecoder *decoder, Flow *flow) {
    enum { RAW, REPEATED_BYTE, COMPRESSED, RESERVED, HEADER_SIZE = 3 };
    if (flow_input(flow) < HEADER_SIZE) return FLOW_NEEDS_INPUT;
    size_t header = load_sized(flow->in, HEADER_SIZE), type = header >> 1 & 3, size = header >> 3;
    ZstdSequences *sequences = &decoder->sequences;
    size_t room = LESSER(sequences->window, (size_t)ZSTD_LARGEST_BLOCK);
    if (decoder->has_size) room = (size_t)LESSER(room, decoder->size - sequences->made);
    if (type == RESERVED || size > (type == COMPRESSED ? ZSTD_LARGEST_BLOCK : room))
        return flow_damaged(flow, "a block's header is invalid");
    Text content = {flow->in + HEADER_SIZE, type == REPEATED_BYTE ? 1 : size};
    if (flow_input(flow) < HEADER_SIZE + content.length) return FLOW_NEEDS_INPUT;
    if (flow_room(flow) < (type == COMPRESSED ? room : size)) return FLOW_NEEDS_ROOM;

    char *start = flow->out;
    if (type == COMPRESSED) {
        Reader block = reader_of(content);
        if (!zstd_read_literals(&decoder->literals, &block))
            return flow_damaged(flow, "a block's literals are invalid");
        const char *damage = zstd_run_sequences(sequences, &decoder->literals, &block, flow, room);
        if (damage) return flow_damaged(flow, damage);
    } else {
        if (type == RAW)
            memcpy(start, content.data, size);
        else
            memset(start, *content.data, size);
        flow->out += size;
    }
    flow->in = content.data + content.length;
    sequences->made += (size_t)(flow->out - start);
    if (decoder->has_checksum) xxh64_add(&decoder->checksum, text_between(start, flow->out));
    if (!(header & 1)) return FLOW_ENDED;
    if (decoder->has_size && sequences->made != decoder->size) return flow_damaged(flow, WRONG_LENGTH);
    decoder->stage = decoder->has_checksum ? ZSTD_AT_CHECKSUM : ZSTD_AT_FRAME;
    return FLOW_ENDED;
}

static FlowStop check_checksum(ZstdDecoder *decoder, Flow *flow) {
    if (flow_input(flow) < 4) return FLOW_NEEDS_INPUT;
    if (load32(flow->in) != (uint32_t)xxh64_value(&decoder->checksum)) return flow_damaged(flow, WRONG_CHECKSUM);
    flow->in += 4;
    decoder->stage = ZSTD_AT_FRAME;
    return FLOW_ENDED;
}

static FlowStop skip(ZstdDecoder *decoder, Flow *flow) {
    size_t size = (size_t)LESSER(decoder->size, flow_input(flow));
    flow->in += size;
    decoder->size -= size;
    if (decoder->size) return FLOW_NEEDS_INPUT;
    decoder->stage = ZSTD_AT_FRAME;
    return FLOW_ENDED;
}

void zstd_start(ZstdDecoder *decoder) {
    decoder->stage = ZSTD_AT_FRAME;
    decoder->has_had_frame = false;
    decoder->sequences.window = 0;
}

FlowStop zstd_decode(ZstdDecoder *decoder, Flow *flow) {
    FlowStop stop = FLOW_ENDED;
    while (stop == FLOW_ENDED) {
        switch (decoder->stage) {
        case ZSTD_AT_FRAME:
            if (!flow_input(flow) && decoder->has_had_frame) return FLOW_ENDED;
            stop = start_frame(decoder, flow);
            break;
        case ZSTD_AT_BLOCK: stop = decode_block(decoder, flow); break;
        case ZSTD_AT_CHECKSUM: stop = check_checksum(decoder, flow); break;
        case ZSTD_IN_SKIPPABLE: stop = skip(decoder, flow); break;
        }
    }
    return stop;
}
