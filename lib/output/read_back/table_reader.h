/* Reads a file that a Writer made, in any format and by any release, into batches of the table as it is today.
 * Columns meet by name; those that the file lacks are null. */
#ifndef GA4_OUTPUT_READ_BACK_TABLE_READER_H
#define GA4_OUTPUT_READ_BACK_TABLE_READER_H

#include "base/arena.h"
#include "formats/parquet/flat_reader.h"
#include "output/batch.h"
#include "output/format.h"

typedef struct {
    Text name;
    int number; /* in the table; -1 if it is not read */
} FileColumn;

/* Set the first four members, and zero the rest. */
typedef struct {
    const Table *table;
    Format format;
    int descriptor;                        /* borrowed */
    bool (*is_wanted)(const char *column); /* NULL: all are */

    /* For the caller to look at. */
    bool has_same_columns;
    Text lost_column; /* one with a value that the table has no place for, among the rows so far; else null */

    ARRAY(FileColumn) columns;
    Arena names, cell_texts;
    FlatReader *parquet;
    Buffer bytes;
    size_t position;
} TableReader;

/* Damage is GA4_BAD_INPUT, and messages do not name the file. Close it whatever the status. */
ga4_status table_reader_open(TableReader *reader, Error *error);
/* A sealed batch, which the caller frees; NULL after the last. */
ga4_status table_reader_next(TableReader *reader, Batch **batch, Error *error);
void table_reader_close(TableReader *reader);

/* ---- For the formats */

bool reader_add_column(TableReader *reader, Text name);
/* A cell as the formats with lines spell it. */
void reader_set_cell(TableReader *reader, Row row, size_t column, Text text);

ga4_status read_line_header(TableReader *reader, Error *error);
/* Adds a row, unless the file has ended. */
ga4_status read_line(TableReader *reader, Batch *batch, bool *has_ended, Error *error);

#endif
