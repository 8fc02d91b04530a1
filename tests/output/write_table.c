/* Writes the table that tests/python/test_parquet.py describes, to standard output.
 *
 * usage: write_table FORMAT DESCRIPTION
 *
 * A description is made of varints and counted texts: the number of columns; each one's name, with its NUL, and type;
 * then pieces. A piece is a number of batches, a batch a number of rows, and a row a text per cell, which for a
 * number holds its 8 bytes. */
#include "base/file.h"
#include "output/writer.h"

#include <stdio.h>

enum { MOST_COLUMNS = 256, MOST_BATCHES = 4096 };

static void set_cell(Row row, int column, Text cell) {
    ga4_type type = row.batch->table->columns[column].type;
    if (type == GA4_TYPE_TEXT || !cell.data) {
        set_text(row, column, cell);
    } else if (type == GA4_TYPE_BOOL) {
        set_bool(row, column, load64(cell.data));
    } else if (type == GA4_TYPE_DATE) {
        set_date(row, column, (int32_t)load32(cell.data));
    } else {
        set_int(row, column, (int64_t)load64(cell.data));
    }
}

static bool read_batch(Reader *reader, Batch *batch) {
    for (uint64_t rows = read_varint(reader); rows; rows--) {
        Row row = batch_add_row(batch);
        for (int column = 0; column < batch->table->column_count; column++) set_cell(row, column, read_counted(reader));
    }
    return batch_seal(batch) && !reader->failed;
}

static bool read_piece(Reader *reader, const Table *table, Encoder *encoder, Format format, Piece *piece) {
    Batch *batches[MOST_BATCHES];
    size_t wanted = read_varint(reader), count = 0;
    bool good = wanted <= MOST_BATCHES;
    for (; good && count < wanted; count++) {
        batches[count] = batch_new(table);
        good = batches[count] && read_batch(reader, batches[count]);
    }
    good = good && encode_piece(encoder, format, (const Batch *const *)batches, count, piece);
    while (count) batch_free(batches[--count]);
    return good;
}

static int print(void *context, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, context) != size;
}

static bool write_table(Reader reader, Format format, const Memory *memory, Error *error) {
    ColumnSpec columns[MOST_COLUMNS];
    Table table = {.column_count = (uint8_t)read_varint(&reader), .name = "test", .columns = columns, .memory = memory};
    for (int i = 0; i < table.column_count; i++) {
        columns[i].name = read_counted(&reader).data;
        columns[i].type = (ga4_type)read_varint(&reader);
    }
    Encoder *encoder = encoder_new(memory);
    Writer *writer = writer_new(&table, format, NULL, print, stdout);
    Piece piece = {.bytes.memory = memory, .layout.memory = memory};
    bool good = encoder && writer;
    while (good && reader.at != reader.end) {
        good = read_piece(&reader, &table, encoder, format, &piece) && writer_add(writer, &piece, error) == GA4_OK;
    }
    good = good && writer_end(writer, error) == GA4_OK;
    buffer_free(&piece.bytes);
    buffer_free(&piece.layout);
    writer_free(writer);
    encoder_free(encoder);
    return good;
}

int main(int count, char **arguments) {
    Memory memory = {0};
    Buffer description = {.memory = &memory};
    Error error = {.message = "wrong arguments or description"};
    Format format = count == 3 ? format_by_name(text_of(arguments[1])) : NO_FORMAT;
    bool good = format != NO_FORMAT && file_load(arguments[2], 1024 * MIB, &description, &error) == GA4_OK &&
                write_table(reader_of(buffer_text(&description)), format, &memory, &error);
    if (!good) fprintf(stderr, "write_table: %s\n", error.message);
    buffer_free(&description);
    return !good;
}
