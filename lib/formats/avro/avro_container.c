#include "formats/avro/avro_container.h"

#include "formats/avro/avro_values.h"
#include "formats/codecs/crc32.h"

enum { MOST_HEADER_ENTRIES = 100, SHOWN_OF_CODEC = 40 };

static ga4_status choose_codec(Text name, AvroHeader *header, Error *error) {
    static const char *const NAMES[] = {[COMPRESSION_NONE] = "null",
                                        [COMPRESSION_SNAPPY] = "snappy",
                                        [COMPRESSION_DEFLATE] = "deflate",
                                        [COMPRESSION_ZSTD] = "zstandard"};
    for (header->compression = 0; header->compression < COUNT_OF(NAMES); header->compression++) {
        if (NAMES[header->compression] && text_equals(name, text_of(NAMES[header->compression]))) return GA4_OK;
    }
    return fail(error, GA4_BAD_INPUT, "the Avro codec is %.*s: write the file with deflate, snappy, zstandard or none",
                (int)LESSER(name.length, (size_t)SHOWN_OF_CODEC), name.data);
}

ga4_status avro_read_header(Text bytes, AvroHeader *header, Error *error) {
    *header = (AvroHeader){0};
    Reader reader = reader_of((Text){bytes.data, LESSER(bytes.length, (size_t)AVRO_LARGEST_HEADER)});
    read_bytes(&reader, strlen(AVRO_MAGIC));
    Text codec = TEXT("null");
    for (uint64_t count, entries = 0; !reader.failed && (count = avro_read_count(&reader));) {
        if ((entries += count) > MOST_HEADER_ENTRIES)
            return fail(error, GA4_BAD_INPUT, "the Avro header is damaged, or has more than the limit of %d entries",
                        MOST_HEADER_ENTRIES);
        while (count--) {
            Text key = avro_read_bytes(&reader), value = avro_read_bytes(&reader);
            if (text_equals(key, TEXT("avro.schema"))) header->schema = value;
            if (text_equals(key, TEXT("avro.codec"))) codec = value;
        }
    }
    Text marker = read_bytes(&reader, AVRO_MARKER_SIZE);
    if (reader.failed && bytes.length < AVRO_LARGEST_HEADER) return GA4_OK;
    if (reader.failed)
        return fail(error, GA4_BAD_INPUT, "the Avro header is damaged, or larger than the limit of %zu MiB",
                    AVRO_LARGEST_HEADER / MIB);
    if (!header->schema.data) return fail(error, GA4_BAD_INPUT, "the Avro header has no schema");
    memcpy(header->marker, marker.data, AVRO_MARKER_SIZE);
    header->size = (size_t)(reader.at - bytes.data);
    return choose_codec(codec, header, error);
}

ga4_status avro_read_block_head(Text bytes, AvroBlock *block, Error *error) {
    *block = (AvroBlock){0};
    Reader reader = reader_of(bytes);
    int64_t rows = read_signed(&reader), size = read_signed(&reader);
    if (reader.failed && bytes.length < AVRO_LONGEST_HEAD) return GA4_OK;
    if (reader.failed || rows < 0 || size < 0)
        return fail(error, GA4_BAD_INPUT, "an Avro block starts with impossible numbers: copy the file again");
    if (rows > AVRO_MOST_ROWS || size > AVRO_LARGEST_BLOCK)
        return fail(error, GA4_BAD_INPUT,
                    "an Avro block is past the limit of %zu MiB or %d rows: write the file with smaller blocks",
                    AVRO_LARGEST_BLOCK / MIB, AVRO_MOST_ROWS);
    size_t data_offset = (size_t)(reader.at - bytes.data);
    *block = (AvroBlock){data_offset + (size_t)size + AVRO_MARKER_SIZE, (size_t)rows, data_offset};
    return GA4_OK;
}

ga4_status avro_open_block(const AvroHeader *header, const char *start, const AvroBlock *block, Buffer *room,
                           Text *rows, Error *error) {
    *rows = text_between(start + block->data_offset, start + block->size - AVRO_MARKER_SIZE);
    if (header->compression == COMPRESSION_NONE) return GA4_OK;
    size_t checksum_size = header->compression == COMPRESSION_SNAPPY ? sizeof(uint32_t) : 0;
    Text data = {rows->data, rows->length - LESSER(checksum_size, rows->length)};
    room->size = 0;
    TRY(decompress_block(header->compression, data, AVRO_LARGEST_BLOCK, room, error));
    *rows = buffer_text(room);
    if (checksum_size && __builtin_bswap32(load32(text_end(data))) != crc32_add(0, *rows))
        return fail_to_decompress(error, header->compression, FLOW_DAMAGED, WRONG_CHECKSUM);
    return GA4_OK;
}
