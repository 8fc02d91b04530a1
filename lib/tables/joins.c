#include "tables/joins.h"

#include "config/lookups.h"

static Cell key_cell(const Batch *batch, int number, uint32_t row) {
    const Column *column = &batch->columns[number];
    ga4_type type = batch->table->columns[number].type;
    if (cell_is_null(column, row)) return (Cell){0};
    if (type == GA4_TYPE_TEXT) return (Cell){.text = text_or(cell_text(column, row), TEXT(""))};
    return (Cell){.text = TEXT(""), .whole = cell_int(column, type, row)};
}

static void set_cell(Row row, int number, const Cell *cell) {
    if (!cell->text.data) return;
    switch (row.batch->table->columns[number].type) {
    case GA4_TYPE_TEXT: set_text(row, number, cell->text); break;
    case GA4_TYPE_DOUBLE: set_double(row, number, cell->real); break;
    case GA4_TYPE_BOOL: set_bool(row, number, cell->whole); break;
    case GA4_TYPE_DATE: set_date(row, number, (int32_t)cell->whole); break;
    default: set_int(row, number, cell->whole); break;
    }
}

static void join_one(const Lookup *lookup, const Join *join, Batch *batch, Arena *scratch) {
    /* A built-in column among the values was for reclassifying, and `label_session` has seen to it. */
    int first_added = BUILT_IN_TABLES[batch->table->id].column_count;
    for (Row row = {batch, 0}; row.index < batch->rows; row.index++) {
        Cell key[MAX_KEY_COLUMNS];
        for (size_t i = 0; i < lookup->key_count; i++) key[i] = key_cell(batch, join->keys[i], row.index);
        const LookupRow *found = lookup_find(lookup, key, scratch);
        for (size_t i = 0; found && i < lookup->value_count; i++) {
            if (join->values[i] >= first_added) set_cell(row, join->values[i], &found->values[i]);
        }
        arena_reset(scratch);
    }
}

bool join_lookups(const Settings *settings, Batch *batch) {
    const Lookups *lookups = settings->lookups;
    TableId table = batch->table->id;
    if (!(lookups->tables & TABLE_BIT(table))) return true;
    Arena scratch = {.memory = &settings->memory};
    bool ok = true;
    for (size_t i = 0; ok && i < lookups->count; i++) {
        const Lookup *lookup = &lookups->items[i];
        if (!lookup->joins[table]) continue;
        join_one(lookup, lookup->joins[table], batch, &scratch);
        /* Sealed each time, since the next look-up may be keyed on these columns. */
        ok = batch_seal(batch) && !scratch.failed;
    }
    arena_free(&scratch);
    return ok;
}

bool rejoin_lookups(const Settings *settings, Batch *batch) {
    TableId table = batch->table->id;
    for (size_t i = 0; i < settings->lookups->count; i++) {
        const Lookup *lookup = &settings->lookups->items[i];
        for (size_t j = 0; lookup->joins[table] && j < lookup->value_count; j++) {
            int column = lookup->joins[table]->values[j];
            if (column >= BUILT_IN_TABLES[table].column_count) batch_clear_column(batch, column);
        }
    }
    return join_lookups(settings, batch);
}
