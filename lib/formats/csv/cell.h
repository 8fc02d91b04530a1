/* Numbers, dates and booleans as spreadsheets and ad platforms spell them. */
#ifndef GA4_FORMATS_CSV_CELL_H
#define GA4_FORMATS_CSV_CELL_H

#include "base/text.h"

#include <ga4/table.h>

/* A typed value. `text` is null for a null, and otherwise the cell as it was written. */
typedef struct {
    Text text;
    union {
        int64_t whole; /* INT64, BOOL and DATE */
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
void spelling_learn(Spelling *spelling, ga4_type type, Text text);

/* Gives NULL, or what is wrong with the text and how to mend it. */
const char *cell_parse(Text text, ga4_type type, Spelling spelling, Cell *cell);

/* Without white space, no-break spaces included, at either end. */
Text cell_trim(Text text);

/* Empty, or the dashes that reports put for nothing. */
bool cell_is_blank(Text text);

#endif
