#include "output/parquet/parquet_footer.h"

#include "formats/parquet/thrift.h"

typedef struct {
    int physical, logical;
    int converted; /* the logical type, for older readers */
} ParquetType;

static const ParquetType TYPES[] = {
    [GA4_TYPE_TEXT] = {PHYSICAL_BYTE_ARRAY, LOGICAL_STRING, CONVERTED_UTF8},
    [GA4_TYPE_INT64] = {.physical = PHYSICAL_INT64},
    [GA4_TYPE_DOUBLE] = {.physical = PHYSICAL_DOUBLE},
    [GA4_TYPE_BOOL] = {.physical = PHYSICAL_BOOLEAN},
    [GA4_TYPE_DATE] = {PHYSICAL_INT32, LOGICAL_DATE, CONVERTED_DATE},
    [GA4_TYPE_TIMESTAMP] = {PHYSICAL_INT64, LOGICAL_TIMESTAMP, CONVERTED_TIMESTAMP_MICROS},
};

static void add_logical_type(Thrift choice, int logical) {
    if (logical != LOGICAL_TIMESTAMP) {
        thrift_choose(choice, logical);
        return;
    }
    Thrift timestamp = thrift_struct(&choice, logical);
    thrift_bool(&timestamp, TIMESTAMP_IS_ADJUSTED_TO_UTC, true);
    thrift_choose(thrift_struct(&timestamp, TIMESTAMP_UNIT), UNIT_MICROS);
    thrift_end(&timestamp);
    thrift_end(&choice);
}

static void add_schema_element(Buffer *out, const ColumnSpec *column) {
    const ParquetType *type = &TYPES[column->type];
    Thrift element = thrift_begin(out);
    thrift_i32(&element, SCHEMA_TYPE, type->physical);
    thrift_i32(&element, SCHEMA_REPETITION, REPETITION_OPTIONAL);
    thrift_binary(&element, SCHEMA_NAME, text_of(column->name));
    if (type->logical != LOGICAL_NONE) {
        thrift_i32(&element, SCHEMA_CONVERTED_TYPE, type->converted);
        add_logical_type(thrift_struct(&element, SCHEMA_LOGICAL_TYPE), type->logical);
    }
    thrift_end(&element);
}

void footer_begin(Buffer *out, const Table *table, int64_t rows, int64_t row_groups) {
    Thrift file = thrift_begin(out);
    thrift_i32(&file, FILE_VERSION, 1);
    thrift_list(&file, FILE_SCHEMA, THRIFT_STRUCT, table->column_count + 1);
    Thrift root = thrift_begin(out);
    thrift_binary(&root, SCHEMA_NAME, text_of(table->name));
    thrift_i32(&root, SCHEMA_NUM_CHILDREN, table->column_count);
    thrift_end(&root);
    for (int i = 0; i < table->column_count; i++) add_schema_element(out, &table->columns[i]);
    thrift_i64(&file, FILE_NUM_ROWS, rows);
    thrift_list(&file, FILE_ROW_GROUPS, THRIFT_STRUCT, row_groups);
}

static void add_chunk(Buffer *out, const ColumnSpec *column, int64_t rows, int64_t offset, ChunkLayout layout,
                      Text statistics) {
    Thrift chunk = thrift_begin(out);
    thrift_i64(&chunk, COLUMN_FILE_OFFSET, 0); /* required, but deprecated */
    Thrift meta = thrift_struct(&chunk, COLUMN_META_DATA);
    thrift_i32(&meta, META_TYPE, TYPES[column->type].physical);
    thrift_list(&meta, META_ENCODINGS, THRIFT_I32, layout.dictionary_size ? 3 : 2);
    buffer_add_signed(out, ENCODING_PLAIN);
    buffer_add_signed(out, ENCODING_RLE);
    if (layout.dictionary_size) buffer_add_signed(out, ENCODING_RLE_DICTIONARY);
    thrift_list(&meta, META_PATH, THRIFT_BINARY, 1);
    thrift_binary_element(out, text_of(column->name));
    thrift_i32(&meta, META_CODEC, PAGES_SNAPPY);
    thrift_i64(&meta, META_NUM_VALUES, rows);
    thrift_i64(&meta, META_UNCOMPRESSED_SIZE, layout.uncompressed_size);
    thrift_i64(&meta, META_SIZE, layout.size);
    thrift_i64(&meta, META_DATA_PAGE_OFFSET, offset + layout.dictionary_size);
    if (layout.dictionary_size) thrift_i64(&meta, META_DICTIONARY_PAGE_OFFSET, offset);
    thrift_field(&meta, META_STATISTICS, THRIFT_STRUCT);
    buffer_add_text(out, statistics);
    thrift_end(&meta);
    thrift_end(&chunk);
}

void footer_add_row_group(Buffer *out, const Table *table, const Piece *piece, uint64_t offset) {
    Reader layouts = reader_of(buffer_text(&piece->layout));
    int64_t size = 0, uncompressed_size = 0;
    Thrift group = thrift_begin(out);
    thrift_list(&group, GROUP_COLUMNS, THRIFT_STRUCT, table->column_count);
    for (int i = 0; i < table->column_count; i++) {
        ChunkLayout layout;
        layout.size = (int64_t)read_fixed64(&layouts);
        layout.uncompressed_size = (int64_t)read_fixed64(&layouts);
        layout.dictionary_size = (int64_t)read_fixed64(&layouts);
        add_chunk(out, &table->columns[i], piece->rows, (int64_t)offset + size, layout, read_counted(&layouts));
        size += layout.size;
        uncompressed_size += layout.uncompressed_size;
    }
    thrift_i64(&group, GROUP_TOTAL_BYTE_SIZE, uncompressed_size);
    thrift_i64(&group, GROUP_NUM_ROWS, piece->rows);
    thrift_i64(&group, GROUP_FILE_OFFSET, (int64_t)offset);
    thrift_i64(&group, GROUP_TOTAL_COMPRESSED_SIZE, size);
    thrift_end(&group);
}

void footer_end(Buffer *out, const Table *table, uint64_t size_so_far) {
    size_t start = out->size;
    Thrift file = {out, FILE_ROW_GROUPS};
    thrift_binary(&file, FILE_CREATED_BY, TEXT("libga4 version " GA4_VERSION " (build unknown)"));
    thrift_list(&file, FILE_COLUMN_ORDERS, THRIFT_STRUCT, table->column_count);
    for (int i = 0; i < table->column_count; i++) thrift_choose(thrift_begin(out), ORDER_TYPE_DEFINED);
    thrift_end(&file);
    uint32_t size = (uint32_t)(size_so_far + out->size - start);
    buffer_add(out, &size, sizeof size);
    buffer_add_text(out, PARQUET_MAGIC);
}
