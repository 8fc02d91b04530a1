/* Reads a Parquet file without lists or records, such as a table that we wrote, a row at a time. */
#ifndef GA4_FORMATS_PARQUET_FLAT_READER_H
#define GA4_FORMATS_PARQUET_FLAT_READER_H

#include "formats/parquet/schema.h"

typedef struct FlatReader FlatReader;

/* The member that counts follows from the column's kind: `integer` for all but text and doubles. */
typedef struct {
    bool is_null;
    union {
        Text text; /* until the next row */
        double real;
        int64_t integer;
    };
} FlatCell;

/* Borrows the descriptor. A column of lists or records, or of a type that cannot be read, is GA4_BAD_INPUT, as is
 * damage. Messages do not name the file. `opened` is NULL after a failure. */
ga4_status flat_reader_open(const Memory *memory, int descriptor, FlatReader **opened, Error *error);
void flat_reader_free(FlatReader *reader);

/* As the footer declares it: no size to allocate by. */
int64_t flat_reader_rows(const FlatReader *reader);
int flat_reader_columns(const FlatReader *reader);
/* For its `name` and `kind`. */
const ParquetNode *flat_reader_column(const FlatReader *reader, int column);
/* -1 if no column has this name. */
int flat_reader_find(const FlatReader *reader, Text name);

/* Before the first row: spares reading a column, whose cells are then null. */
void flat_reader_skip_column(FlatReader *reader, int column);

/* Gives a cell for each column, or NULL after the last row. After a failure it can only be freed. */
ga4_status flat_reader_next(FlatReader *reader, const FlatCell **row, Error *error);

#endif
