/* The one CSV reader, for files as people save them from spreadsheets and ad platforms.
 *
 * The caller says which columns it wants. The header is the first line that has them under some delimiter, so titles
 * above it need no guessing. Empty rows are skipped. Errors are GA4_BAD_CONFIG, name the line, and stick. */
#ifndef GA4_FORMATS_CSV_CSV_H
#define GA4_FORMATS_CSV_CSV_H

#include "base/arena.h"
#include "base/error.h"
#include "formats/csv/cell.h"

#define MAX_CSV_SIZE (256 * MIB)
enum { MAX_CSV_COLUMNS = 1024, MAX_CELL_SIZE = 4096, MAX_TITLE_LINES = 50 };

typedef struct {
    /* Headers that it may have, best first, with a tab after each but the last. Case, spaces and punctuation are
     * ignored, and a final '*' stands for anything. */
    const char *headers;
    CellType type;
    bool is_required;
    int position; /* set by `csv_open`; -1 if absent */
} CsvField;

typedef struct {
    Text *cells; /* trimmed */
    size_t count;
} CsvRow;

typedef struct {
    Text rest, body; /* the body follows the header */
    char delimiter;
    Spelling spelling;
    CsvRow header, row; /* the row lasts until the next one is read */
    size_t line, next_line, header_line, body_line;
    Arena arena, row_arena;
    Error error;
} Csv;

/* `bytes` must outlast the reader. What `spelling` leaves unknown is worked out from the fields' cells.
 * Always call `csv_close`. */
bool csv_open(Csv *csv, const Memory *memory, Text bytes, Spelling spelling, CsvField *fields, size_t count);
void csv_close(Csv *csv);

/* False at the end and after an error. */
bool csv_next(Csv *csv);

/* The field in the current row: as written (empty if absent), or as its type (null if blank or refused). */
Text csv_text(const Csv *csv, const CsvField *field);
Cell csv_cell(Csv *csv, const CsvField *field);

/* Whether a header is one of `headers`, as in CsvField. */
bool csv_header_is(Text header, const char *headers);

/* The row's first cell that is not blank; null if there is none. */
Text csv_first_filled(const Csv *csv);

/* Has `csv_next` start again after the header. */
void csv_rewind(Csv *csv);

/* Works out what the spelling leaves unknown from these fields, and rewinds. `csv_open` does so for its own. */
void csv_learn_spelling(Csv *csv, const CsvField *fields, size_t count);

/* Refuses the current row. */
void csv_refuse(Csv *csv, const char *format, ...) PRINTF_LIKE(2);

#endif
