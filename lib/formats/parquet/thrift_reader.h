/* Reads Thrift's compact protocol. Whatever is malformed, or not of the type asked for, fails the Reader. */
#ifndef GA4_FORMATS_PARQUET_THRIFT_READER_H
#define GA4_FORMATS_PARQUET_THRIFT_READER_H

#include "formats/parquet/thrift.h"

/* An open struct, and the field that it stands at. */
typedef struct {
    Reader *in;
    int64_t field;
    int type;
} ThriftFields;

/* Opens a struct that is no field: the outermost, or an element of a list. */
static inline ThriftFields thrift_fields(Reader *in) {
    return (ThriftFields){in, 0, 0};
}

/* Moves to the next field, which the caller must then read or skip. False at the struct's end, and after a failure. */
bool thrift_next(ThriftFields *fields);

int64_t thrift_read_int(ThriftFields *fields);
bool thrift_read_bool(ThriftFields *fields);
Text thrift_read_binary(ThriftFields *fields);
ThriftFields thrift_read_struct(ThriftFields *fields);
/* Opens a list of structs and gives their number, which is no more than the bytes that are left. */
size_t thrift_read_list(ThriftFields *fields);
void thrift_skip(ThriftFields *fields);

#endif
