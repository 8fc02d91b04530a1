#include "formats/csv/csv.h"

#include "base/fold.h"
#include "formats/csv/saved_text.h"

#include <stdarg.h>
#include <stdio.h>

void csv_refuse(Csv *csv, const char *format, ...) {
    if (csv->error.status != GA4_OK) return;
    char cause[sizeof csv->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fail(&csv->error, GA4_BAD_CONFIG, "line %zu: %s", csv->line, cause);
}

/* ---- Cutting rows into cells */

static bool ends_cell(const Csv *csv, char c) {
    return c == csv->delimiter || c == '\n' || c == '\r';
}

static const char *skip_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ') at++;
    return at;
}

static Text undouble_quotes(Csv *csv, Text cell) {
    char *plain = arena_alloc(&csv->row_arena, cell.length), *to = plain;
    if (!plain) {
        fail_memory(&csv->error);
        return cell;
    }
    for (size_t i = 0; i < cell.length; i += 1 + (cell.data[i] == '"')) *to++ = cell.data[i];
    return text_between(plain, to);
}

/* From after the opening quote. */
static Text take_quoted(Csv *csv, const char *start) {
    const char *end = csv->rest.data + csv->rest.length, *quote;
    bool has_quotes = false;
    for (const char *at = start; (quote = memchr(at, '"', (size_t)(end - at))); at = quote + 2) {
        if (quote + 1 == end || quote[1] != '"') break;
        has_quotes = true;
    }
    const char *after = quote ? skip_spaces(quote + 1, end) : end;
    if (!quote || (after < end && !ends_cell(csv, *after))) {
        csv_refuse(csv, "a quoted cell is not closed; a quote inside one must be doubled");
        return TEXT("");
    }
    Text cell = text_between(start, quote);
    csv->rest = text_between(after, end);
    csv->next_line += line_at(cell, quote) - 1;
    return has_quotes ? undouble_quotes(csv, cell) : cell;
}

static Text take_cell(Csv *csv) {
    const char *end = csv->rest.data + csv->rest.length, *start = skip_spaces(csv->rest.data, end), *at = start;
    if (at < end && *at == '"') return take_quoted(csv, at + 1);
    while (at < end && !ends_cell(csv, *at)) at++;
    csv->rest = text_between(at, end);
    return text_between(start, at);
}

/* ="007" is how a spreadsheet is made to keep leading zeros. */
static Text without_formula(Text cell) {
    bool is_wrapped = cell.length >= 3 && text_starts_with(cell, TEXT("=\"")) && text_ends_with(cell, TEXT("\""));
    return is_wrapped ? (Text){cell.data + 2, cell.length - 3} : cell;
}

static bool take_byte(Csv *csv, char byte) {
    if (csv->rest.length == 0 || csv->rest.data[0] != byte) return false;
    csv->rest = (Text){csv->rest.data + 1, csv->rest.length - 1};
    return true;
}

/* Leaves out the empty cells at the row's end. */
static void take_row(Csv *csv) {
    size_t position = 0;
    arena_reset(&csv->row_arena);
    csv->line = csv->next_line++;
    csv->row.count = 0;
    do {
        Text cell = cell_trim(without_formula(take_cell(csv)));
        if (position < MAX_CSV_COLUMNS) {
            csv->row.cells[position++] = cell;
            if (cell.length) csv->row.count = position;
        } else if (cell.length) {
            csv_refuse(csv, "has over %d columns; keep those that are needed", MAX_CSV_COLUMNS);
        }
    } while (csv->error.status == GA4_OK && take_byte(csv, csv->delimiter));
    take_byte(csv, '\r');
    take_byte(csv, '\n');
}

/* As happens when files are joined end to end. */
static bool repeats_header(const Csv *csv) {
    for (size_t i = 0; i < csv->header.count; i++) {
        if (i >= csv->row.count || !text_equals(csv->row.cells[i], csv->header.cells[i])) return false;
    }
    return true;
}

bool csv_next(Csv *csv) {
    while (csv->rest.length && csv->error.status == GA4_OK) {
        take_row(csv);
        if (csv->row.count > csv->header.count) {
            csv_refuse(csv, "has %zu cells but the header has %zu; put quotes around a cell that holds the delimiter",
                       csv->row.count, csv->header.count);
        }
        if (csv->row.count && !repeats_header(csv)) return csv->error.status == GA4_OK;
    }
    return false;
}

void csv_rewind(Csv *csv) {
    csv->rest = csv->body;
    csv->line = csv->header_line;
    csv->next_line = csv->body_line;
}

/* ---- Finding the header */

/* The next letter or digit in lower case; 0 at the end. */
static uint32_t take_significant(Text *text) {
    while (text->length) {
        uint32_t c = lower_case(take_character(text));
        if (c >= 0xC0 ? c != 0xFEFF : (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) return c;
    }
    return 0;
}

static bool same_header(Text header, Text wanted) {
    bool is_prefix = text_ends_with(wanted, TEXT("*"));
    if (header.length == 0 || header.length > MAX_CELL_SIZE) return false;
    for (uint32_t c; (c = take_significant(&wanted));) {
        if (take_significant(&header) != c) return false;
    }
    return is_prefix || !take_significant(&header);
}

static bool next_header(const char **headers, Text *header) {
    if (**headers == '\0') return false;
    *header = (Text){*headers, strcspn(*headers, "\t")};
    *headers += header->length + ((*headers)[header->length] != '\0');
    return true;
}

bool csv_header_is(Text header, const char *headers) {
    for (Text wanted; next_header(&headers, &wanted);) {
        if (same_header(header, wanted)) return true;
    }
    return false;
}

/* The first position that has the best of the headers, or -1. */
static int find_header(const CsvRow *row, const char *headers, Text *found) {
    while (next_header(&headers, found)) {
        for (int i = 0; i < (int)row->count; i++) {
            if (same_header(row->cells[i], *found)) return i;
        }
    }
    return -1;
}

/* Gives how many fields the row has, and the first required one that it lacks. */
static size_t place_fields(const CsvRow *row, CsvField *fields, size_t count, const CsvField **missing) {
    size_t placed = 0;
    *missing = NULL;
    for (size_t i = 0; i < count; i++) {
        Text header;
        fields[i].position = find_header(row, fields[i].headers, &header);
        placed += fields[i].position >= 0;
        if (fields[i].position < 0 && fields[i].is_required && !*missing) *missing = &fields[i];
    }
    return placed;
}

static Text take_line(Text *text) {
    size_t length = 0;
    while (length < text->length && text->data[length] != '\n' && text->data[length] != '\r') length++;
    Text line = {text->data, length}, rest = {text->data + length, text->length - length};
    length += text_starts_with(rest, TEXT("\r\n")) ? 2 : rest.length > 0;
    *text = (Text){text->data + length, text->length - length};
    return line;
}

static void refuse_missing(Csv *csv, const char *headers, Text line) {
    Text first = {headers, strcspn(headers, "\t")};
    line.length = LESSER(line.length, 200);
    csv_refuse(csv,
               "found no header with a column '%.*s'; the nearest is '%.*s'. Rename the column, or give its "
               "header in the configuration",
               TEXT_ARGS(first), TEXT_ARGS(line));
}

static bool find_header_row(Csv *csv, Text text, CsvField *fields, size_t count) {
    const char *lacking = NULL;
    size_t most_placed = 0, best_line = 1;
    Text best = NO_TEXT;
    for (size_t line = 1; text.length && line <= MAX_TITLE_LINES; line++) {
        Text from = text, shown = take_line(&text);
        for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
            const CsvField *missing;
            csv->rest = from;
            csv->delimiter = *delimiter;
            csv->next_line = line;
            take_row(csv);
            if (csv->error.status == GA4_NO_MEMORY) return false;
            bool is_table = csv->error.status == GA4_OK && csv->row.count > 1;
            error_clear(&csv->error);
            size_t placed = place_fields(&csv->row, fields, count, &missing);
            if (!missing && is_table) return true;
            if (!missing || (best.length && placed <= most_placed)) continue;
            lacking = missing->headers;
            most_placed = placed;
            best_line = line;
            best = shown;
        }
    }
    csv->line = best_line;
    if (lacking && best.length) refuse_missing(csv, lacking, best);
    csv_refuse(csv, "found no header; the file needs a line of column names, separated by commas, semicolons or tabs");
    return false;
}

/* Google Ads repeats some columns, such as the currency's, which does no harm while they say the same. */
static void refuse_ambiguous(Csv *csv, const CsvField *field) {
    Text header;
    int first = find_header(&csv->header, field->headers, &header), *repeats = NULL;
    size_t count = 0;
    for (int later = first + 1; first >= 0 && later < (int)csv->header.count; later++) {
        if (!same_header(csv->header.cells[later], header)) continue;
        if (!repeats && !(repeats = arena_zeroed(&csv->arena, csv->header.count, sizeof *repeats))) {
            fail_memory(&csv->error);
            return;
        }
        repeats[count++] = later;
    }
    while (count && csv_next(csv)) {
        for (size_t i = 0; i < count; i++) {
            if (text_equals(csv_text(csv, field), csv_text(csv, &(CsvField){.position = repeats[i]}))) continue;
            csv_refuse(csv, "two columns are called '%s' and differ; rename one", csv->header.cells[repeats[i]].data);
        }
    }
    csv_rewind(csv);
}

static void keep_header(Csv *csv, const CsvField *fields, size_t count) {
    for (size_t i = 0; i < csv->row.count; i++) csv->header.cells[i] = arena_copy(&csv->arena, csv->row.cells[i]);
    if (csv->arena.failed) {
        fail_memory(&csv->error);
        return;
    }
    csv->header.count = csv->row.count;
    csv->body = csv->rest;
    csv->header_line = csv->line;
    csv->body_line = csv->next_line;
    for (size_t i = 0; i < count; i++) refuse_ambiguous(csv, &fields[i]);
}

/* A first pass, which ends as soon as cells have shown how the file spells its numbers and dates. */
void csv_learn_spelling(Csv *csv, const CsvField *fields, size_t count) {
    bool has_numbers = false, has_dates = false;
    for (size_t i = 0; i < count; i++) {
        has_numbers |= fields[i].type == CELL_WHOLE || fields[i].type == CELL_REAL;
        has_dates |= fields[i].type == CELL_DATE;
    }
    Spelling *spelling = &csv->spelling;
    while (((has_numbers && !spelling->decimal) || (has_dates && !spelling->date_order)) && csv_next(csv)) {
        for (size_t i = 0; i < count; i++) spelling_learn(spelling, fields[i].type, csv_text(csv, &fields[i]));
    }
    csv_rewind(csv);
}

bool csv_open(Csv *csv, const Memory *memory, Text bytes, Spelling spelling, CsvField *fields, size_t count) {
    *csv = (Csv){.spelling = spelling, .arena.memory = memory, .row_arena.memory = memory};
    csv->row.cells = arena_zeroed(&csv->arena, MAX_CSV_COLUMNS, sizeof(Text));
    csv->header.cells = arena_zeroed(&csv->arena, MAX_CSV_COLUMNS, sizeof(Text));
    if (csv->arena.failed) {
        fail_memory(&csv->error);
        return false;
    }
    Text text;
    if (saved_text(bytes, &csv->arena, &text, &csv->error) != GA4_OK) return false;
    if (!find_header_row(csv, text, fields, count)) return false;
    keep_header(csv, fields, count);
    csv_learn_spelling(csv, fields, count);
    return csv->error.status == GA4_OK;
}

void csv_close(Csv *csv) {
    arena_free(&csv->arena);
    arena_free(&csv->row_arena);
}

/* ---- Reading cells */

Text csv_text(const Csv *csv, const CsvField *field) {
    return field->position >= 0 && (size_t)field->position < csv->row.count ? csv->row.cells[field->position]
                                                                            : TEXT("");
}

Cell csv_cell(Csv *csv, const CsvField *field) {
    Text text = csv_text(csv, field);
    Spelling spelling = csv->spelling;
    /* Where commas part the cells, a point in a number that may have a fraction is a decimal point. */
    if (!spelling.decimal && csv->delimiter == ',' && field->type == CELL_REAL && !text_contains(text, TEXT(","))) {
        spelling.decimal = DECIMAL_POINT;
    }
    Cell cell;
    const char *problem =
        text.length > MAX_CELL_SIZE ? "is longer than 4096 bytes" : cell_parse(text, field->type, spelling, &cell);
    if (!problem) return cell;
    text.length = LESSER(text.length, 100);
    csv_refuse(csv, "'%.*s' in the column '%s' %s", TEXT_ARGS(text), csv->header.cells[field->position].data, problem);
    return (Cell){0};
}

Text csv_first_filled(const Csv *csv) {
    for (size_t i = 0; i < csv->row.count; i++) {
        if (!cell_is_blank(csv->row.cells[i])) return csv->row.cells[i];
    }
    return NO_TEXT;
}
