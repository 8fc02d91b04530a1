#include "formats/parquet/reader.h"

#include "formats/parquet/refusals.h"

ga4_status parquet_reader_open(ParquetReader *reader, const Memory *memory, int descriptor, Error *error) {
    *reader = (ParquetReader){.memory = memory, .descriptor = descriptor};
    TRY(parquet_footer_read(memory, descriptor, &reader->footer, error));
    const ParquetSchema *schema = &reader->footer.schema;
    reader->is_chosen = memory_zeroed(memory, schema->nodes.count, sizeof *reader->is_chosen);
    reader->places = memory_zeroed(memory, (size_t)schema->columns + 1, sizeof *reader->places);
    return reader->is_chosen && reader->places ? GA4_OK : fail_memory(error);
}

void parquet_reader_free(ParquetReader *reader) {
    parquet_footer_free(&reader->footer);
    memory_free(reader->memory, reader->is_chosen);
    memory_free(reader->memory, reader->places);
}

void parquet_choose(ParquetReader *reader, int node) {
    const ParquetNode *nodes = reader->footer.schema.nodes.items;
    for (int at = node; at < nodes[node].end; at = nodes[at].kind == PARQUET_UNREADABLE ? nodes[at].end : at + 1)
        reader->is_chosen[at] = nodes[at].kind >= PARQUET_TEXT;
}

/* Leaves come in the schema's order, so a list is led already if the leaf before is in it. */
static void find_lead(ParquetGroup *group, ParquetColumn *column) {
    const ParquetNode *nodes = column->schema->nodes.items;
    int innermost = nodes[column->leaf].list, leaf_before = column > group->columns ? column[-1].leaf : 0;
    for (int list = innermost; list > leaf_before; list = nodes[list].list) column->lists_led++;
    column->leads = innermost != NO_NODE && (column->lists_led || nodes[leaf_before].list != innermost);
}

static ga4_status add_column(ParquetReader *reader, ParquetGroup *group, int node, Error *error) {
    const ParquetSchema *schema = &reader->footer.schema;
    const ParquetNode *leaf = &schema->nodes.items[node];
    const ChunkPlace *place = &reader->places[leaf->column];
    if (pages_check_place(leaf, place, reader->footer.start, error) != GA4_OK)
        return parquet_blame(schema, node, error);
    Buffer empty = {.memory = reader->memory};
    ParquetColumn *column = &group->columns[group->column_count++];
    *column =
        (ParquetColumn){.schema = schema,
                        .leaf = node,
                        .pages = {leaf, reader->descriptor, *place, empty, .decompressed = empty, .held = &group->held},
                        .rows_left = group->rows,
                        .ahead = empty,
                        .values = column_values_of(reader->memory, leaf)};
    find_lead(group, column);
    group->end = GREATER(group->end, place->offset + place->size);
    return GA4_OK;
}

static size_t rows_of_a_batch(const ParquetGroup *group, size_t batch_size) {
    double size = 1;
    for (size_t i = 0; i < group->column_count; i++) {
        const ChunkPlace *place = &group->columns[i].pages.unread;
        size += (double)place->entries * sizeof(uint32_t) + (double)GREATER(place->decompressed_size, 0);
    }
    double rows = (double)batch_size * (double)group->rows / size;
    return (size_t)GREATER(LESSER(rows, PARQUET_BATCH_ROWS_MAX), 1);
}

ga4_status parquet_open_group(ParquetReader *reader, size_t batch_size, ParquetGroup **opened, Error *error) {
    *opened = NULL;
    int64_t rows = 0;
    while (!rows && reader->footer.groups_left) TRY(parquet_next_group(&reader->footer, reader->places, &rows, error));
    if (!rows) return GA4_OK;
    size_t nodes = reader->footer.schema.nodes.count, columns = 0;
    for (size_t node = 0; node < nodes; node++) columns += reader->is_chosen[node];
    ParquetGroup *group = memory_alloc(reader->memory, sizeof *group + columns * sizeof(ParquetColumn));
    if (!group) return fail_memory(error);
    *group = (ParquetGroup){.memory = reader->memory, .rows = rows};
    for (size_t node = 0; node < nodes; node++) {
        if (!reader->is_chosen[node] || add_column(reader, group, (int)node, error) == GA4_OK) continue;
        parquet_group_free(group);
        return error->status;
    }
    group->batch_rows = rows_of_a_batch(group, batch_size);
    *opened = group;
    return GA4_OK;
}

void parquet_group_free(ParquetGroup *group) {
    if (!group) return;
    for (size_t i = 0; i < group->column_count; i++) parquet_column_free(&group->columns[i]);
    memory_free(group->memory, group);
}
