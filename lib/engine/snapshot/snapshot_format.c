#include "engine/snapshot/snapshot_format.h"

#include "base/hash.h"

#include <inttypes.h>

#define MAGIC "GA4SNAP\n"

enum { MAGIC_SIZE = sizeof MAGIC - 1, FRAME_HEADER_SIZE = 9, CHECKSUM_SIZE = 8, READ_STEP = MIB };

static uint64_t checksum_with(const FrameChannel *channel) {
    return hash_text(buffer_text(&channel->payload), hash_number(channel->checksum + channel->kind, HASH_ODD_B));
}

static ga4_status write_bytes(FrameChannel *channel, const void *bytes, size_t size) {
    if (size == 0 || channel->write(channel->context, bytes, size) == 0) return GA4_OK;
    return fail(channel->error, GA4_IO_ERROR, "cannot write the snapshot: the callback failed");
}

ga4_status snapshot_write_start(FrameChannel *channel) {
    char start[MAGIC_SIZE + 4] = MAGIC;
    store32(start + MAGIC_SIZE, SNAPSHOT_VERSION);
    return write_bytes(channel, start, sizeof start);
}

ga4_status frame_write(FrameChannel *channel) {
    if (channel->payload.failed) return fail_memory(channel->error);
    char header[FRAME_HEADER_SIZE] = {(char)channel->kind}, checksum[CHECKSUM_SIZE];
    store64(header + 1, channel->payload.size);
    store64(checksum, channel->checksum = checksum_with(channel));
    TRY(write_bytes(channel, header, sizeof header));
    TRY(write_bytes(channel, channel->payload.data, channel->payload.size));
    channel->payload.size = 0;
    return write_bytes(channel, checksum, sizeof checksum);
}

ga4_status fail_damaged_snapshot(Error *error, const char *how) {
    return fail(error, GA4_BAD_INPUT, "the snapshot is damaged: %s; use an earlier one", how);
}

static ga4_status read_exactly(FrameChannel *channel, char *to, size_t size) {
    for (size_t done = 0; done < size;) {
        int64_t count = channel->read(channel->context, to + done, size - done);
        if (count == 0) return fail_damaged_snapshot(channel->error, "it is cut short");
        channel->could_not_read = count < 0 || (uint64_t)count > size - done;
        if (channel->could_not_read) return fail(channel->error, GA4_BAD_INPUT, "cannot read the snapshot");
        done += (size_t)count;
    }
    return GA4_OK;
}

ga4_status snapshot_read_start(FrameChannel *channel) {
    char start[MAGIC_SIZE + 4];
    TRY(read_exactly(channel, start, sizeof start));
    if (memcmp(start, MAGIC, MAGIC_SIZE) != 0)
        return fail(channel->error, GA4_BAD_INPUT, "this is not a libga4 snapshot");
    uint32_t version = channel->version = load32(start + MAGIC_SIZE);
    if (version >= 1 && version <= SNAPSHOT_VERSION) return GA4_OK;
    return fail(channel->error, GA4_BAD_INPUT,
                "the snapshot has format version %" PRIu32 ", and this libga4 reads up to version %d: upgrade it",
                version, SNAPSHOT_VERSION);
}

ga4_status frame_read(FrameChannel *channel) {
    char header[FRAME_HEADER_SIZE], checksum[CHECKSUM_SIZE];
    TRY(read_exactly(channel, header, sizeof header));
    channel->kind = (unsigned char)header[0];
    channel->payload.size = 0;
    /* In steps, so that a damaged length ends at the end of the input and not in a huge allocation. */
    for (uint64_t left = load64(header + 1); left > 0;) {
        size_t step = LESSER(left, (uint64_t)READ_STEP);
        char *to = buffer_room(&channel->payload, step);
        if (!to) return fail_memory(channel->error);
        TRY(read_exactly(channel, to, step));
        channel->payload.size += step;
        left -= step;
    }
    TRY(read_exactly(channel, checksum, sizeof checksum));
    channel->checksum = checksum_with(channel);
    return channel->checksum == load64(checksum) ? GA4_OK
                                                 : fail_damaged_snapshot(channel->error, "a checksum is wrong");
}
