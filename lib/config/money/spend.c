/* `spend`: its entries, and which of their downloads counts for a day. */
#include "config/downloads.h"
#include "config/money/spend_file.h"
#include "config/money/spend_rows.h"
#include "config/options.h"

#include <stdlib.h>

enum { MAX_SPEND_ENTRIES = 1000 };

typedef ARRAY(SpendRow) SpendRows;

static void read_entry_keys(SpendReader *reader) {
    static const char *const fixed_keys[SPEND_DATE] = {"brand", "source", "medium", "currency"};
    static const CellType types[SPEND_FIELD_COUNT] = {[SPEND_DATE] = CELL_DATE,
                                                      [SPEND_COST] = CELL_REAL,
                                                      [SPEND_CLICKS] = CELL_WHOLE,
                                                      [SPEND_IMPRESSIONS] = CELL_WHOLE,
                                                      [SPEND_LAST_DAY] = CELL_DATE};
    Loader *loader = reader->loader;
    for (int i = 0; i < SPEND_DATE; i++)
        reader->fixed[i] = read_name(loader, node_member(reader->entry, fixed_keys[i]));
    for (SpendField i = 0; i < SPEND_FIELD_COUNT; i++) {
        reader->fields[i] =
            (CsvField){spend_headers(i, loader->arena), types[i], i == SPEND_DATE || i == SPEND_COST, -1};
    }
    const Node *headers = node_member(reader->entry, "headers"), *totals = node_member(reader->entry, "totals");
    for (size_t i = 0; expect_object(loader, headers, SPEND_FIELD_KEYS) && i < headers->count; i++) {
        CsvField *field = &reader->fields[choice_position(SPEND_FIELD_KEYS, headers->items[i].key)];
        field->headers = read_name(loader, &headers->items[i]).data;
        field->is_required = true;
    }
    reader->names_totals = totals != NULL;
    reader->totals = read_name_set(loader, one_or_many(totals));
}

static int newest_download_first(const void *left, const void *right) {
    const ReadSpend *a = left, *b = right;
    int order = compare_spend_sources(&a->row, &b->row);
    if (!order) order = compare_downloads(b->download, a->download);
    return order ? order : COMPARE(a->line, b->line);
}

/* For each brand, date, source and medium, the rows of one download count. */
static void keep_newest(SpendReader *reader, SpendRows *kept) {
    Arena *arena = reader->loader->arena;
    ReadSpend *rows = reader->rows.items, *newest = rows;
    if (reader->rows.count) qsort(rows, reader->rows.count, sizeof *rows, newest_download_first);
    for (size_t i = 0; i < reader->rows.count; i++) {
        if (compare_spend_sources(&rows[i].row, &newest->row) != 0) newest = &rows[i];
        if (rows[i].download == newest->download) arena->failed |= !ARRAY_PUSH(arena->memory, *kept, rows[i].row);
    }
}

/* `entries` says which entry named each file so far. */
static void read_entry(Loader *loader, const Node *entry, TextMap *entries, SpendRows *kept) {
    if (!expect_object(loader, entry, "brand, source, medium, currency, headers, totals, " CSV_FILE_KEYS)) return;
    SpendReader reader = {.loader = loader, .entry = entry};
    read_entry_keys(&reader);
    Downloads downloads = find_downloads(loader, node_member(entry, "file"), csv_path(loader, entry));
    for (size_t i = 0; i < downloads.count && loader_ok(loader); i++) {
        Download *download = &downloads.items[i];
        const Node *earlier = text_map_get(entries, download->identity);
        if (earlier && earlier != entry) {
            refuse(loader, entry, "names %s, the file of %s, whose cost would count twice", download->path,
                   node_path(earlier).text);
        }
        loader->arena->failed |= !text_map_put(loader->arena->memory, entries, download->identity, entry);
        size_t first = reader.rows.count;
        read_spend_file(&reader, download->path);
        for (size_t row = first; row < reader.rows.count; row++) {
            reader.rows.items[row].download = download;
            download->last_date = GREATER(download->last_date, reader.rows.items[row].row.date);
        }
    }
    if (loader_ok(loader)) keep_newest(&reader, kept);
    ARRAY_FREE(loader->arena->memory, reader.rows);
    ARRAY_FREE(loader->arena->memory, downloads);
}

void read_spend(Loader *loader, const Node *node) {
    size_t count;
    expect_list(loader, node, MAX_SPEND_ENTRIES, 0, 1, &count);
    TextMap entries = {0};
    SpendRows rows = {0};
    for (size_t i = 0; i < count && loader_ok(loader); i++) read_entry(loader, &node->items[i], &entries, &rows);
    text_map_free(loader->arena->memory, &entries);
    loader->arena->failed |= !sort_spend(loader->arena->memory, rows.items, rows.count);
    loader->settings->spend.items = rows.items;
    loader->settings->spend.count = rows.count;
}
