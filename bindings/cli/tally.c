#include "tally.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINES = 10000 };

static int by_name(const void *left, const void *right) {
    ga4_text a = ((const Line *)left)->name, b = ((const Line *)right)->name;
    return a.length != b.length ? (a.length > b.length) - (a.length < b.length) : memcmp(a.data, b.data, a.length);
}

static Line *find_line(const Tally *tally, ga4_text name) {
    Line wanted;
    wanted.name = name;
    Line *const *found = tfind(&wanted, &tally->tree, by_name);
    return found ? *found : NULL;
}

static Line *add_line(Tally *tally, ga4_text name) {
    if (tally->count == tally->capacity) {
        Line **lines = realloc((void *)tally->lines, (2 * tally->capacity + 16) * sizeof *lines);
        if (!lines) return NULL;
        tally->lines = lines;
        tally->capacity = 2 * tally->capacity + 16;
    }
    Line *line = calloc(1, sizeof *line + name.length + 1);
    if (!line) return NULL;
    line->name = (ga4_text){memcpy(line + 1, name.data, name.length), name.length};
    tally->lines[tally->count++] = line;
    return tsearch(line, &tally->tree, by_name) ? line : NULL;
}

Line *tally_line(Tally *tally, ga4_text name) {
    Line *line = find_line(tally, name);
    if (!line && tally->count >= MAX_LINES) {
        name = (ga4_text){"(other)", strlen("(other)")};
        line = find_line(tally, name);
    }
    return line ? line : add_line(tally, name);
}

void tally_free(Tally *tally) {
    for (size_t i = 0; i < tally->count; i++) {
        tdelete(tally->lines[i], &tally->tree, by_name);
        free(tally->lines[i]->note);
        free(tally->lines[i]);
    }
    free((void *)tally->lines);
}

void line_add_count(Line *line, int index, int64_t count) {
    if (__builtin_add_overflow(line->counts[index], count, &line->counts[index])) line->counts[index] = INT64_MAX;
}

void line_add_amount(Line *line, ga4_text currency, double amount) {
    if (amount == 0) return;
    Amount added = {.sum = amount};
    if (currency.length >= sizeof added.currency) {
        line->has_more_currencies = true;
        return;
    }
    if (currency.length) memcpy(added.currency, currency.data, currency.length);
    for (int i = 0; i < line->amount_count; i++) {
        if (strcmp(line->amounts[i].currency, added.currency) == 0) {
            line->amounts[i].sum += amount;
            return;
        }
    }
    if (line->amount_count == TALLY_CURRENCIES) {
        line->has_more_currencies = true;
    } else {
        line->amounts[line->amount_count++] = added;
    }
}

static bool stands_before(const Line *a, const Line *b, int leading) {
    if (a->counts[leading] != b->counts[leading]) return a->counts[leading] > b->counts[leading];
    for (int i = 0; i < TALLY_COUNTS; i++) {
        if (a->counts[i] != b->counts[i]) return a->counts[i] > b->counts[i];
    }
    return strcmp(a->name.data, b->name.data) < 0;
}

const Line *tally_best_from(Tally *tally, size_t place, int leading) {
    for (size_t i = place + 1; i < tally->count; i++) {
        Line *line = tally->lines[i];
        if (!stands_before(line, tally->lines[place], leading)) continue;
        tally->lines[i] = tally->lines[place];
        tally->lines[place] = line;
    }
    return tally->lines[place];
}

Line tally_total(const Tally *tally) {
    Line total = {0};
    for (size_t place = 0; place < tally->count; place++) {
        const Line *line = tally->lines[place];
        for (int i = 0; i < TALLY_COUNTS; i++) line_add_count(&total, i, line->counts[i]);
        for (int i = 0; i < line->amount_count; i++) {
            const Amount *amount = &line->amounts[i];
            line_add_amount(&total, (ga4_text){amount->currency, strlen(amount->currency)}, amount->sum);
        }
        total.has_more_currencies |= line->has_more_currencies;
    }
    return total;
}
