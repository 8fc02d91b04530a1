#include "formats/parquet/column_reader.h"

#include "formats/parquet/levels.h"
#include "formats/parquet/refusals.h"

/* What an entry takes in a batch at most, but for text. */
enum { ENTRY_SIZE = 9 };

static ga4_status uneven(Error *error) {
    return fail_damaged_parquet(error, "the column does not have the rows that the footer and the others have");
}

static ga4_status bad_levels(Error *error) {
    return fail_damaged_parquet(error, "a page's levels are malformed or too few");
}

static unsigned width_of(int highest) {
    return highest ? 32 - (unsigned)__builtin_clz((unsigned)highest) : 0;
}

/* Leaves no entries in the page only at the end of the chunk. */
static ga4_status turn_page(ParquetColumn *column, Error *error) {
    Pages *pages = &column->pages;
    while (!column->page_entries_left && pages->unread.entries) {
        Page page;
        TRY(pages_next(pages, &page, error));
        TRY(column_values_take_page(&column->values, pages, &page, error));
        if (page.is_dictionary) continue;
        if (page.entries > pages->unread.entries) return uneven(error);
        /* Most columns of an export are empty. Statistics alone are not believed, as some writers have miscounted. */
        column->is_blank = !column->leads && pages->unread.nulls == pages->unread.entries && page.values.length <= 1 &&
                           (!page.values.length || pages->leaf->physical != PHYSICAL_BOOLEAN);
        pages->unread.nulls = -1;
        pages->unread.entries -= page.entries;
        column->page_entries_left = (size_t)page.entries;
        column->repetitions = runs_of(page.repetitions, width_of(pages->leaf->repetition));
        column->definitions = runs_of(page.definitions, width_of(pages->leaf->definition));
    }
    return GA4_OK;
}

void parquet_column_open(ParquetColumn *column) {
    ParquetColumn unopened = *column;
    Error error;
    if (turn_page(column, &error) == GA4_OK) return;
    parquet_column_free(column);
    *column = unopened;
}

static const ParquetNode *list_around(const ParquetColumn *column, int node) {
    const ParquetNode *nodes = column->schema->nodes.items;
    return nodes[node].list == NO_NODE ? NULL : &nodes[nodes[node].list];
}

/* Also pads them to whole blocks. */
static bool read_levels(Runs *runs, int highest, uint8_t *levels, size_t count) {
    if (!runs_read_levels(runs, levels, count)) return false;
    memset(levels + count, 0, RUNS_SLACK);
    uint64_t too_high = 0;
    for (size_t at = 0; (highest & (highest + 1)) && at < count; at += 8)
        too_high |= load64(levels + at) + (uint64_t)(127 - highest) * 0x0101010101010101;
    return !(too_high & 0x8080808080808080);
}

static bool add_lists(const ParquetColumn *column, ParquetBatch *batch, Levels levels) {
    const ParquetNode *nodes = column->schema->nodes.items;
    for (int i = 0, list = nodes[column->leaf].list; i < column->lists_led; i++, list = nodes[list].list) {
        if (!cells_add_lists(&batch->cells.items[list], &nodes[list], list_around(column, list), levels)) return false;
        const ParquetNode *element = &nodes[list + 1];
        if (element->kind == PARQUET_RECORD && element->definition > nodes[list].definition &&
            !cells_add_validity(&batch->cells.items[list + 1], element, &nodes[list], levels))
            return false;
    }
    return true;
}

/* Takes up to PARQUET_STEP entries of the page. */
static ga4_status take_entries(ParquetColumn *column, ParquetBatch *batch, Levels levels, Error *error) {
    const ParquetNode *leaf = column->pages.leaf, *around = list_around(column, column->leaf);
    ParquetCells *cells = &batch->cells.items[column->leaf];
    size_t first = cells->count, nulls_before = cells->nulls;
    TRY(parquet_batch_spend(batch, levels.count * ENTRY_SIZE * (size_t)(1 + column->lists_led), error));
    column->page_entries_left -= levels.count;
    int level = !leaf->definition ? 0 : column->leads ? -1 : runs_take_constant(&column->definitions, levels.count);
    if (level > leaf->definition) return bad_levels(error);
    bool is_added;
    if (level >= 0) {
        bool are_cells = !around || level >= around->definition;
        is_added = cells_add_alike(cells, are_cells ? levels.count : 0, level < leaf->definition);
    } else {
        uint8_t definitions[PARQUET_STEP + RUNS_SLACK];
        if (!read_levels(&column->definitions, leaf->definition, definitions, levels.count)) return bad_levels(error);
        levels.definitions = definitions;
        is_added = cells_add_validity(cells, leaf, around, (Levels){definitions, NULL, levels.count}) &&
                   add_lists(column, batch, levels);
    }
    if (!is_added) return fail_memory(error);
    size_t values = cells->count - first - (cells->nulls - nulls_before);
    return values ? column_values_read(&column->values, batch, cells, first, values, error) : GA4_OK;
}

static ga4_status read_entries(ParquetColumn *column, ParquetBatch *batch, size_t count, Error *error) {
    for (size_t step; count; count -= step) {
        TRY(turn_page(column, error));
        step = LESSER(LESSER(count, column->page_entries_left), PARQUET_STEP);
        if (!step) return uneven(error);
        TRY(take_entries(column, batch, (Levels){.count = step}, error));
    }
    return GA4_OK;
}

static ga4_status look_ahead(ParquetColumn *column, Error *error) {
    Buffer *ahead = &column->ahead;
    if (column->ahead_used < ahead->size) return GA4_OK;
    TRY(turn_page(column, error));
    size_t count = LESSER(column->page_entries_left, PARQUET_STEP);
    column->ahead_used = ahead->size = 0;
    uint8_t *levels = (uint8_t *)buffer_room(ahead, count + RUNS_SLACK);
    if (!levels) return fail_memory(error);
    ahead->size = count;
    return read_levels(&column->repetitions, column->pages.leaf->repetition, levels, count) ? GA4_OK
                                                                                            : bad_levels(error);
}

/* A row ends where the next starts, which may be pages later. */
static ga4_status read_rows(ParquetColumn *column, ParquetBatch *batch, size_t *entries, Error *error) {
    size_t rows = batch->rows;
    for (*entries = 0;;) {
        TRY(look_ahead(column, error));
        Levels levels = {.repetitions = (const uint8_t *)column->ahead.data + column->ahead_used};
        levels.count = levels_within_rows(levels.repetitions, column->ahead.size - column->ahead_used, &rows);
        if (!levels.count) return rows ? uneven(error) : GA4_OK;
        if (!*entries && levels.repetitions[0]) return bad_levels(error);
        *entries += levels.count;
        column->ahead_used += levels.count;
        TRY(take_entries(column, batch, levels, error));
    }
}

static ga4_status read_batch(ParquetColumn *column, ParquetBatch *batch, Error *error) {
    const ParquetNode *nodes = column->schema->nodes.items;
    ParquetCells *cells = batch->cells.items;
    int list = nodes[column->leaf].list;
    if (!column->is_blank) TRY(turn_page(column, error));
    if (column->is_blank) {
        parquet_column_free(column);
        return GA4_OK;
    }
    TRY(column->leads ? read_rows(column, batch, &cells[list].entries, error)
                      : read_entries(column, batch, list == NO_NODE ? batch->rows : cells[list].entries, error));
    for (int node = column->leaf; node != NO_NODE; node = nodes[node].list) {
        if (cells[node].count != parquet_cell_count(batch, &nodes[node])) return uneven(error);
    }
    if (!parquet_texts_mend(&cells[column->leaf].texts)) return fail_memory(error);
    column->rows_left -= (int64_t)batch->rows;
    if (column->rows_left) return GA4_OK;
    parquet_column_free(column);
    return column->page_entries_left || column->pages.unread.entries ? uneven(error) : GA4_OK;
}

ga4_status parquet_column_read(ParquetColumn *column, ParquetBatch *batch, Error *error) {
    return read_batch(column, batch, error) == GA4_OK ? GA4_OK : parquet_blame(column->schema, column->leaf, error);
}

void parquet_column_free(ParquetColumn *column) {
    pages_free(&column->pages);
    buffer_free(&column->ahead);
    column_values_free(&column->values);
}
