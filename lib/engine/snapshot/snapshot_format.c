#include "engine/snapshot/snapshot_format.h"

#include "base/hash.h"

#include <inttypes.h>

#define MAGIC "GA4SNAP\n"

enum { MAGIC_SIZE = sizeof MAGIC - 1, FRAME_HEADER_SIZE = 9, CHECKSUM_SIZE = 8, READ_STEP = MIB };

static uint64_t checksum_with(const Frames *frames) {
    return hash_text(buffer_text(&frames->payload), hash_number(frames->checksum + frames->kind, HASH_ODD_B));
}

static ga4_status write_bytes(Frames *frames, const void *bytes, size_t size) {
    if (size == 0 || frames->write(frames->context, bytes, size) == 0) return GA4_OK;
    return fail(frames->error, GA4_IO_ERROR, "cannot write the snapshot: the callback failed");
}

ga4_status frames_write_start(Frames *frames) {
    char start[MAGIC_SIZE + 4] = MAGIC;
    store32(start + MAGIC_SIZE, SNAPSHOT_VERSION);
    return write_bytes(frames, start, sizeof start);
}

ga4_status frames_write(Frames *frames) {
    if (frames->payload.failed) return fail_memory(frames->error);
    char header[FRAME_HEADER_SIZE] = {(char)frames->kind}, checksum[CHECKSUM_SIZE];
    store64(header + 1, frames->payload.size);
    store64(checksum, frames->checksum = checksum_with(frames));
    TRY(write_bytes(frames, header, sizeof header));
    TRY(write_bytes(frames, frames->payload.data, frames->payload.size));
    frames->payload.size = 0;
    return write_bytes(frames, checksum, sizeof checksum);
}

ga4_status fail_damaged_snapshot(Error *error, const char *how) {
    return fail(error, GA4_BAD_INPUT, "the snapshot is damaged: %s; use an earlier one", how);
}

static ga4_status read_exactly(Frames *frames, char *to, size_t size) {
    for (size_t done = 0; done < size;) {
        int64_t count = frames->read(frames->context, to + done, size - done);
        if (count == 0) return fail_damaged_snapshot(frames->error, "it is cut short");
        if (count < 0 || (uint64_t)count > size - done)
            return fail(frames->error, GA4_BAD_INPUT, "cannot read the snapshot");
        done += (size_t)count;
    }
    return GA4_OK;
}

ga4_status frames_read_start(Frames *frames) {
    char start[MAGIC_SIZE + 4];
    TRY(read_exactly(frames, start, sizeof start));
    if (memcmp(start, MAGIC, MAGIC_SIZE) != 0)
        return fail(frames->error, GA4_BAD_INPUT, "this is not a libga4 snapshot");
    uint32_t version = load32(start + MAGIC_SIZE);
    if (version == SNAPSHOT_VERSION) return GA4_OK;
    return fail(frames->error, GA4_BAD_INPUT,
                "the snapshot has format version %" PRIu32 ", and this libga4 reads version %d: upgrade it", version,
                SNAPSHOT_VERSION);
}

ga4_status frames_read(Frames *frames) {
    char header[FRAME_HEADER_SIZE], checksum[CHECKSUM_SIZE];
    TRY(read_exactly(frames, header, sizeof header));
    frames->kind = (unsigned char)header[0];
    frames->payload.size = 0;
    /* In steps, so that a damaged length ends at the end of the input and not in a huge allocation. */
    for (uint64_t left = load64(header + 1); left > 0;) {
        size_t step = LESSER(left, (uint64_t)READ_STEP);
        char *to = buffer_room(&frames->payload, step);
        if (!to) return fail_memory(frames->error);
        TRY(read_exactly(frames, to, step));
        frames->payload.size += step;
        left -= step;
    }
    TRY(read_exactly(frames, checksum, sizeof checksum));
    frames->checksum = checksum_with(frames);
    return frames->checksum == load64(checksum) ? GA4_OK : fail_damaged_snapshot(frames->error, "a checksum is wrong");
}
