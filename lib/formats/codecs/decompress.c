#include "formats/codecs/decompress.h"

#include "formats/codecs/gzip.h"
#include "formats/codecs/snappy.h"
#include "formats/codecs/zstd.h"

static const char *const NAMES[] = {"plain", "Snappy", "deflate", "gzip", "Zstandard"};

static FlowStop copy_all(Flow *flow) {
    size_t size = flow_input(flow);
    if (size > flow_room(flow)) return FLOW_NEEDS_ROOM;
    memcpy(flow->out, flow->in, size);
    flow->out += size;
    return FLOW_ENDED;
}

ga4_status fail_to_decompress(Error *error, Compression compression, FlowStop stop, const char *damage) {
    const char *name = NAMES[compression];
    if (stop == FLOW_NEEDS_INPUT) return fail(error, GA4_BAD_INPUT, "the %s data is cut short", name);
    return fail(error, GA4_BAD_INPUT, "the %s data %s%s", name, stop == FLOW_DAMAGED ? "is damaged: " : "", damage);
}

static FlowStop decode(Compression compression, GzipDecoder *gzip, ZstdDecoder *zstd, Flow *flow) {
    switch (compression) {
    case COMPRESSION_SNAPPY: return snappy_decode(flow);
    case COMPRESSION_DEFLATE: return deflate_decode(&gzip->deflate, flow);
    case COMPRESSION_GZIP: return gzip_decode(gzip, flow);
    case COMPRESSION_ZSTD: return zstd_decode(zstd, flow);
    default: return copy_all(flow);
    }
}

ga4_status decompress_block(Compression compression, Text block, size_t most, Buffer *out, Error *error) {
    GzipDecoder gzip;
    gzip_start(&gzip);
    deflate_start(&gzip.deflate);
    ZstdDecoder *zstd = NULL;
    size_t start = out->size, most_room = most = LESSER(most, SIZE_MAX / 4);
    if (compression == COMPRESSION_ZSTD) {
        if (!(zstd = memory_alloc(out->memory, sizeof *zstd))) return fail_memory(error);
        zstd_start(zstd);
        most_room += ZSTD_LARGEST_BLOCK;
    }
    if (!block.data) block.data = "";
    Flow flow = {.in = block.data, .in_end = block.data + block.length};
    FlowStop stop = FLOW_NEEDS_ROOM;
    for (size_t wanted = 4 * block.length + KIB; buffer_room(out, start + LESSER(wanted, most_room) - out->size);) {
        size_t room = LESSER(out->capacity - start, most_room);
        flow.history = out->data + start, flow.out = out->data + out->size, flow.out_end = out->data + start + room;
        stop = decode(compression, &gzip, zstd, &flow);
        buffer_end_at(out, flow.out);
        if (stop != FLOW_NEEDS_ROOM || room == most_room) break;
        wanted = room + 1;
    }
    memory_free(out->memory, zstd);
    if (out->failed) return fail_memory(error);
    if (stop == FLOW_NEEDS_ROOM || out->size - start > most)
        return fail(error, GA4_BAD_INPUT, "the %s data holds more than %zu bytes", NAMES[compression], most);
    return stop == FLOW_ENDED ? GA4_OK : fail_to_decompress(error, compression, stop, flow.damage);
}
