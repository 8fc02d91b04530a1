/* Numbers, dates and booleans as spreadsheets and ad platforms spell them. */
#ifndef GA4_FORMATS_CSV_CELL_H
#define GA4_FORMATS_CSV_CELL_H

#include "base/text.h"

typedef enum { CELL_TEXT, CELL_WHOLE, CELL_REAL, CELL_BOOL, CELL_DATE } CellType;

/* A typed value. `text` is null for a null, and otherwise the cell as it was written. */
typedef struct {
    Text text;
    union {
        int64_t whole; /* also of a boolean and a date */
        double real;
    };
} Cell;

typedef enum { DECIMAL_UNKNOWN, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;
typedef enum { ORDER_UNKNOWN, DAY_FIRST, MONTH_FIRST } DateOrder;

/* What one cell alone may leave open: whether 1,234 is a thousand, and whether 01/02/2026 is in January. */
typedef struct {
    DecimalMark decimal;
    DateOrder date_order;
} Spelling;

/* Settles what is still unknown, if this cell can only be read one way. */
void spelling_learn(Spelling *spelling, CellType type, Text text);

/* Gives NULL, or what is wrong with the text and how to mend it. */
const char *cell_parse(Text text, CellType type, Spelling spelling, Cell *cell);

/* The currency's sign or code beside the digits of a number that `cell_parse` has accepted; null without one. */
Text cell_currency(Text number);

/* Copies a text with plain spaces for no-break and thin ones, and returns the end. `to` may be `text.data`. */
char *with_plain_spaces(char *to, Text text);

/* Without white space, no-break spaces included, at either end. */
Text cell_trim(Text text);

/* Empty, or the dashes that reports put for nothing. */
bool cell_is_blank(Text text);

#endif
