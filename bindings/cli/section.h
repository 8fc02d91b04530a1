/* A table in the summary: the rows of one output table, added up by name. */
#ifndef GA4_CLI_SECTION_H
#define GA4_CLI_SECTION_H

#include "tally.h"

#include <ga4/table.h>

typedef struct {
    const char *table;
    const char *shown_with; /* tables that do most of the work for it anyway, with spaces between */
    /* The column that names a line, and one that does so instead where it is filled. */
    const char *title, *name, *better_title, *better_name;
    const char *headings[TALLY_COUNTS], *counts[TALLY_COUNTS]; /* "*" counts the rows */
    int leading;                                               /* the count that orders the lines */
    size_t shown;
} SectionKind;

/* Start one with only its kind set. */
typedef struct {
    const SectionKind *kind;
    Tally tally;
    bool is_bound, has_better_name;
    int name_column, better_name_column, count_columns[TALLY_COUNTS], revenue_column, currency_column;
} Section;

/* A `ga4_row_fn` for a section. */
int section_add_row(void *context, const ga4_row *row);
void section_print(Section *section);

#endif
