/* Reads `currency.report`, and `currency.rates`: a row per date and a column per currency, as the ECB publishes. */
#include "config/money/rates.h"

#include "config/csv_file.h"
#include "config/money/spend_words.h"
#include "config/options.h"

#include <stdlib.h>

/* Keeps converted amounts finite. */
#define LEAST_RATE 1e-12
#define GREATEST_RATE 1e12

static Text read_currency(Loader *loader, const Node *node) {
    Text code = keep_in_capitals(loader->arena, read_name(loader, node));
    if (code.length && !is_currency_code(code))
        refuse(loader, node, "'%.60s' is not a currency code such as USD", code.data);
    return code;
}

void read_report_currency(Loader *loader, const Node *node) {
    note_text(loader, loader->settings->currency.report = read_currency(loader, node));
}

/* A field for each header that is a currency's code. */
static CsvField *find_currencies(Loader *loader, Csv *csv, const CsvField *date, Rates *rates) {
    CsvField *fields = arena_zeroed(&csv->arena, csv->header.count, sizeof *fields);
    Text *codes = arena_zeroed(loader->arena, csv->header.count, sizeof *codes);
    loader->arena->failed |= !fields;
    rates->currencies.items = codes;
    for (int position = 0; fields && codes && position < (int)csv->header.count; position++) {
        Text code = keep_in_capitals(loader->arena, csv->header.cells[position]);
        if (position == date->position || !is_currency_code(code)) continue;
        if (rates_column(rates, code) >= 0) csv_refuse(csv, "two columns are called '%s'; remove one", code.data);
        fields[rates->currencies.count] = (CsvField){code.data, CELL_REAL, true, position};
        codes[rates->currencies.count++] = code;
    }
    Text report = loader->settings->currency.report;
    if (rates->currencies.count == 0) csv_refuse(csv, "found no rates; give each currency a column named by its code");
    if (!text_equals(report, rates->base) && rates_column(rates, report) < 0) {
        csv_refuse(csv, "there is no column %s. If the rates are for one %s, write {\"file\": ..., \"base\": \"%s\"}",
                   report.data, report.data, report.data);
    }
    return fields;
}

static RatesOfDay read_day(Loader *loader, Csv *csv, const CsvField *date, const CsvField *fields, const Rates *rates) {
    Cell written = csv_cell(csv, date);
    if (!written.text.data) csv_refuse(csv, "the date is empty; fill it in or remove the row");
    RatesOfDay day = {(int32_t)written.whole, csv->line,
                      arena_zeroed(loader->arena, rates->currencies.count, sizeof(double))};
    for (size_t i = 0; day.per_base && i < rates->currencies.count; i++) {
        Cell rate = csv_cell(csv, &fields[i]);
        if (!rate.text.data) continue;
        if (rate.real < LEAST_RATE || rate.real > GREATEST_RATE) {
            csv_refuse(csv, "'%.*s' cannot be a rate for %s; leave the cell empty", TEXT_ARGS(rate.text),
                       fields[i].headers);
        }
        if (rate.real != 1 && text_equals(rates->currencies.items[i], rates->base)) {
            csv_refuse(
                csv,
                "the rates are taken to be for one %s, yet its own is not 1; write {\"file\": ..., \"base\": ...} "
                "with the currency that they are for",
                rates->base.data);
        }
        day.per_base[i] = rate.real;
    }
    return day;
}

static int by_date_and_line(const void *left, const void *right) {
    const RatesOfDay *a = left, *b = right;
    return a->date != b->date ? COMPARE(a->date, b->date) : COMPARE(a->line, b->line);
}

static void read_days(Loader *loader, Csv *csv, const CsvField *date, Rates *rates) {
    const CsvField *fields = find_currencies(loader, csv, date, rates);
    if (!loader_ok(loader)) return;
    csv_learn_spelling(csv, fields, rates->currencies.count);
    size_t count = 0;
    while (csv_next(csv)) count++;
    csv_rewind(csv);
    if (count * rates->currencies.count > MAX_CSV_SIZE / sizeof(double)) csv_refuse(csv, "has over 33 million cells");
    RatesOfDay *days = arena_zeroed(loader->arena, count + 1, sizeof *days);
    while (loader_ok(loader) && csv_next(csv)) days[rates->days.count++] = read_day(loader, csv, date, fields, rates);
    if (!loader_ok(loader)) return;
    qsort(days, rates->days.count, sizeof *days, by_date_and_line);
    rates->days.items = days;
    for (size_t i = 1; i < rates->days.count; i++) {
        csv->line = days[i].line;
        if (days[i].date == days[i - 1].date)
            csv_refuse(csv, "repeats the date of line %zu; keep one", days[i - 1].line);
    }
}

void read_rates(Loader *loader, const Node *node) {
    if (!node || (node->kind != NODE_SCALAR && !expect_object(loader, node, "base, " CSV_FILE_KEYS))) return;
    if (!loader->settings->currency.report.data)
        refuse(loader, node, "would convert nothing; set currency.report first");
    Rates *rates = arena_zeroed(loader->arena, 1, sizeof *rates);
    if (!rates) return;
    rates->base = text_or(read_currency(loader, node_member(node, "base")), TEXT("EUR"));
    rates->path = csv_path(loader, node);
    CsvField date = {spend_headers(SPEND_DATE, loader->arena), CELL_DATE, true, -1};
    CsvFile file;
    if (csv_file_open(loader, node, rates->path, &file, &date, 1)) read_days(loader, &file.csv, &date, rates);
    csv_file_close(loader, &file);
    loader->settings->currency.rates = rates;
}
