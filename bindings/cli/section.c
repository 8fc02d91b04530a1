#include "section.h"

#include "terminal.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_WIDTH = 30, LEAST_COUNT_WIDTH = 13, LEAST_MONEY_WIDTH = 15, GAP = 2, EACH_ROW = -2 };

static void find_columns(Section *section, const ga4_table *table) {
    const SectionKind *kind = section->kind;
    section->name_column = ga4_column_index(table, kind->name);
    section->better_name_column = ga4_column_index(table, kind->better_name);
    section->revenue_column = ga4_column_index(table, "revenue");
    section->currency_column = ga4_column_index(table, "currency");
    for (int i = 0; i < TALLY_COUNTS; i++) {
        const char *name = kind->counts[i];
        section->count_columns[i] = name && *name == '*' ? EACH_ROW : ga4_column_index(table, name);
    }
    section->is_bound = true;
}

int section_add_row(void *context, const ga4_row *row) {
    Section *section = context;
    if (!section->is_bound) find_columns(section, ga4_row_table(row));
    ga4_text name = ga4_row_text(row, section->better_name_column);
    section->has_better_name |= name.data != NULL;
    if (!name.data) name = ga4_row_text(row, section->name_column);
    Line *line = tally_line(&section->tally, name.data ? name : (ga4_text){"(not set)", strlen("(not set)")});
    if (!line) return 1;
    for (int i = 0; i < TALLY_COUNTS; i++) {
        line_add_count(line, i,
                       section->count_columns[i] == EACH_ROW ? 1 : ga4_row_int(row, section->count_columns[i]));
    }
    line_add_amount(line, ga4_row_text(row, section->currency_column), ga4_row_double(row, section->revenue_column));
    return 0;
}

typedef struct {
    int counts[TALLY_COUNTS], money; /* 0 for a count that the section lacks */
} Widths;

static void widen(int *width, const char *text) {
    if (*width && (int)strlen(text) + GAP > *width) *width = (int)strlen(text) + GAP;
}

static void make_room_for(Widths *widths, const Line *line) {
    for (int i = 0; i < TALLY_COUNTS; i++) widen(&widths->counts[i], count_figure(line->counts[i]).text);
    for (int i = 0; i < line->amount_count; i++) widen(&widths->money, money_figure(line->amounts[i].sum).text);
}

static int by_currency(const void *left, const void *right) {
    const Amount *a = left, *b = right;
    return !*a->currency != !*b->currency ? !*a->currency - !*b->currency : strcmp(a->currency, b->currency);
}

static void print_line(Line line, const char *name, const Widths *widths) {
    print_cell(name, NAME_WIDTH);
    for (int i = 0; i < TALLY_COUNTS && widths->counts[i]; i++) {
        printf("%*s", widths->counts[i], count_figure(line.counts[i]).text);
    }
    qsort(line.amounts, (size_t)line.amount_count, sizeof *line.amounts, by_currency);
    for (int i = 0; i < line.amount_count; i++) {
        printf("%s%*s ", i ? " and " : "", i ? 0 : widths->money, money_figure(line.amounts[i].sum).text);
        print_text(stdout, *line.amounts[i].currency ? line.amounts[i].currency : "(no currency)");
    }
    puts(line.has_more_currencies ? " and other currencies" : "");
}

void section_print(Section *section) {
    const SectionKind *kind = section->kind;
    Tally *tally = &section->tally;
    if (tally->count == 0) return;
    size_t shown = tally->count < kind->shown ? tally->count : kind->shown;
    Line total = tally_total(tally);
    Widths widths = {.money = LEAST_MONEY_WIDTH};
    for (int i = 0; i < TALLY_COUNTS && kind->counts[i]; i++) widths.counts[i] = LEAST_COUNT_WIDTH;
    make_room_for(&widths, &total);
    for (size_t place = 0; place < shown; place++) make_room_for(&widths, tally_best_from(tally, place, kind->leading));

    printf("\n%-*s", NAME_WIDTH, section->has_better_name ? kind->better_title : kind->title);
    for (int i = 0; i < TALLY_COUNTS && kind->counts[i]; i++) printf("%*s", widths.counts[i], kind->headings[i]);
    printf("%*s\n", widths.money, "Revenue");
    for (size_t place = 0; place < shown; place++)
        print_line(*tally->lines[place], tally->lines[place]->name.data, &widths);
    char name[NAME_WIDTH + 8] = "Total";
    if (tally->count > shown) snprintf(name, sizeof name, "Total of all %zu", tally->count);
    if (tally->count > 1) print_line(total, name, &widths);
}
