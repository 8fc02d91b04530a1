#include "formats/avro/avro_values.h"

#include "base/date.h"

const AvroMember *avro_read_member(Reader *reader, const AvroType *type) {
    uint64_t position = (uint64_t)read_signed(reader);
    reader->failed |= position >= type->count;
    return reader->failed ? NULL : &type->members[position];
}

double avro_read_real(Reader *reader, const AvroType *type) {
    union {
        float narrow;
        double wide;
    } real = {.wide = 0};
    Text bytes = read_bytes(reader, type->kind == AVRO_FLOAT ? sizeof(float) : sizeof(double));
    if (bytes.data) memcpy(&real, bytes.data, bytes.length);
    return type->kind == AVRO_FLOAT ? (double)real.narrow : real.wide;
}

bool avro_decimal_units(Text bytes, __int128_t *units) {
    *units = bytes.length && (uint8_t)bytes.data[0] >= 0x80 ? -1 : 0;
    for (size_t i = 0; i < bytes.length; i++) {
        if (*units >> 119 != *units >> 127) return false;
        *units = *units * 256 + (uint8_t)bytes.data[i];
    }
    return true;
}

int64_t avro_micros(const AvroType *type, int64_t number) {
    if (type->meaning == AVRO_NANOS) return number / 1000 - (number % 1000 < 0);
    int64_t micros, unit = type->meaning == AVRO_DAYS ? MICROS_PER_DAY : type->meaning == AVRO_MILLIS ? 1000 : 1;
    return __builtin_mul_overflow(number, unit, &micros) ? INT64_MAX : micros;
}

static void skip_entries(Reader *reader, const AvroType *type) {
    for (uint64_t count; !reader->failed && (count = avro_read_count(reader));) {
        if (type->kind == AVRO_ARRAY && avro_takes_no_bytes(type->element)) continue;
        while (count-- && !reader->failed) {
            if (type->kind == AVRO_MAP) avro_read_bytes(reader);
            avro_skip(reader, type->element);
        }
    }
}

void avro_skip(Reader *reader, const AvroType *type) {
    const AvroMember *branch;
    switch (type->kind) {
    case AVRO_NULL: break;
    case AVRO_BOOLEAN: read_bytes(reader, 1); break;
    case AVRO_INT:
    case AVRO_LONG: read_varint(reader); break;
    case AVRO_FLOAT:
    case AVRO_DOUBLE: avro_read_real(reader, type); break;
    case AVRO_BYTES:
    case AVRO_STRING: avro_read_bytes(reader); break;
    case AVRO_FIXED: read_bytes(reader, type->count); break;
    case AVRO_ENUM: avro_read_member(reader, type); break;
    case AVRO_ARRAY:
    case AVRO_MAP: skip_entries(reader, type); break;
    case AVRO_RECORD:
        for (size_t i = 0; i < type->count && !reader->failed; i++) avro_skip(reader, type->members[i].type);
        break;
    case AVRO_UNION:
        if ((branch = avro_read_member(reader, type))) avro_skip(reader, branch->type);
        break;
    }
}
