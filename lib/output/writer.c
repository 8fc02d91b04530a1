#include "output/writer.h"

#include "base/file.h"
#include "output/lines.h"
#include "output/parquet/parquet_chunk.h"
#include "output/parquet/parquet_footer.h"

#include <errno.h>
#include <unistd.h>

struct Encoder {
    const Memory *memory;
    ChunkEncoder chunks;
    LineEncoder lines;
};

Encoder *encoder_new(const Memory *memory) {
    Encoder *encoder = memory_alloc(memory, sizeof *encoder);
    if (encoder) *encoder = (Encoder){memory, chunk_encoder_of(memory), line_encoder_of(memory)};
    return encoder;
}

void encoder_free(Encoder *encoder) {
    if (!encoder) return;
    chunk_encoder_free(&encoder->chunks);
    line_encoder_free(&encoder->lines);
    memory_free(encoder->memory, encoder);
}

bool encode_piece(Encoder *encoder, Format format, const Batch *const *batches, size_t count, Piece *piece) {
    piece->bytes.size = piece->layout.size = 0;
    piece->rows = 0;
    for (size_t i = 0; i < count; i++) piece->rows += batches[i]->rows;
    if (piece->rows == 0) return true;
    bool whole = true;
    if (format == FORMAT_PARQUET) {
        for (int column = 0; whole && column < batches[0]->table->column_count; column++) {
            whole = encode_chunk(&encoder->chunks, batches, count, column, piece);
        }
    } else {
        for (size_t i = 0; whole && i < count; i++) {
            whole = encode_lines(&encoder->lines, format, batches[i], &piece->bytes);
        }
    }
    return whole;
}

enum { FOOTER_IN_MEMORY = MIB };

struct Writer {
    const Table *table;
    Format format;
    const char *temp_folder;
    ga4_write_fn write;
    void *context;
    uint64_t written;
    Buffer scratch;
    /* The footer's entries for the row groups so far: the older in a temporary file, the newer in memory. */
    int spill_file;
    uint64_t spilled;
    Buffer row_groups;
    int64_t row_group_count, rows;
};

Writer *writer_new(const Table *table, Format format, const char *temp_folder, ga4_write_fn write, void *context) {
    Writer *writer = memory_alloc(table->memory, sizeof *writer);
    if (!writer) return NULL;
    *writer =
        (Writer){.table = table, .format = format, .temp_folder = temp_folder, .write = write, .context = context};
    writer->scratch = writer->row_groups = (Buffer){.memory = table->memory};
    writer->spill_file = -1;
    return writer;
}

void writer_free(Writer *writer) {
    if (!writer) return;
    if (writer->spill_file >= 0) close(writer->spill_file);
    buffer_free(&writer->scratch);
    buffer_free(&writer->row_groups);
    memory_free(writer->table->memory, writer);
}

static ga4_status put(Writer *writer, const Buffer *bytes, Error *error) {
    if (bytes->failed) return fail_memory(error);
    if (bytes->size && writer->write(writer->context, bytes->data, bytes->size) != 0) {
        return fail(error, GA4_STOPPED, "the callback that writes the table %s failed", writer->table->name);
    }
    writer->written += bytes->size;
    return GA4_OK;
}

static ga4_status put_scratch(Writer *writer, Error *error) {
    ga4_status status = put(writer, &writer->scratch, error);
    writer->scratch.size = 0;
    return status;
}

static ga4_status begin_file(Writer *writer, Error *error) {
    if (writer->written) return GA4_OK;
    if (writer->format == FORMAT_PARQUET) {
        buffer_add_text(&writer->scratch, PARQUET_MAGIC);
    } else {
        encode_header(writer->format, writer->table, &writer->scratch);
    }
    return put_scratch(writer, error);
}

static ga4_status remember_row_group(Writer *writer, const Piece *piece, Error *error) {
    Buffer *entries = &writer->row_groups;
    footer_add_row_group(entries, writer->table, piece, writer->written);
    if (entries->failed) return fail_memory(error);
    writer->row_group_count++;
    writer->rows += piece->rows;
    if (entries->size <= FOOTER_IN_MEMORY) return GA4_OK;
    if (writer->spilled + entries->size > FOOTER_MAX) {
        return fail(error, GA4_IO_ERROR,
                    "the table %s has more row groups than one Parquet file can hold: split the input",
                    writer->table->name);
    }
    if (writer->spill_file < 0) TRY(file_open_temporary(writer->temp_folder, &writer->spill_file, error));
    if (!file_write(writer->spill_file, entries->data, entries->size)) {
        return fail_errno(error, "cannot write the footer of %s to a temporary file", writer->table->name);
    }
    writer->spilled += entries->size;
    entries->size = 0;
    return GA4_OK;
}

ga4_status writer_add(Writer *writer, const Piece *piece, Error *error) {
    if (piece->rows == 0) return GA4_OK;
    TRY(begin_file(writer, error));
    if (writer->format == FORMAT_PARQUET) TRY(remember_row_group(writer, piece, error));
    return put(writer, &piece->bytes, error);
}

static ga4_status put_spilled_row_groups(Writer *writer, Error *error) {
    for (uint64_t at = 0, size; at < writer->spilled; at += size) {
        size = LESSER(writer->spilled - at, 64 * KIB);
        char *to = buffer_room(&writer->scratch, size);
        if (!to) return fail_memory(error);
        errno = EIO;
        if (file_read_at(writer->spill_file, to, size, at) != (int64_t)size) {
            return fail_errno(error, "cannot read the footer of %s from its temporary file", writer->table->name);
        }
        writer->scratch.size = size;
        TRY(put_scratch(writer, error));
    }
    return GA4_OK;
}

ga4_status writer_end(Writer *writer, Error *error) {
    TRY(begin_file(writer, error));
    if (writer->format != FORMAT_PARQUET) return GA4_OK;
    uint64_t footer_start = writer->written;
    footer_begin(&writer->scratch, writer->table, writer->rows, writer->row_group_count);
    TRY(put_scratch(writer, error));
    TRY(put_spilled_row_groups(writer, error));
    TRY(put(writer, &writer->row_groups, error));
    footer_end(&writer->scratch, writer->table, writer->written - footer_start);
    return put_scratch(writer, error);
}
