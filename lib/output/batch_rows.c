#include "output/batch_rows.h"

#include "base/hash.h"

static void select_cells(const Batch *from, int number, const uint32_t *rows, Batch *to) {
    const Column *column = &from->columns[number];
    ga4_type type = from->table->columns[number].type;
    for (Row row = {to, 0}; row.index < to->rows; row.index++) {
        uint32_t source = rows[row.index];
        if (cell_is_null(column, source)) continue;
        if (type == GA4_TYPE_TEXT) {
            set_text(row, number, cell_text(column, source));
        } else {
            set_bits(row, number, type, cell_int(column, type, source));
        }
    }
}

Batch *batch_select(const Batch *from, const uint32_t *rows, uint32_t count) {
    Batch *batch = batch_new(from->table);
    if (!batch) return NULL;
    batch->rows = count;
    batch->is_joined = true;
    for (int number = 0; number < from->table->column_count; number++) {
        if (from->columns[number].filled && batch_grow_column(batch, number, count))
            select_cells(from, number, rows, batch);
    }
    if (batch_seal(batch)) return batch;
    batch_free(batch);
    return NULL;
}

static void hash_cells(const Batch *batch, int number, uint32_t first, uint32_t count, uint64_t *hashes) {
    const Column *column = &batch->columns[number];
    ga4_type type = batch->table->columns[number].type;
    uint64_t seed = hash_number((uint64_t)number, HASH_ODD_B);
    for (uint32_t i = 0; column->filled && i < count; i++) {
        if (cell_is_null(column, first + i)) continue;
        hashes[i] += type == GA4_TYPE_TEXT ? hash_text(cell_text(column, first + i), seed)
                                           : hash_number((uint64_t)cell_int(column, type, first + i), seed);
    }
}

uint64_t batch_digest(const Batch *batch) {
    enum { ROWS_AT_ONCE = 256 };
    uint64_t digest = 0;
    for (uint32_t first = 0; first < batch->rows; first += ROWS_AT_ONCE) {
        uint64_t hashes[ROWS_AT_ONCE] = {0};
        uint32_t count = LESSER(batch->rows - first, (uint32_t)ROWS_AT_ONCE);
        for (int number = 0; number < batch->table->column_count; number++)
            hash_cells(batch, number, first, count, hashes);
        for (uint32_t i = 0; i < count; i++) digest += hash_number(hashes[i], HASH_ODD_A);
    }
    return digest;
}
