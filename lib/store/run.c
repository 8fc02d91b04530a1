#include "store/run.h"

#include <errno.h>

enum { HEADER_SIZE = 12, WRITE_SIZE = 128 * KIB };

RunWriter run_writer(const Memory *memory, int descriptor, uint64_t offset, uint64_t stride) {
    return (RunWriter){.run = {.descriptor = descriptor, .end = offset}, .stride = stride, .unwritten.memory = memory};
}

static ga4_status write_out(RunWriter *writer, Error *error) {
    Buffer *unwritten = &writer->unwritten;
    if (!file_write_at(writer->run.descriptor, unwritten->data, unwritten->size, writer->run.end)) {
        return fail_errno(error, "cannot spill to a temporary file (set temp_folder, or raise memory_limit)");
    }
    writer->run.end += unwritten->size;
    unwritten->size = 0;
    return GA4_OK;
}

ga4_status run_append(RunWriter *writer, Record record, Error *error) {
    Run *run = &writer->run;
    Buffer *unwritten = &writer->unwritten;
    Landmark here = {record.key, run->end + unwritten->size};
    bool is_landmark = !run->landmarks.count || (record.key ^ writer->last_key) >> SLICE_SHIFT ||
                       (record.key != writer->last_key &&
                        here.offset - run->landmarks.items[run->landmarks.count - 1].offset >= writer->stride);
    char *to = buffer_room(unwritten, HEADER_SIZE + record.bytes.length);
    if (!to || (is_landmark && !ARRAY_PUSH(unwritten->memory, run->landmarks, here))) return fail_memory(error);
    writer->last_key = record.key;
    store64(to, record.key);
    store32(to + 8, (uint32_t)record.bytes.length);
    copy_bytes(to + HEADER_SIZE, record.bytes.data, record.bytes.length);
    unwritten->size += HEADER_SIZE + record.bytes.length;
    return unwritten->size < WRITE_SIZE ? GA4_OK : write_out(writer, error);
}

ga4_status run_finish(RunWriter *writer, ga4_status status, Error *error) {
    if (status == GA4_OK) status = write_out(writer, error);
    if (status != GA4_OK) ARRAY_FREE(writer->unwritten.memory, writer->run.landmarks);
    buffer_free(&writer->unwritten);
    return status;
}

/* How many landmarks have a key up to this one. */
static size_t landmarks_through(const Run *run, uint64_t key) {
    size_t low = 0, high = run->landmarks.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (run->landmarks.items[middle].key <= key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static uint64_t offset_of(const Run *run, size_t landmark) {
    return landmark < run->landmarks.count ? run->landmarks.items[landmark].offset : run->end;
}

void run_seek(RunReader *reader, const Run *run, uint64_t low, uint64_t high, size_t step) {
    size_t first = landmarks_through(run, low);
    if (first > 0 && !((run->landmarks.items[first - 1].key ^ low) >> SLICE_SHIFT)) first--;
    reader->descriptor = run->descriptor;
    reader->offset = offset_of(run, first);
    reader->end = GREATER(reader->offset, offset_of(run, landmarks_through(run, high)));
    reader->step = step;
    reader->taken = reader->buffer.size = 0;
}

static ga4_status read_more(RunReader *reader, size_t wanted, Error *error) {
    Buffer *buffer = &reader->buffer;
    buffer->size -= reader->taken;
    if (buffer->size) memmove(buffer->data, buffer->data + reader->taken, buffer->size);
    reader->taken = 0;
    size_t size = LESSER(GREATER(wanted, reader->step) - buffer->size, reader->end - reader->offset);
    char *to = buffer_room(buffer, size);
    if (!to) return fail_memory(error);
    errno = EIO;
    if (file_read_at(reader->descriptor, to, size, reader->offset) != (int64_t)size || buffer->size + size < wanted) {
        return fail_errno(error, "cannot read back a temporary file");
    }
    reader->offset += size;
    buffer->size += size;
    return GA4_OK;
}

ga4_status run_next(RunReader *reader, Record *record, Error *error) {
    Buffer *buffer = &reader->buffer;
    if (reader->taken == buffer->size && reader->offset == reader->end) {
        record->bytes = NO_TEXT;
        return GA4_OK;
    }
    if (buffer->size - reader->taken < HEADER_SIZE) TRY(read_more(reader, HEADER_SIZE, error));
    size_t length = load32(buffer->data + reader->taken + 8);
    if (buffer->size - reader->taken < HEADER_SIZE + length) TRY(read_more(reader, HEADER_SIZE + length, error));
    const char *at = buffer->data + reader->taken;
    *record = (Record){load64(at), {at + HEADER_SIZE, length}};
    reader->taken += HEADER_SIZE + length;
    return GA4_OK;
}
