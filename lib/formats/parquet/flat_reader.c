#include "formats/parquet/flat_reader.h"

#include "formats/parquet/reader.h"
#include "formats/parquet/refusals.h"

#define BATCH_SIZE (256 * KIB)

/* Column n is node n + 1. */
struct FlatReader {
    ParquetReader file;
    ParquetGroup *group;
    int64_t rows_left; /* in the group, after the batch */
    ParquetBatch batch;
    size_t position;
    FlatCell *row;
};

static ga4_status choose_all(FlatReader *reader, Error *error) {
    const ParquetSchema *schema = &reader->file.footer.schema;
    if (!schema->columns) return fail_damaged_parquet(error, "it has no columns");
    for (int node = 1; node < (int)schema->nodes.count; node++) {
        if (schema->nodes.items[node].kind >= PARQUET_TEXT) continue;
        fail(error, GA4_BAD_INPUT,
             "it must hold text, numbers, truth values, dates or timestamps; cast it or leave it out");
        return parquet_blame(schema, node, error);
    }
    parquet_choose(&reader->file, 0);
    reader->row = memory_alloc(reader->file.memory, (size_t)schema->columns * sizeof *reader->row);
    if (!reader->row) return fail_memory(error);
    for (int column = 0; column < schema->columns; column++) reader->row[column] = (FlatCell){.is_null = true};
    return GA4_OK;
}

ga4_status flat_reader_open(const Memory *memory, int descriptor, FlatReader **opened, Error *error) {
    *opened = NULL;
    FlatReader *reader = memory_zeroed(memory, 1, sizeof *reader);
    if (!reader) return fail_memory(error);
    reader->batch.memory = memory;
    ga4_status status = parquet_reader_open(&reader->file, memory, descriptor, error);
    if (status == GA4_OK) status = choose_all(reader, error);
    if (status == GA4_OK) {
        *opened = reader;
    } else {
        flat_reader_free(reader);
    }
    return status;
}

void flat_reader_free(FlatReader *reader) {
    if (!reader) return;
    const Memory *memory = reader->file.memory;
    parquet_batch_free(&reader->batch);
    parquet_group_free(reader->group);
    parquet_reader_free(&reader->file);
    memory_free(memory, reader->row);
    memory_free(memory, reader);
}

int64_t flat_reader_rows(const FlatReader *reader) {
    return reader->file.footer.rows;
}

int flat_reader_columns(const FlatReader *reader) {
    return reader->file.footer.schema.columns;
}

const ParquetNode *flat_reader_column(const FlatReader *reader, int column) {
    return &reader->file.footer.schema.nodes.items[column + 1];
}

int flat_reader_find(const FlatReader *reader, Text name) {
    for (int column = 0; column < flat_reader_columns(reader); column++) {
        if (text_equals(flat_reader_column(reader, column)->name, name)) return column;
    }
    return -1;
}

void flat_reader_skip_column(FlatReader *reader, int column) {
    reader->file.is_chosen[column + 1] = false;
}

/* Leaves no group after the last. */
static ga4_status read_batch(FlatReader *reader, Error *error) {
    if (!reader->rows_left) {
        parquet_group_free(reader->group);
        TRY(parquet_open_group(&reader->file, BATCH_SIZE, &reader->group, error));
        if (!reader->group) return GA4_OK;
        reader->rows_left = reader->group->rows;
    }
    ParquetGroup *group = reader->group;
    size_t rows = LESSER(group->batch_rows, (size_t)reader->rows_left);
    if (!parquet_batch_start(&reader->batch, &reader->file.footer.schema, rows)) return fail_memory(error);
    for (size_t i = 0; i < group->column_count; i++)
        TRY(parquet_column_read(&group->columns[i], &reader->batch, error));
    reader->rows_left -= (int64_t)rows;
    reader->position = 0;
    return GA4_OK;
}

ga4_status flat_reader_next(FlatReader *reader, const FlatCell **row, Error *error) {
    *row = NULL;
    if (reader->position == reader->batch.rows) TRY(read_batch(reader, error));
    if (!reader->group) return GA4_OK;
    size_t position = reader->position++;
    for (size_t i = 0; i < reader->group->column_count; i++) {
        const ParquetColumn *column = &reader->group->columns[i];
        const ParquetCells *cells = &reader->batch.cells.items[column->leaf];
        FlatCell *cell = &reader->row[column->leaf - 1];
        *cell = (FlatCell){.is_null = parquet_is_null(cells, position)};
        if (cell->is_null) continue;
        if (column->pages.leaf->kind == PARQUET_TEXT) {
            cell->text = parquet_text(cells, position);
        } else {
            cell->integer = parquet_number(cells, position);
        }
    }
    *row = reader->row;
    return GA4_OK;
}
