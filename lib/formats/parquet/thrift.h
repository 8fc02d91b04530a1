/* Writes Thrift's compact protocol, in which Parquet keeps its page headers and footer. */
#ifndef GA4_FORMATS_PARQUET_THRIFT_H
#define GA4_FORMATS_PARQUET_THRIFT_H

#include "base/buffer.h"

typedef enum {
    THRIFT_TRUE = 1,
    THRIFT_FALSE,
    THRIFT_BYTE,
    THRIFT_I16,
    THRIFT_I32,
    THRIFT_I64,
    THRIFT_DOUBLE,
    THRIFT_BINARY,
    THRIFT_LIST,
    THRIFT_SET,
    THRIFT_MAP,
    THRIFT_STRUCT,
    THRIFT_UUID
} ThriftType;

/* An open struct. Its fields are written in rising order, at most 15 numbers apart. */
typedef struct {
    Buffer *out;
    int last_field;
} Thrift;

/* Opens a struct that is no field: the outermost, or an element of a list. */
static inline Thrift thrift_begin(Buffer *out) {
    return (Thrift){out, 0};
}

static inline void thrift_end(Thrift *open) {
    buffer_add_byte(open->out, 0);
}

/* The caller writes the value. */
static inline void thrift_field(Thrift *open, int field, ThriftType type) {
    buffer_add_byte(open->out, (char)((field - open->last_field) << 4 | (int)type));
    open->last_field = field;
}

static inline void thrift_bool(Thrift *open, int field, bool value) {
    thrift_field(open, field, value ? THRIFT_TRUE : THRIFT_FALSE);
}

static inline void thrift_i32(Thrift *open, int field, int32_t value) {
    thrift_field(open, field, THRIFT_I32);
    buffer_add_signed(open->out, value);
}

static inline void thrift_i64(Thrift *open, int field, int64_t value) {
    thrift_field(open, field, THRIFT_I64);
    buffer_add_signed(open->out, value);
}

static inline void thrift_binary_element(Buffer *out, Text value) {
    buffer_add_varint(out, value.length);
    buffer_add_text(out, value);
}

static inline void thrift_binary(Thrift *open, int field, Text value) {
    thrift_field(open, field, THRIFT_BINARY);
    thrift_binary_element(open->out, value);
}

static inline Thrift thrift_struct(Thrift *open, int field) {
    thrift_field(open, field, THRIFT_STRUCT);
    return thrift_begin(open->out);
}

/* Picks a union's member that is an empty struct, and ends the union. */
static inline void thrift_choose(Thrift choice, int member) {
    Thrift empty = thrift_struct(&choice, member);
    thrift_end(&empty);
    thrift_end(&choice);
}

/* The caller writes the elements. */
static inline void thrift_list(Thrift *open, int field, ThriftType type, int64_t count) {
    thrift_field(open, field, THRIFT_LIST);
    buffer_add_byte(open->out, (char)(LESSER(count, 15) << 4 | type));
    if (count >= 15) buffer_add_varint(open->out, (uint64_t)count);
}

#endif
