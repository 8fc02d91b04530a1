/* Reading one file of spend. */
#ifndef GA4_CONFIG_MONEY_SPEND_FILE_H
#define GA4_CONFIG_MONEY_SPEND_FILE_H

#include "config/csv_file.h"
#include "config/downloads.h"
#include "config/money/spend_words.h"

/* What totals have in any language. */
typedef struct {
    bool lacks_campaign; /* in a file that has the column */
    bool has_label;      /* such as "Word: more", in place of a campaign or without one */
} TotalMarks;

/* A row with where it was read. */
typedef struct {
    SpendRow row;
    size_t line;
    const Download *download;
    TotalMarks marks;
} ReadSpend;

/* An entry of `spend`, while its files are read. */
typedef struct {
    Loader *loader;
    const Node *entry;
    CsvField fields[SPEND_FIELD_COUNT];
    Text fixed[SPEND_DATE]; /* what the entry says for all rows */
    bool names_totals;
    NameSet totals;
    ARRAY(ReadSpend) rows;
    Csv *csv; /* of the file at hand */
} SpendReader;

/* Adds to `rows`. */
void read_spend_file(SpendReader *reader, const char *path);

/* These three are in spend_totals.c. The first two judge the row at hand. */
bool is_total_row(const SpendReader *reader);
TotalMarks total_marks(const SpendReader *reader);
/* Refuses a row that looks like a total though no word said so. Reorders the file's rows. */
void refuse_unknown_totals(Csv *csv, ReadSpend *rows, size_t count, bool knows_language);

#endif
