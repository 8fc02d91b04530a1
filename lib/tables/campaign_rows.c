#include "tables/campaign_rows.h"

#include <stdlib.h>

typedef struct {
    Text dimensions[LABELLED_DIMENSIONS], currency;
    Sum sums[CAMPAIGN_SUMS];
} Line;

typedef ARRAY(Line) Lines;

static int compare_dimensions(const Line *a, const Line *b) {
    int order = 0;
    for (int i = 0; !order && i < LABELLED_DIMENSIONS; i++) order = text_compare(a->dimensions[i], b->dimensions[i]);
    return order;
}

static int compare_lines(const void *left, const void *right) {
    const Line *a = left, *b = right;
    int order = compare_dimensions(a, b);
    return order ? order : text_compare(a->currency, b->currency);
}

static void add_line(Line *to, const Line *line) {
    for (int i = 0; i < CAMPAIGN_SUMS; i++) to->sums[i] += line->sums[i];
}

static void sort_and_merge(Lines *lines) {
    if (lines->count < 2) return;
    qsort(lines->items, lines->count, sizeof(Line), compare_lines);
    Line *last = lines->items;
    for (const Line *line = last + 1; line < lines->items + lines->count; line++) {
        if (compare_lines(last, line) == 0) {
            add_line(last, line);
        } else {
            *++last = *line;
        }
    }
    lines->count = (size_t)(last - lines->items) + 1;
}

static bool is_of_spend(int sum) {
    return sum >= CAMPAIGN_SPEND_ROWS && sum <= CAMPAIGN_IMPRESSIONS;
}

/* False when memory runs out. */
static bool split_total(const Memory *memory, const Total *total, Lines *visits, Lines *spend) {
    Line visit = {.currency = total->key.detail};
    for (int i = 0; i < LESSER(total->key.dimension_count, LABELLED_DIMENSIONS); i++)
        visit.dimensions[i] = total->dimensions[i];
    Line spent = visit;
    bool has_spend = total->sums[CAMPAIGN_SPEND_ROWS] != 0, has_visit = !has_spend;
    for (int i = 0; i < CAMPAIGN_SUMS; i++) {
        (is_of_spend(i) ? &spent : &visit)->sums[i] = total->sums[i];
        has_visit |= visit.sums[i] != 0;
    }
    return (!has_visit || ARRAY_PUSH(memory, *visits, visit)) && (!has_spend || ARRAY_PUSH(memory, *spend, spent));
}

/* By the weight `sum`, or equally if that is negative. */
static Sum weight_of(const Line *line, int sum) {
    return sum < 0 ? 1 : line->sums[sum];
}

static Sum total_weight(const Lines *lines, size_t count, int sum) {
    Sum total = 0;
    for (size_t i = 0; i < count; i++) total += weight_of(&lines->items[i], sum);
    return total;
}

/* Adds to the first `count` lines their shares of the spend, which add up to it exactly. */
static bool share_spend(const Memory *memory, Lines *lines, size_t count, const Line *spend) {
    int by = total_weight(lines, count, CAMPAIGN_SESSIONS) > 0       ? CAMPAIGN_SESSIONS
             : total_weight(lines, count, CAMPAIGN_TRANSACTIONS) > 0 ? CAMPAIGN_TRANSACTIONS
                                                                     : -1;
    Sum whole = total_weight(lines, count, by), before = 0;
    if (whole <= 0) return ARRAY_PUSH(memory, *lines, *spend);
    for (size_t i = 0; i < count; i++) {
        Sum through = before + weight_of(&lines->items[i], by);
        if (through == before) continue;
        Line share = {.currency = spend->currency, .sums[CAMPAIGN_SPEND_ROWS] = 1};
        memcpy(share.dimensions, lines->items[i].dimensions, sizeof share.dimensions);
        for (int sum = CAMPAIGN_COST; sum <= CAMPAIGN_IMPRESSIONS; sum++)
            share.sums[sum] = spend->sums[sum] * through / whole - spend->sums[sum] * before / whole;
        if (!ARRAY_PUSH(memory, *lines, share)) return false;
        before = through;
    }
    return true;
}

static void add_row(Output *out, Day day, const Line *line, bool has_all_the_money) {
    Row row;
    if (!start_row(out, TABLE_CHANNEL_PERFORMANCE, day, &row)) return;
    for (int i = 0; i < LABELLED_DIMENSIONS; i++) {
        int column =
            i < CAMPAIGN_DIMENSIONS ? PERFORMANCE_SOURCE + i : PERFORMANCE_CUSTOM_CHANNEL + i - CAMPAIGN_DIMENSIONS;
        set_text(row, column, line->dimensions[i]);
    }
    const Sum *sums = line->sums;
    for (int i = CAMPAIGN_SESSIONS; i <= CAMPAIGN_TRANSACTIONS; i++) set_count(row, PERFORMANCE_SESSIONS + i, sums[i]);
    set_text(row, PERFORMANCE_CURRENCY, line->currency);
    set_amount(row, PERFORMANCE_REVENUE, sums[CAMPAIGN_REVENUE]);
    set_dollars(row, PERFORMANCE_REVENUE_USD, sums, CAMPAIGN_SALES);
    set_amount(row, PERFORMANCE_REFUNDED_REVENUE, sums[CAMPAIGN_REFUNDED]);
    set_bool(row, PERFORMANCE_DATA_IS_FINAL, is_final(out, day));
    if (sums[CAMPAIGN_SPEND_ROWS] == 0) return;
    set_amount(row, PERFORMANCE_COST, sums[CAMPAIGN_COST]);
    set_count(row, PERFORMANCE_CLICKS, sums[CAMPAIGN_CLICKS]);
    set_count(row, PERFORMANCE_IMPRESSIONS, sums[CAMPAIGN_IMPRESSIONS]);
    if (sums[CAMPAIGN_COST] > 0 && has_all_the_money)
        set_double(row, PERFORMANCE_RETURN_ON_SPEND,
                   amount_of_sum(sums[CAMPAIGN_REVENUE]) / amount_of_sum(sums[CAMPAIGN_COST]));
}

/* Sessions, and a cost that names no currency, share the row of the only currency. Amounts are never added so. */
static bool may_join(const Line *unnamed, const Line *named) {
    return !unnamed->currency.data && !unnamed->sums[CAMPAIGN_REVENUE] && !unnamed->sums[CAMPAIGN_REFUNDED] &&
           !(unnamed->sums[CAMPAIGN_COST] && named->sums[CAMPAIGN_COST]);
}

/* Of lines that differ only in their currency. */
static void add_rows_by_currency(Output *out, Day day, Line *first, const Line *end) {
    if (end - first == 2 && may_join(first, first + 1)) {
        add_line(first + 1, first);
        first++;
    }
    int with_money = 0;
    for (const Line *line = first; line < end; line++)
        with_money += line->sums[CAMPAIGN_REVENUE] || line->sums[CAMPAIGN_COST];
    for (const Line *line = first; line < end; line++) add_row(out, day, line, with_money == 1);
}

void add_campaign_rows(Output *out, Total *first, TotalGroup *rest) {
    const Memory *memory = out->scratch.memory;
    Lines lines = {0}, spend = {0};
    bool has_room = split_total(memory, first, &lines, &spend);
    for (Total next; next_of_family(rest, &first->key, &next);) has_room &= split_total(memory, &next, &lines, &spend);
    sort_and_merge(&lines);
    sort_and_merge(&spend);
    size_t visited = lines.count;
    for (size_t i = 0; i < spend.count; i++) has_room &= share_spend(memory, &lines, visited, &spend.items[i]);
    sort_and_merge(&lines);
    out->failed |= !has_room;
    for (size_t start = 0, end = 0; start < lines.count; start = end) {
        while (end < lines.count && compare_dimensions(&lines.items[start], &lines.items[end]) == 0) end++;
        add_rows_by_currency(out, (Day){first->key.brand, first->key.date}, lines.items + start, lines.items + end);
    }
    ARRAY_FREE(memory, lines);
    ARRAY_FREE(memory, spend);
}
