#include "output/read_back/table_reader.h"

#include "base/date.h"
#include "base/number.h"

enum { BATCH_ROWS = 2048 };

bool reader_add_column(TableReader *reader, Text name) {
    FileColumn column = {arena_copy(&reader->names, name), -1};
    if (!column.name.data) return false;
    column.number = ga4_column_index(reader->table, column.name.data);
    reader->has_same_columns &= column.number == (int)reader->columns.count;
    for (size_t i = 0; i < reader->columns.count; i++) {
        if (reader->columns.items[i].number == column.number) column.number = -1;
    }
    if (reader->is_wanted && !reader->is_wanted(column.name.data)) column.number = -1;
    return ARRAY_PUSH(reader->table->memory, reader->columns, column);
}

static bool parse_cell(ga4_type type, Text text, int64_t *bits) {
    double real = 0;
    int32_t date = 0;
    bool is_parsed = type == GA4_TYPE_DOUBLE      ? parse_double(text, &real)
                     : type == GA4_TYPE_DATE      ? parse_date(text, &date)
                     : type == GA4_TYPE_BOOL      ? parse_truth(text, bits)
                     : type == GA4_TYPE_TIMESTAMP ? parse_timestamp(text, bits)
                                                  : parse_int(text, bits);
    if (type == GA4_TYPE_DOUBLE) *bits = (int64_t)load64(&real);
    if (type == GA4_TYPE_DATE) *bits = date;
    return is_parsed;
}

void reader_set_cell(TableReader *reader, Row row, size_t column, Text text) {
    int number = reader->columns.items[column].number;
    ga4_type type = ga4_column_type(reader->table, number);
    int64_t bits = 0;
    if (type == GA4_TYPE_TEXT) {
        set_text(row, number, text);
    } else if (number >= 0 && parse_cell(type, text, &bits)) {
        set_bits(row, number, type, bits);
    } else if (!reader->is_wanted) {
        reader->lost_column = reader->columns.items[column].name;
    }
}

static ga4_type type_of(ParquetKind kind) {
    switch (kind) {
    case PARQUET_TEXT: return GA4_TYPE_TEXT;
    case PARQUET_DOUBLE: return GA4_TYPE_DOUBLE;
    case PARQUET_BOOL: return GA4_TYPE_BOOL;
    case PARQUET_DATE: return GA4_TYPE_DATE;
    case PARQUET_MICROS: return GA4_TYPE_TIMESTAMP;
    default: return GA4_TYPE_INT64;
    }
}

static ga4_status read_parquet_header(TableReader *reader, Error *error) {
    TRY(flat_reader_open(reader->table->memory, reader->descriptor, &reader->parquet, error));
    for (int i = 0; i < flat_reader_columns(reader->parquet); i++) {
        const ParquetNode *node = flat_reader_column(reader->parquet, i);
        if (!reader_add_column(reader, node->name)) return fail_memory(error);
        reader->has_same_columns &= type_of(node->kind) == ga4_column_type(reader->table, i);
        if (reader->is_wanted && reader->columns.items[i].number < 0) flat_reader_skip_column(reader->parquet, i);
    }
    return GA4_OK;
}

static Text spell(const FlatCell *cell, ga4_type type, char room[NUMBER_TEXT_MAX]) {
    switch (type) {
    case GA4_TYPE_TEXT: return text_or(cell->text, TEXT(""));
    case GA4_TYPE_DOUBLE: return text_between(room, format_double(room, cell->real));
    case GA4_TYPE_BOOL: return cell->integer ? TEXT("true") : TEXT("false");
    case GA4_TYPE_DATE:
        return text_between(room, format_date(room, (int32_t)GREATER(LESSER(cell->integer, LAST_DATE), FIRST_DATE)));
    default: return text_between(room, format_int(room, cell->integer));
    }
}

static ga4_status read_parquet_row(TableReader *reader, Batch *batch, bool *has_ended, Error *error) {
    const FlatCell *cells;
    TRY(flat_reader_next(reader->parquet, &cells, error));
    *has_ended = cells == NULL;
    if (!cells) return GA4_OK;
    Row row = batch_add_row(batch);
    for (size_t i = 0; i < reader->columns.count; i++) {
        if (cells[i].is_null) continue;
        int number = reader->columns.items[i].number;
        ga4_type type = type_of(flat_reader_column(reader->parquet, (int)i)->kind);
        char room[NUMBER_TEXT_MAX];
        if (type != GA4_TYPE_TEXT && number >= 0 && type == reader->table->columns[number].type) {
            set_bits(row, number, type, cells[i].integer);
        } else {
            reader_set_cell(reader, row, i, spell(&cells[i], type, room));
        }
    }
    return GA4_OK;
}

ga4_status table_reader_open(TableReader *reader, Error *error) {
    reader->names.memory = reader->cell_texts.memory = reader->bytes.memory = reader->table->memory;
    reader->has_same_columns = true;
    TRY(reader->format == FORMAT_PARQUET ? read_parquet_header(reader, error) : read_line_header(reader, error));
    reader->has_same_columns &= (int)reader->columns.count == reader->table->column_count;
    return GA4_OK;
}

static ga4_status fill(TableReader *reader, Batch *batch, Error *error) {
    const size_t most_bytes = MIB;
    for (bool has_ended = false; !has_ended && batch->rows < BATCH_ROWS;) {
        TRY(reader->parquet ? read_parquet_row(reader, batch, &has_ended, error)
                            : read_line(reader, batch, &has_ended, error));
        for (int i = 0; batch->rows % 16 == 0 && i < batch->table->column_count; i++)
            has_ended |= batch->columns[i].text.size > most_bytes;
    }
    return batch_seal(batch) ? GA4_OK : fail_memory(error);
}

ga4_status table_reader_next(TableReader *reader, Batch **batch, Error *error) {
    *batch = batch_new(reader->table);
    ga4_status status = *batch ? fill(reader, *batch, error) : fail_memory(error);
    if (status == GA4_OK && (*batch)->rows) return GA4_OK;
    batch_free(*batch);
    *batch = NULL;
    return status;
}

void table_reader_close(TableReader *reader) {
    if (reader->parquet) flat_reader_free(reader->parquet);
    ARRAY_FREE(reader->table->memory, reader->columns);
    arena_free(&reader->names);
    arena_free(&reader->cell_texts);
    buffer_free(&reader->bytes);
}
