#include "config/money/spend_file.h"

#include "base/fold.h"
#include "config/money/currency.h"

#include <math.h>

/* Keeps every sum of a run far from overflowing. */
#define MAX_SPEND_FIGURE 1e11

static Text header_of(const SpendReader *reader, SpendField field) {
    return reader->csv->header.cells[reader->fields[field].position];
}

static Text cell_in_row(const SpendReader *reader, SpendField field) {
    Text text = filled(csv_cell(reader->csv, &reader->fields[field]).text);
    return cell_is_blank(text) ? NO_TEXT : text;
}

static Text cell_or_entry(const SpendReader *reader, SpendField field) {
    return text_or(cell_in_row(reader, field), reader->fixed[field]);
}

static int brand_in_row(const SpendReader *reader) {
    const Settings *settings = reader->loader->settings;
    Arena *scratch = &reader->csv->row_arena;
    Text name = cell_or_entry(reader, SPEND_BRAND), lower = folded(name, scratch);
    if (!name.data && settings->brands.count == 1) return 0;
    for (size_t i = 0; i < settings->brands.count; i++) {
        if (text_equals(folded(settings->brands.items[i].name, scratch), lower)) return (int)i;
    }
    if (scratch->failed) fail_memory(&reader->csv->error);
    if (name.data) csv_refuse(reader->csv, "'%.*s' is not the name of one of the brands", TEXT_ARGS(name));
    csv_refuse(reader->csv, "whose spend is this? Set \"brand\" in the entry, or give the file a column 'brand'");
    return 0;
}

static Text tag_in_row(const SpendReader *reader, SpendField field) {
    Text tag = keep_folded(reader->loader, cell_or_entry(reader, field));
    if (!tag.data) {
        const char *key = field == SPEND_SOURCE ? "source" : "medium";
        csv_refuse(reader->csv, "there is no %s; set \"%s\" in the entry to the one that these ads' sessions have", key,
                   key);
    }
    return tag;
}

static Text campaign_in_row(const SpendReader *reader) {
    Text name = arena_copy(reader->loader->arena, cell_in_row(reader, SPEND_CAMPAIGN));
    if (!name.data) return NO_TEXT;
    char *start = (char *)name.data, *end = with_plain_spaces(start, name);
    if (reader->loader->settings->lower_case[NAMES_OF_CAMPAIGNS]) end = fold_into(start, text_between(start, end));
    *end = '\0';
    return text_between(name.data, end);
}

/* Microsoft Ads puts ids in brackets, to keep spreadsheets from rounding them. */
static Text campaign_id_in_row(const SpendReader *reader) {
    Text id = cell_in_row(reader, SPEND_CAMPAIGN_ID);
    bool has_brackets = id.length > 2 && id.data[0] == '[' && id.data[id.length - 1] == ']';
    return has_brackets ? (Text){id.data + 1, id.length - 2} : id;
}

/* Of "Amount spent (EUR)", whatever its brackets, full-width ones too; null without one. */
static Text currency_in_header(Text header) {
    while (header.length && strchr(")]_ \uFF09", header.data[header.length - 1])) header.length--;
    if (header.length < 4 || !strchr("([_ \uFF08", header.data[header.length - 4])) return NO_TEXT;
    Text code = {text_end(header) - 3, 3};
    return is_known_currency(code) || (is_currency_code(code) && is_metas_cost(header)) ? code : NO_TEXT;
}

/* The cost's own sign, else what the file says, else what the entry does. */
static Text currency_in_row(const SpendReader *reader, Text cost) {
    Csv *csv = reader->csv;
    Arena *arena = reader->loader->arena;
    Text stated = text_or(cell_in_row(reader, SPEND_CURRENCY), currency_in_header(header_of(reader, SPEND_COST)));
    Text declared = keep_in_capitals(arena, text_or(stated, reader->fixed[SPEND_CURRENCY]));
    if (declared.data && !is_currency_code(declared)) {
        csv_refuse(csv, "'%.60s' is not a currency code such as USD", declared.data);
    }
    Text sign = cell_currency(cost);
    if (!sign.data) return declared;
    Text own = currency_of_sign(sign, declared);
    if (!own.data)
        csv_refuse(csv, "the cost '%.*s' is in an unknown currency; write its code, such as USD", TEXT_ARGS(cost));
    if (stated.data && !text_equals(own, declared)) {
        csv_refuse(csv, "the cost '%.*s' is not in %.*s, as the file says it is", TEXT_ARGS(cost), TEXT_ARGS(declared));
    }
    return arena_copy(arena, own);
}

static Cell figure_in_row(const SpendReader *reader, SpendField field) {
    Cell cell = csv_cell(reader->csv, &reader->fields[field]);
    if (field == SPEND_COST ? fabs(cell.real) > MAX_SPEND_FIGURE : fabs((double)cell.whole) > MAX_SPEND_FIGURE) {
        csv_refuse(reader->csv, "'%.*s' in the column '%s' is too large for one day", TEXT_ARGS(cell.text),
                   header_of(reader, field).data);
    }
    return cell;
}

static int32_t date_in_row(const SpendReader *reader) {
    Csv *csv = reader->csv;
    const CsvField *last_day = &reader->fields[SPEND_LAST_DAY];
    Cell day = csv_cell(csv, &reader->fields[SPEND_DATE]);
    if (!day.text.data) csv_refuse(csv, "the date is empty; fill it in or remove the row");
    if (last_day->position >= 0 && csv_cell(csv, last_day).whole != day.whole) {
        csv_refuse(csv, "this row covers more than one day; export the report with a breakdown by day");
    }
    return (int32_t)day.whole;
}

static void read_row(SpendReader *reader) {
    Arena *arena = reader->loader->arena;
    SpendRow row = {.date = date_in_row(reader)};
    row.brand = brand_in_row(reader);
    row.source = tag_in_row(reader, SPEND_SOURCE);
    row.medium = tag_in_row(reader, SPEND_MEDIUM);
    row.campaign_id = arena_copy(arena, campaign_id_in_row(reader));
    row.campaign = text_or(campaign_in_row(reader), row.campaign_id);
    Cell cost = figure_in_row(reader, SPEND_COST);
    row.cost = cost.real;
    row.currency = currency_in_row(reader, cost.text);
    row.clicks = figure_in_row(reader, SPEND_CLICKS).whole;
    row.impressions = figure_in_row(reader, SPEND_IMPRESSIONS).whole;
    ReadSpend read = {row, reader->csv->line, NULL, total_marks(reader)};
    arena->failed |= !ARRAY_PUSH(arena->memory, reader->rows, read);
}

static void convert_cost(const SpendReader *reader, ReadSpend *read) {
    const Settings *settings = reader->loader->settings;
    Csv *csv = reader->csv;
    Money cost = {read->row.currency, read->row.cost};
    Error cause;
    csv->line = read->line;
    if (!cost.currency.data && cost.amount != 0) {
        csv_refuse(csv, "a cost in no currency cannot be converted; set \"currency\" in the entry");
    }
    if (to_report_currency(settings, read->row.date, &cost, &cause) != GA4_OK) csv_refuse(csv, "%s", cause.message);
    read->row.currency = settings->currency.report;
    read->row.cost = cost.amount;
}

static void read_rows(SpendReader *reader) {
    Loader *loader = reader->loader;
    Csv *csv = reader->csv;
    Text cost_header = header_of(reader, SPEND_COST);
    if (!is_first_day(header_of(reader, SPEND_DATE))) reader->fields[SPEND_LAST_DAY].position = -1;
    size_t first = reader->rows.count;
    /* Meta starts a report with its total, which has no campaign. */
    bool may_be_metas_total = is_metas_cost(cost_header) && reader->fields[SPEND_CAMPAIGN].position >= 0;
    for (; loader_ok(loader) && csv_next(csv); may_be_metas_total = false) {
        if (may_be_metas_total && !cell_in_row(reader, SPEND_CAMPAIGN).data) continue;
        if (!is_total_row(reader)) read_row(reader);
    }
    if (reader->rows.count == first) return;
    if (!reader->names_totals) {
        bool knows_language = csv_header_is(cost_header, spend_headers(SPEND_COST, loader->arena)) &&
                              csv_header_is(header_of(reader, SPEND_DATE), spend_headers(SPEND_DATE, loader->arena));
        refuse_unknown_totals(csv, reader->rows.items + first, reader->rows.count - first, knows_language);
    }
    for (size_t i = first; loader->settings->currency.report.data && i < reader->rows.count; i++) {
        convert_cost(reader, &reader->rows.items[i]);
    }
}

void read_spend_file(SpendReader *reader, const char *path) {
    CsvFile file;
    reader->csv = &file.csv;
    if (csv_file_open(reader->loader, reader->entry, path, &file, reader->fields, SPEND_FIELD_COUNT)) read_rows(reader);
    csv_file_close(reader->loader, &file);
    reader->csv = NULL;
}
