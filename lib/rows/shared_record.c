#include "rows/shared_record.h"

#include "base/hash.h"

/* So that ranks sort as their bytes do. */
static uint64_t in_byte_order(int64_t rank) {
    return __builtin_bswap64((uint64_t)rank ^ (uint64_t)INT64_MIN);
}

uint64_t shared_record_pack(const SharedRecord *record, Buffer *buffer) {
    uint64_t rank = in_byte_order(record->rank);
    buffer->size = 0;
    buffer_add_varint(buffer, (uint64_t)record->brand);
    buffer_add_counted(buffer, record->subject);
    uint64_t key = hash_sturdy(buffer_text(buffer), 0);
    buffer_add(buffer, &rank, sizeof rank);
    buffer_add_counted(buffer, record->user_id);
    buffer_add_counted(buffer, record->device);
    buffer_add_text(buffer, record->details);
    return key;
}

bool shared_record_unpack(Text packed, size_t brand_count, SharedRecord *record) {
    Reader reader = reader_of(packed);
    uint64_t brand = read_varint(&reader);
    record->brand = (int)brand;
    record->subject = read_counted(&reader);
    record->rank = (int64_t)(__builtin_bswap64(read_fixed64(&reader)) ^ (uint64_t)INT64_MIN);
    record->user_id = read_counted(&reader);
    record->device = read_counted(&reader);
    record->details = read_rest(&reader);
    return !reader.failed && brand < brand_count && record->rank >= INT64_MIN / 2 && record->rank <= INT64_MAX / 2;
}
