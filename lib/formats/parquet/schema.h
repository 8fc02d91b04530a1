/* A Parquet file's schema as a tree of records, lists and leaves, whichever of the layouts for a list it has. */
#ifndef GA4_FORMATS_PARQUET_SCHEMA_H
#define GA4_FORMATS_PARQUET_SCHEMA_H

#include "base/arena.h"
#include "base/error.h"
#include "formats/parquet/format.h"
#include "formats/parquet/thrift_reader.h"

typedef enum {
    PARQUET_RECORD,
    PARQUET_LIST, /* its one child is its elements */
    PARQUET_MAP,  /* a list of records of a key and a value */
    PARQUET_UNREADABLE,
    /* The leaves that can be read. Text is made valid UTF-8. The rest take 8 bytes each. */
    PARQUET_TEXT,
    PARQUET_DOUBLE, /* also a decimal with a fraction */
    PARQUET_INT,
    PARQUET_UNSIGNED,
    PARQUET_BOOL,
    PARQUET_DATE, /* days since 1970 */
    PARQUET_MILLIS,
    PARQUET_MICROS, /* also INT96 */
    PARQUET_NANOS
} ParquetKind;

enum { NO_NODE = -1 };

/* Nodes are numbered depth first, and 0 is the record of a whole row. A node's first child follows it, and each
 * further one is at the `end` of the one before. */
typedef struct {
    Text name; /* NUL-terminated */
    ParquetKind kind;
    int parent, end;
    int list;       /* the innermost list or map around it, or NO_NODE */
    int definition; /* the level from which it is not null; of a list, from which it has an element */
    int repetition; /* how many lists are around it; of a list, itself included */

    /* Of a leaf */
    int column; /* its place in a row group */
    PhysicalType physical;
    LogicalType logical;
    int scale;    /* of a decimal */
    size_t width; /* in bytes; 0 for BOOLEAN and BYTE_ARRAY */
} ParquetNode;

typedef struct {
    ARRAY(ParquetNode) nodes;
    int columns;
    Arena names;
} ParquetSchema;

/* From the footer's list of schema elements, at which `file` stands. Free it also after a failure. */
ga4_status parquet_schema_read(const Memory *memory, ThriftFields *file, ParquetSchema *schema, Error *error);
void parquet_schema_free(ParquetSchema *schema);

static inline bool parquet_is_list(const ParquetNode *node) {
    return node->kind == PARQUET_LIST || node->kind == PARQUET_MAP;
}

/* Puts "column a.b: " before the error's message, and returns its status. */
ga4_status parquet_blame(const ParquetSchema *schema, int node, Error *error);

#endif
