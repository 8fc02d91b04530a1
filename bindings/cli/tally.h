/* Counts and amounts of money, summed by name. Each currency has a sum of its own. */
#ifndef GA4_CLI_TALLY_H
#define GA4_CLI_TALLY_H

#include <ga4/base.h>
#include <stdbool.h>

enum { TALLY_COUNTS = 4, TALLY_CURRENCIES = 8 };

typedef struct {
    char currency[16]; /* empty if none was named */
    double sum;
} Amount;

typedef struct {
    ga4_text name; /* NUL-terminated */
    int64_t counts[TALLY_COUNTS];
    Amount amounts[TALLY_CURRENCIES];
    int amount_count;
    bool has_more_currencies;
    char *note; /* freed with the line */
} Line;

/* All zeros is empty. */
typedef struct {
    void *tree;
    Line **lines;
    size_t count, capacity;
} Tally;

/* Finds or adds a line. Past some thousands of names, the rest share one. NULL when memory runs out. */
Line *tally_line(Tally *tally, ga4_text name);
void tally_free(Tally *tally);

/* Moves the best of the lines from `place` on to it, by the count `leading`: only the first few are ever needed. */
const Line *tally_best_from(Tally *tally, size_t place, int leading);
Line tally_total(const Tally *tally);

void line_add_count(Line *line, int index, int64_t count);
void line_add_amount(Line *line, ga4_text currency, double amount);

#endif
