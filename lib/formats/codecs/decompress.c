#include "formats/codecs/decompress.h"

#include "formats/codecs/gzip.h"
#include "formats/codecs/snappy.h"

static FlowStop copy_all(Flow *flow) {
    size_t size = flow_input(flow);
    if (size > flow_room(flow)) return FLOW_NEEDS_ROOM;
    memcpy(flow->out, flow->in, size);
    flow->out += size;
    return FLOW_ENDED;
}

ga4_status decompress_block(Compression compression, Text block, size_t most, Buffer *out, Error *error) {
    static const char *const NAMES[] = {"plain", "Snappy", "deflate", "gzip", "Zstandard"};
    GzipDecoder gzip;
    gzip_start(&gzip);
    deflate_start(&gzip.deflate);
    if (!block.data) block.data = "";
    Flow flow = {.in = block.data, .in_end = block.data + block.length};
    FlowStop stop = FLOW_NEEDS_ROOM;
    size_t start = out->size;
    for (size_t room = 0, wanted = 2 * block.length + KIB; stop == FLOW_NEEDS_ROOM; wanted = 2 * room) {
        if (flow.out && room == most)
            return fail(error, GA4_BAD_INPUT, "the %s data holds more than %zu bytes", NAMES[compression], most);
        if (!buffer_room(out, start + LESSER(wanted, most) - out->size)) return fail_memory(error);
        room = LESSER(out->capacity - start, most);
        flow.history = out->data + start, flow.out = out->data + out->size, flow.out_end = out->data + start + room;
        switch (compression) {
        case COMPRESSION_NONE: stop = copy_all(&flow); break;
        case COMPRESSION_SNAPPY: stop = snappy_decode(&flow); break;
        case COMPRESSION_DEFLATE: stop = deflate_decode(&gzip.deflate, &flow); break;
        case COMPRESSION_GZIP: stop = gzip_decode(&gzip, &flow); break;
        case COMPRESSION_ZSTD: stop = flow_damaged(&flow, "it cannot be read yet"); break;
        }
        buffer_end_at(out, flow.out);
    }
    if (stop == FLOW_ENDED) return GA4_OK;
    if (stop == FLOW_NEEDS_INPUT) return fail(error, GA4_BAD_INPUT, "the %s data is cut short", NAMES[compression]);
    return fail(error, GA4_BAD_INPUT, "the %s data is damaged: %s", NAMES[compression], flow.damage);
}
