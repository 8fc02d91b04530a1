#include "formats/parquet/footer_reader.h"

#include "base/file.h"
#include "formats/parquet/refusals.h"

#include <sys/stat.h>

/* A file ends with the footer's size and the magic number. */
enum { MAGIC_SIZE = 4, TAIL_SIZE = 8 };

ga4_status parquet_load(int descriptor, int64_t offset, size_t size, Buffer *to, Error *error) {
    char *room = buffer_room(to, size);
    if (!room) return fail_memory(error);
    int64_t count = file_read_at(descriptor, room, size, (uint64_t)offset);
    if (count < 0) return fail_errno(error, "cannot read the Parquet file");
    if ((size_t)count < size) return fail(error, GA4_IO_ERROR, "the Parquet file shrank while it was read");
    to->size += size;
    return GA4_OK;
}

static ga4_status load_footer(int descriptor, ParquetFooter *footer, Error *error) {
    struct stat about;
    Buffer *bytes = &footer->bytes;
    if (fstat(descriptor, &about) != 0) return fail_errno(error, "cannot read the Parquet file");
    if (about.st_size < MAGIC_SIZE + TAIL_SIZE) return fail(error, GA4_BAD_INPUT, "the Parquet file is cut short");
    TRY(parquet_load(descriptor, about.st_size - TAIL_SIZE, TAIL_SIZE, bytes, error));
    if (text_ends_with(buffer_text(bytes), PARQUET_ENCRYPTED_MAGIC))
        return fail(error, GA4_BAD_INPUT, "the Parquet file is encrypted; write it without encryption");
    if (!text_ends_with(buffer_text(bytes), PARQUET_MAGIC))
        return fail(error, GA4_BAD_INPUT, "the Parquet file is cut short: it has no footer; copy or export it again");
    size_t size = load32(bytes->data);
    footer->start = about.st_size - TAIL_SIZE - (int64_t)size;
    if (footer->start < MAGIC_SIZE) return fail_damaged_parquet(error, "its footer is larger than the file");
    if (size > PARQUET_FOOTER_MAX) {
        return fail(error, GA4_BAD_INPUT,
                    "the Parquet footer is larger than the limit of %zu MiB; write fewer row groups to a file",
                    PARQUET_FOOTER_MAX / MIB);
    }
    bytes->size = 0;
    return parquet_load(descriptor, footer->start, size, bytes, error);
}

static int64_t read_null_count(ThriftFields statistics) {
    int64_t nulls = 0;
    while (thrift_next(&statistics)) {
        if (statistics.field == STATISTICS_NULL_COUNT) {
            nulls = thrift_read_int(&statistics);
        } else {
            thrift_skip(&statistics);
        }
    }
    return nulls;
}

static void read_meta_data(ThriftFields meta, ChunkPlace *place) {
    int64_t dictionary = 0;
    while (thrift_next(&meta)) {
        switch (meta.field) {
        case META_TYPE: place->physical = thrift_read_int(&meta); break;
        case META_CODEC: place->codec = thrift_read_int(&meta); break;
        case META_NUM_VALUES: place->entries = thrift_read_int(&meta); break;
        case META_UNCOMPRESSED_SIZE: place->decompressed_size = thrift_read_int(&meta); break;
        case META_STATISTICS: place->nulls = read_null_count(thrift_read_struct(&meta)); break;
        case META_SIZE: place->size = thrift_read_int(&meta); break;
        case META_DATA_PAGE_OFFSET: place->offset = thrift_read_int(&meta); break;
        case META_DICTIONARY_PAGE_OFFSET: dictionary = thrift_read_int(&meta); break;
        default: thrift_skip(&meta);
        }
    }
    /* Some writers put 0 for no dictionary, or for no data page. */
    if (dictionary > 0 && (dictionary < place->offset || !place->offset)) place->offset = dictionary;
}

static ChunkPlace read_chunk(Reader *in) {
    ChunkPlace place = {.physical = -1};
    for (ThriftFields chunk = thrift_fields(in); thrift_next(&chunk);) {
        place.is_encrypted |= chunk.field == COLUMN_CRYPTO_METADATA;
        switch (chunk.field) {
        case COLUMN_FILE_PATH: place.is_elsewhere = thrift_read_binary(&chunk).length > 0; break;
        case COLUMN_META_DATA: read_meta_data(thrift_read_struct(&chunk), &place); break;
        default: thrift_skip(&chunk);
        }
    }
    return place;
}

/* Gives its rows. Without `places`, the columns are passed over. */
static int64_t read_group(Reader *in, ChunkPlace *places, size_t columns) {
    int64_t rows = -1;
    bool has_columns = !places;
    for (ThriftFields group = thrift_fields(in); thrift_next(&group);) {
        if (group.field == GROUP_NUM_ROWS) {
            rows = thrift_read_int(&group);
        } else if (group.field == GROUP_COLUMNS && places) {
            has_columns = true;
            if (thrift_read_list(&group) != columns) in->failed = true;
            for (size_t i = 0; i < columns && !in->failed; i++) places[i] = read_chunk(in);
        } else {
            thrift_skip(&group);
        }
    }
    in->failed |= rows < 0 || !has_columns;
    return rows;
}

static ga4_status malformed(Error *error) {
    return fail_damaged_parquet(error, "its footer is malformed");
}

ga4_status parquet_footer_read(const Memory *memory, int descriptor, ParquetFooter *footer, Error *error) {
    *footer = (ParquetFooter){.bytes.memory = memory, .rows = -1};
    TRY(load_footer(descriptor, footer, error));
    Reader in = reader_of(buffer_text(&footer->bytes));
    int64_t rows = 0;
    for (ThriftFields file = thrift_fields(&in); thrift_next(&file);) {
        if (file.field == FILE_SCHEMA && !footer->schema.nodes.count) {
            TRY(parquet_schema_read(memory, &file, &footer->schema, error));
        } else if (file.field == FILE_NUM_ROWS) {
            footer->rows = thrift_read_int(&file);
        } else if (file.field == FILE_ROW_GROUPS) {
            footer->groups_left = thrift_read_list(&file);
            footer->groups = in;
            rows = 0;
            for (size_t i = 0; i < footer->groups_left && !in.failed; i++) {
                bool overflows = __builtin_add_overflow(rows, read_group(&in, NULL, 0), &rows);
                in.failed |= overflows;
            }
        } else {
            thrift_skip(&file);
        }
    }
    if (in.failed || !footer->schema.nodes.count) return malformed(error);
    return rows == footer->rows ? GA4_OK : fail_damaged_parquet(error, "its row groups do not add up to its rows");
}

void parquet_footer_free(ParquetFooter *footer) {
    parquet_schema_free(&footer->schema);
    buffer_free(&footer->bytes);
}

ga4_status parquet_next_group(ParquetFooter *footer, ChunkPlace *places, int64_t *rows, Error *error) {
    footer->groups_left--;
    *rows = read_group(&footer->groups, places, (size_t)footer->schema.columns);
    return footer->groups.failed ? malformed(error) : GA4_OK;
}
