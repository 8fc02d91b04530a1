/* NDJSON, csv and csv-raw, exactly as output/lines.c writes them. */
#include "base/file.h"
#include "input/json/json.h"
#include "output/escape.h"
#include "output/read_back/table_reader.h"

#define READ_SIZE (256 * KIB)

static ga4_status fail_damaged(Error *error) {
    return fail(error, GA4_BAD_INPUT, "it has a line that is damaged or cut short");
}

static ga4_status read_more(TableReader *reader, bool *has_more, Error *error) {
    Buffer *bytes = &reader->bytes;
    bytes->size -= reader->position;
    if (bytes->size) memmove(bytes->data, bytes->data + reader->position, bytes->size);
    reader->position = 0;
    char *to = buffer_room(bytes, READ_SIZE);
    if (!to) return fail_memory(error);
    int64_t count = file_read(reader->descriptor, to, READ_SIZE);
    if (count < 0) return fail_errno(error, "cannot read it");
    bytes->size += (size_t)count;
    *has_more = count > 0;
    return GA4_OK;
}

/* Without its line break; null at the end of the file. In CSV a line goes on while a quote is open. */
static ga4_status next_line(TableReader *reader, Text *line, Error *error) {
    bool is_quoted = false;
    *line = NO_TEXT;
    for (size_t length = 0;;) {
        const char *start = buffer_text(&reader->bytes).data + reader->position;
        size_t left = reader->bytes.size - reader->position;
        const char *end = memchr(start + length, '\n', left - length);
        if (!end) {
            bool has_more = false;
            TRY(read_more(reader, &has_more, error));
            if (!has_more) return left ? fail_damaged(error) : GA4_OK;
            continue;
        }
        for (const char *at = start + length; reader->format != FORMAT_NDJSON && at < end; at++)
            is_quoted ^= *at == '"';
        length = (size_t)(end - start) + 1;
        if (is_quoted) continue;
        *line = text_between(start, end);
        reader->position += length;
        return GA4_OK;
    }
}

/* Takes the quotes out where it stands, and moves past the comma. Null if it is empty without quotes. */
static Text take_csv_cell(Format format, char **at, const char *end) {
    char *start = *at, *to = start, *from = start;
    for (bool is_quoted = false; from < end && (is_quoted || *from != ','); from++) {
        bool is_doubled = is_quoted && *from == '"' && from + 1 < end && from[1] == '"';
        from += is_doubled;
        if (*from == '"' && !is_doubled) {
            is_quoted = !is_quoted;
        } else {
            *to++ = *from;
        }
    }
    *at = from + 1;
    if (from == start) return NO_TEXT;
    bool is_guarded = format == FORMAT_CSV && to - start > 1 && start[0] == '\'' && starts_formula(start[1]);
    return text_between(start + is_guarded, to);
}

static bool take_json_member(Json *json, Arena *arena, bool is_first, Text *key, Text *value) {
    if (json_peek(json) != (is_first ? '{' : ',')) return false;
    json->at++;
    if (!json_key(json, arena, key)) return false;
    if (json_peek(json) == '"') {
        json->at++;
        return json_string(json, arena, value);
    }
    if (!json_bare(json, value)) return false;
    if (text_equals(*value, TEXT("null"))) *value = NO_TEXT;
    return true;
}

/* Without a batch, the keys become the columns. */
static ga4_status read_json_line(TableReader *reader, Text line, Batch *batch, Error *error) {
    char *end = (char *)text_end(line);
    *end = '\0';
    Json json = {.at = line.data};
    Row row = batch ? batch_add_row(batch) : (Row){0};
    size_t column = 0;
    arena_reset(&reader->cell_texts);
    for (Text key, value; take_json_member(&json, &reader->cell_texts, column == 0, &key, &value); column++) {
        if (reader->cell_texts.failed || (!batch && !reader_add_column(reader, key))) return fail_memory(error);
        if (column == reader->columns.count || !text_equals(key, reader->columns.items[column].name))
            return fail_damaged(error);
        if (batch && value.data) reader_set_cell(reader, row, column, value);
    }
    *end = '\n';
    if (reader->cell_texts.failed) return fail_memory(error);
    return column == reader->columns.count && *json.at == '}' && json.at + 1 == end ? GA4_OK : fail_damaged(error);
}

ga4_status read_line_header(TableReader *reader, Error *error) {
    Text line;
    TRY(next_line(reader, &line, error));
    if (!line.data) return reader->format == FORMAT_NDJSON ? GA4_OK : fail_damaged(error);
    if (reader->format == FORMAT_NDJSON) {
        reader->position = 0;
        return read_json_line(reader, line, NULL, error);
    }
    for (char *at = (char *)line.data; at <= text_end(line);) {
        Text name = take_csv_cell(reader->format, &at, text_end(line));
        if (!reader_add_column(reader, text_or(name, TEXT("")))) return fail_memory(error);
    }
    return GA4_OK;
}

ga4_status read_line(TableReader *reader, Batch *batch, bool *has_ended, Error *error) {
    Text line;
    TRY(next_line(reader, &line, error));
    *has_ended = !line.data;
    if (!line.data) return GA4_OK;
    if (reader->format == FORMAT_NDJSON) return read_json_line(reader, line, batch, error);
    Row row = batch_add_row(batch);
    char *at = (char *)line.data;
    for (size_t column = 0; column < reader->columns.count; column++) {
        if (at > text_end(line)) return fail_damaged(error);
        Text cell = take_csv_cell(reader->format, &at, text_end(line));
        if (cell.data) reader_set_cell(reader, row, column, cell);
    }
    return at > text_end(line) ? GA4_OK : fail_damaged(error);
}
