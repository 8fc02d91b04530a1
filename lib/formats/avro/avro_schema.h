/* An Avro schema as a tree of types. */
#ifndef GA4_FORMATS_AVRO_AVRO_SCHEMA_H
#define GA4_FORMATS_AVRO_AVRO_SCHEMA_H

#include "base/arena.h"
#include "base/error.h"

typedef enum {
    AVRO_NULL,
    AVRO_BOOLEAN,
    AVRO_INT,
    AVRO_LONG,
    AVRO_FLOAT,
    AVRO_DOUBLE,
    AVRO_BYTES,
    AVRO_STRING,
    AVRO_RECORD,
    AVRO_ENUM,
    AVRO_ARRAY,
    AVRO_MAP,
    AVRO_FIXED,
    AVRO_UNION
} AvroKind;

/* The logical types that change what a value means. */
typedef enum { AVRO_PLAIN, AVRO_DAYS, AVRO_MILLIS, AVRO_MICROS, AVRO_NANOS, AVRO_DECIMAL } AvroMeaning;

typedef struct AvroType AvroType;

/* A record's field has both, an enum's symbol only a name, and a union's branch only a type. */
typedef struct {
    Text name;
    const AvroType *type;
} AvroMember;

struct AvroType {
    AvroKind kind;
    AvroMeaning meaning;
    int scale, depth;
    size_t count; /* of members, or of a fixed's bytes */
    /* Fields that take no bytes are left out, so that the time to read a value is bounded by its size. */
    AvroMember *members;
    const AvroType *element; /* of an array or a map */
};

enum { AVRO_MOST_DEPTH = 64, AVRO_LONGEST_SYMBOL = 256 };

/* The types belong to the arena. The message of GA4_BAD_INPUT is a clause to put the place in front of. */
ga4_status avro_schema_parse(Text json, Arena *arena, const AvroType **type, Error *error);

const char *avro_kind_name(AvroKind kind);

static inline bool avro_takes_no_bytes(const AvroType *type) {
    return type->kind == AVRO_NULL || ((type->kind == AVRO_RECORD || type->kind == AVRO_FIXED) && type->count == 0);
}

#endif
