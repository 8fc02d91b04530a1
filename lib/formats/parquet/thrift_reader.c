#include "formats/parquet/thrift_reader.h"

enum { DEEPEST = 32, LONG_LIST = 15 };

static unsigned next_byte(Reader *in) {
    Text byte = read_bytes(in, 1);
    return byte.data ? (uint8_t)byte.data[0] : 0;
}

bool thrift_next(ThriftFields *fields) {
    unsigned header = next_byte(fields->in);
    fields->type = (int)(header & 15);
    if (fields->type) fields->field = header >> 4 ? fields->field + (header >> 4) : (int16_t)read_signed(fields->in);
    return fields->type && !fields->in->failed;
}

static bool expect(ThriftFields *fields, int first_type, int last_type) {
    fields->in->failed |= fields->type < first_type || fields->type > last_type;
    return !fields->in->failed;
}

int64_t thrift_read_int(ThriftFields *fields) {
    return expect(fields, THRIFT_I16, THRIFT_I64) ? read_signed(fields->in) : 0;
}

bool thrift_read_bool(ThriftFields *fields) {
    return expect(fields, THRIFT_TRUE, THRIFT_FALSE) && fields->type == THRIFT_TRUE;
}

Text thrift_read_binary(ThriftFields *fields) {
    return expect(fields, THRIFT_BINARY, THRIFT_BINARY) ? read_bytes(fields->in, read_varint(fields->in)) : NO_TEXT;
}

ThriftFields thrift_read_struct(ThriftFields *fields) {
    expect(fields, THRIFT_STRUCT, THRIFT_STRUCT);
    return thrift_fields(fields->in);
}

static size_t open_list(Reader *in, int *type) {
    unsigned header = next_byte(in);
    uint64_t count = header >> 4 == LONG_LIST ? read_varint(in) : header >> 4;
    *type = (int)(header & 15);
    in->failed |= count > (size_t)(in->end - in->at);
    return in->failed ? 0 : count;
}

size_t thrift_read_list(ThriftFields *fields) {
    int type = 0;
    size_t count = expect(fields, THRIFT_LIST, THRIFT_LIST) ? open_list(fields->in, &type) : 0;
    fields->in->failed |= count && type != THRIFT_STRUCT;
    return fields->in->failed ? 0 : count;
}

static void skip_value(Reader *in, int type, int depth);

/* A field's header holds its truth value, but an element of a list takes a byte for it. */
static void skip_field(const ThriftFields *fields, int depth) {
    if (fields->type > THRIFT_FALSE) skip_value(fields->in, fields->type, depth);
}

static void skip_map(Reader *in, int depth) {
    uint64_t count = read_varint(in);
    unsigned types = count ? next_byte(in) : 0;
    for (; count && !in->failed; count--) {
        skip_value(in, (int)(types >> 4), depth);
        skip_value(in, (int)(types & 15), depth);
    }
}

static void skip_value(Reader *in, int type, int depth) {
    int element;
    switch (depth > DEEPEST ? 0 : type) {
    case THRIFT_TRUE:
    case THRIFT_FALSE:
    case THRIFT_BYTE: read_bytes(in, 1); break;
    case THRIFT_I16:
    case THRIFT_I32:
    case THRIFT_I64: read_varint(in); break;
    case THRIFT_DOUBLE: read_bytes(in, 8); break;
    case THRIFT_UUID: read_bytes(in, 16); break;
    case THRIFT_BINARY: read_bytes(in, read_varint(in)); break;
    case THRIFT_MAP: skip_map(in, depth + 1); break;
    case THRIFT_LIST:
    case THRIFT_SET:
        for (size_t count = open_list(in, &element); count && !in->failed; count--) skip_value(in, element, depth + 1);
        break;
    case THRIFT_STRUCT:
        for (ThriftFields fields = thrift_fields(in); thrift_next(&fields);) skip_field(&fields, depth + 1);
        break;
    default: in->failed = true;
    }
}

void thrift_skip(ThriftFields *fields) {
    skip_field(fields, 0);
}
