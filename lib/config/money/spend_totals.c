/* Telling a report's totals from its rows, so that they are never added to the cost. */
#include "config/money/spend_file.h"

#include <math.h>
#include <stdlib.h>

/* Of a label such as "Total: Search", or "Total : Compte"; null for other text. */
static Text before_colon(Text cell) {
    static const Text wide_colon = TEXT_CONSTANT("：");
    for (const char *at = cell.data, *end = text_end(cell); at < end; at++) {
        bool is_colon = *at == ':' && (at + 1 == end || (!is_digit(at[1]) && at[1] != '/'));
        if (is_colon || text_starts_with(text_between(at, end), wide_colon))
            return cell_trim(text_between(cell.data, at));
    }
    return NO_TEXT;
}

static bool says_total(const SpendReader *reader, Text cell) {
    Text word = text_or(before_colon(cell), cell);
    return reader->names_totals ? name_set_has(&reader->totals, word) : is_word_for_total(word);
}

static bool has(const SpendReader *reader, SpendField field) {
    return !cell_is_blank(filled(csv_text(reader->csv, &reader->fields[field])));
}

static bool names_campaign(const SpendReader *reader) {
    return has(reader, SPEND_CAMPAIGN) || has(reader, SPEND_CAMPAIGN_ID);
}

/* Google Ads ends a report with rows such as "Total: Search", by day too, and Microsoft Ads with its copyright. People
 * add a row that says "Total", or one that has no date. */
bool is_total_row(const SpendReader *reader) {
    const Csv *csv = reader->csv;
    const CsvField *fields = reader->fields;
    bool has_campaign = names_campaign(reader);
    for (int i = 0; i < (int)csv->row.count; i++) {
        bool may_be_label = !has_campaign || i == fields[SPEND_CAMPAIGN].position || i == fields[SPEND_SOURCE].position;
        if (may_be_label && says_total(reader, csv->row.cells[i])) return true;
    }
    if (csv->row.count == 1 && text_contains(csv->row.cells[0], TEXT("Microsoft Corporation"))) return true;
    Text day = csv_text(csv, &fields[SPEND_DATE]);
    if (!cell_is_blank(day)) return starts_like_total(day) || says_total(reader, day);
    return starts_like_total(csv_first_filled(csv)) || (!has_campaign && !has(reader, SPEND_SOURCE));
}

TotalMarks total_marks(const SpendReader *reader) {
    const Csv *csv = reader->csv;
    const CsvField *campaign = &reader->fields[SPEND_CAMPAIGN];
    if (names_campaign(reader)) return (TotalMarks){.has_label = before_colon(csv_text(csv, campaign)).data != NULL};
    TotalMarks marks = {.lacks_campaign = campaign->position >= 0};
    for (size_t i = 0; i < csv->row.count; i++) marks.has_label |= before_colon(csv->row.cells[i]).data != NULL;
    return marks;
}

static bool is_marked(const ReadSpend *row) {
    return row->marks.lacks_campaign || row->marks.has_label;
}

static void refuse_as_total(Csv *csv, const ReadSpend *row) {
    csv->line = row->line;
    csv_refuse(csv, "looks like a total. Remove it, or give the entry the word that marks such rows, as in "
                    "\"totals\": [\"Razem\"]; [] says that there are none");
}

typedef struct {
    double cost, clicks, impressions;
    size_t rows; /* that have a cost */
} Figures;

static Figures add_up(const ReadSpend *rows, size_t count, bool with_marked) {
    Figures sum = {0};
    for (size_t i = 0; i < count; i++) {
        if (is_marked(&rows[i]) && !with_marked) continue;
        sum.cost += rows[i].row.cost;
        sum.clicks += (double)rows[i].row.clicks;
        sum.impressions += (double)rows[i].row.impressions;
        sum.rows += rows[i].row.cost != 0;
    }
    return sum;
}

/* Each row's cost was rounded to a cent. */
static bool is_part_of(const SpendRow *row, double parts, Figures sum) {
    return row->cost > 0 && fabs(parts * row->cost - sum.cost) <= 0.005 * (double)(sum.rows + 1) &&
           parts * (double)row->clicks == sum.clicks && parts * (double)row->impressions == sum.impressions;
}

static void refuse_sums_among(Csv *csv, const ReadSpend *rows, size_t count) {
    Figures all = add_up(rows, count, true), unmarked = add_up(rows, count, false);
    /* Two campaigns may well cost the same. */
    bool is_telling = all.rows > 2 || all.clicks > 0 || all.impressions > 0;
    for (size_t i = 0; i < count; i++) {
        const SpendRow *row = &rows[i].row;
        bool is_half_of_all = (is_marked(&rows[i]) || is_telling) && is_part_of(row, 2, all);
        if (is_half_of_all || (is_marked(&rows[i]) && is_part_of(row, 1, unmarked))) refuse_as_total(csv, &rows[i]);
    }
}

/* The later of two equal rows is the likelier total. */
static int by_date_then_last_line(const void *left, const void *right) {
    const ReadSpend *a = left, *b = right;
    return a->row.date != b->row.date ? COMPARE(a->row.date, b->row.date) : COMPARE(b->line, a->line);
}

void refuse_unknown_totals(Csv *csv, ReadSpend *rows, size_t count, bool knows_language) {
    Figures unmarked = add_up(rows, count, false);
    for (size_t i = 0; i < count; i++) {
        bool sums_the_file = !knows_language && is_marked(&rows[i]) && is_part_of(&rows[i].row, 1, unmarked);
        if (sums_the_file || (rows[i].marks.lacks_campaign && rows[i].marks.has_label)) refuse_as_total(csv, &rows[i]);
    }
    if (knows_language) return;
    qsort(rows, count, sizeof *rows, by_date_then_last_line);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && rows[end].row.date == rows[first].row.date) end++;
        refuse_sums_among(csv, rows + first, end - first);
    }
}
