#include "input/parquet/parquet_arrow.h"

/* Text is in a dictionary, so its own format is that of the indices. */
static const char *const FORMATS[] = {
    [PARQUET_RECORD] = "+s", [PARQUET_LIST] = "+l",  [PARQUET_MAP] = "+m",      [PARQUET_UNREADABLE] = "none",
    [PARQUET_TEXT] = "i",    [PARQUET_DOUBLE] = "g", [PARQUET_INT] = "l",       [PARQUET_UNSIGNED] = "L",
    [PARQUET_BOOL] = "b",    [PARQUET_DATE] = "tdD", [PARQUET_MILLIS] = "tsm:", [PARQUET_MICROS] = "tsu:",
    [PARQUET_NANOS] = "tsn:"};

/* The arena owns everything. */
static void keep_schema(struct ArrowSchema *schema) {
    (void)schema;
}

static void keep_array(struct ArrowArray *array) {
    (void)array;
}

struct ArrowSchema *parquet_arrow_schema(const ParquetSchema *schema, Arena *arena) {
    size_t count = schema->nodes.count;
    struct ArrowSchema *shown = arena_alloc(arena, (count + 1) * sizeof *shown);
    struct ArrowSchema **children = (struct ArrowSchema **)arena_alloc(arena, count * sizeof(struct ArrowSchema *));
    if (!shown || !children) return NULL;
    shown[count] = (struct ArrowSchema){.format = "u", .release = keep_schema};
    const ParquetNode *nodes = schema->nodes.items;
    for (int node = 0; node < (int)count; node++) {
        shown[node] = (struct ArrowSchema){.format = FORMATS[nodes[node].kind],
                                           .name = nodes[node].name.data,
                                           .children = children,
                                           .dictionary = nodes[node].kind == PARQUET_TEXT ? &shown[count] : NULL,
                                           .release = keep_schema};
        for (int child = node + 1; child < nodes[node].end; child = nodes[child].end) *children++ = &shown[child];
        shown[node].n_children = children - shown[node].children;
    }
    return shown;
}

static const void *packed_truths(const ParquetCells *cells, Arena *arena) {
    uint8_t *bits = arena_zeroed(arena, cells->count / 8 + 1, 1);
    for (size_t i = 0; bits && i < cells->count; i++) {
        if (!parquet_is_null(cells, i)) bits[i / 8] |= (uint8_t)(parquet_number(cells, i) << i % 8);
    }
    return bits;
}

static const void *narrow_dates(const ParquetCells *cells, Arena *arena) {
    int32_t *days = arena_alloc(arena, cells->count * sizeof *days);
    for (size_t i = 0; days && i < cells->count; i++)
        days[i] = parquet_is_null(cells, i) ? 0 : (int32_t)parquet_number(cells, i);
    return days;
}

typedef struct {
    const void *buffers[2], *dictionary_buffers[3];
    struct ArrowArray dictionary;
} ArrayParts;

static void show_texts(const ParquetTexts *texts, ArrayParts *parts) {
    parts->dictionary_buffers[0] = NULL;
    parts->dictionary_buffers[1] = texts->offsets.data;
    parts->dictionary_buffers[2] = texts->bytes.data;
    parts->dictionary =
        (struct ArrowArray){.length = (int64_t)texts->count, .n_buffers = 3, .buffers = parts->dictionary_buffers};
}

static struct ArrowArray show_cells(const ParquetNode *node, const ParquetCells *cells, size_t count, ArrayParts *parts,
                                    Arena *arena) {
    size_t nulls = cells->nulls;
    if (parquet_is_list(node) ? !cells->elements : node->kind >= PARQUET_TEXT && !cells->count) nulls = count;
    parts->buffers[0] = cells->validity.data;
    parts->buffers[1] = node->kind == PARQUET_BOOL   ? packed_truths(cells, arena)
                        : node->kind == PARQUET_DATE ? narrow_dates(cells, arena)
                                                     : cells->values.data;
    if (node->kind == PARQUET_TEXT) show_texts(parquet_texts(cells), parts);
    return (struct ArrowArray){.length = (int64_t)count,
                               .null_count = (int64_t)nulls,
                               .n_buffers = node->kind == PARQUET_RECORD ? 1 : 2,
                               .buffers = parts->buffers,
                               .dictionary = node->kind == PARQUET_TEXT ? &parts->dictionary : NULL,
                               .release = keep_array};
}

struct ArrowArray *parquet_arrow_array(const ParquetSchema *schema, const ParquetBatch *batch, Arena *arena) {
    size_t count = schema->nodes.count;
    struct ArrowArray *shown = arena_alloc(arena, count * sizeof *shown);
    struct ArrowArray **children = (struct ArrowArray **)arena_alloc(arena, count * sizeof(struct ArrowArray *));
    ArrayParts *parts = arena_alloc(arena, count * sizeof *parts);
    if (!shown || !children || !parts) return NULL;
    const ParquetNode *nodes = schema->nodes.items;
    for (int node = 0; node < (int)count; node++) {
        shown[node] = show_cells(&nodes[node], &batch->cells.items[node], parquet_cell_count(batch, &nodes[node]),
                                 &parts[node], arena);
        shown[node].children = children;
        for (int child = node + 1; child < nodes[node].end; child = nodes[child].end) *children++ = &shown[child];
        shown[node].n_children = children - shown[node].children;
    }
    return arena->failed ? NULL : shown;
}
