/* Avro's binary encoding. What is damaged makes the reader fail, and gives null, 0 or false. */
#ifndef GA4_FORMATS_AVRO_AVRO_VALUES_H
#define GA4_FORMATS_AVRO_AVRO_VALUES_H

#include "base/buffer.h"
#include "formats/avro/avro_schema.h"

/* Of bytes or a string. */
static ALWAYS_INLINE Text avro_read_bytes(Reader *reader) {
    return read_bytes(reader, (uint64_t)read_signed(reader));
}

/* How many entries of an array or a map come next; 0 at its end. */
static ALWAYS_INLINE uint64_t avro_read_count(Reader *reader) {
    int64_t count = read_signed(reader);
    if (LIKELY(count >= 0)) return (uint64_t)count;
    read_signed(reader); /* their size */
    return 0 - (uint64_t)count;
}

/* A union's branch, or an enum's symbol. */
const AvroMember *avro_read_member(Reader *reader, const AvroType *type);

/* Of a float or a double. */
double avro_read_real(Reader *reader, const AvroType *type);

/* False if the bytes of a decimal need more than 128 bits. */
bool avro_decimal_units(Text bytes, __int128_t *units);

/* For a number whose meaning is a time. INT64_MAX if it is too far off. */
int64_t avro_micros(const AvroType *type, int64_t number);

void avro_skip(Reader *reader, const AvroType *type);

#endif
