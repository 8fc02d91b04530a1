#include "formats/parquet/page_header.h"

#include "formats/parquet/format.h"
#include "formats/parquet/thrift_reader.h"

/* A dictionary page's header starts as that of a data page does. */
static void read_version_1(ThriftFields fields, bool has_levels, PageHeader *header) {
    while (thrift_next(&fields)) {
        switch (has_levels || fields.field <= HEADER_ENCODING ? fields.field : 0) {
        case HEADER_NUM_VALUES: header->entries = thrift_read_int(&fields); break;
        case HEADER_ENCODING: header->encoding = thrift_read_int(&fields); break;
        case HEADER_DEFINITION_ENCODING: header->definition_encoding = thrift_read_int(&fields); break;
        case HEADER_REPETITION_ENCODING: header->repetition_encoding = thrift_read_int(&fields); break;
        default: thrift_skip(&fields);
        }
    }
}

static void read_version_2(ThriftFields fields, PageHeader *header) {
    while (thrift_next(&fields)) {
        switch (fields.field) {
        case V2_NUM_VALUES: header->entries = thrift_read_int(&fields); break;
        case V2_ENCODING: header->encoding = thrift_read_int(&fields); break;
        case V2_DEFINITIONS_SIZE: header->definitions_size = thrift_read_int(&fields); break;
        case V2_REPETITIONS_SIZE: header->repetitions_size = thrift_read_int(&fields); break;
        case V2_IS_COMPRESSED: header->is_compressed = thrift_read_bool(&fields); break;
        default: thrift_skip(&fields);
        }
    }
}

PageHeader page_header_read(Reader *in) {
    PageHeader header = {.type = -1, .stored_size = -1, .size = -1, .is_compressed = true};
    int64_t described = INDEX_PAGE;
    for (ThriftFields fields = thrift_fields(in); thrift_next(&fields);) {
        switch (fields.field) {
        case PAGE_TYPE: header.type = thrift_read_int(&fields); break;
        case PAGE_UNCOMPRESSED_SIZE: header.size = thrift_read_int(&fields); break;
        case PAGE_SIZE_COMPRESSED: header.stored_size = thrift_read_int(&fields); break;
        case PAGE_CRC:
            header.has_checksum = true;
            header.checksum = (uint32_t)thrift_read_int(&fields);
            break;
        case PAGE_DATA_HEADER:
        case PAGE_DICTIONARY_HEADER:
            described = fields.field == PAGE_DATA_HEADER ? DATA_PAGE : DICTIONARY_PAGE;
            read_version_1(thrift_read_struct(&fields), described == DATA_PAGE, &header);
            break;
        case PAGE_DATA_HEADER_V2:
            described = DATA_PAGE_V2;
            read_version_2(thrift_read_struct(&fields), &header);
            break;
        default: thrift_skip(&fields);
        }
    }
    in->failed |=
        header.type != described || header.entries > INT32_MAX ||
        (header.stored_size | header.size | header.entries | header.repetitions_size | header.definitions_size) < 0;
    return header;
}
