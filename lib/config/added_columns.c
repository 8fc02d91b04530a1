#include "config/added_columns.h"

#include "config/nearest.h"

enum { MAX_COLUMN_NAME = 63 }; /* PostgreSQL cuts longer names */

/* BigQuery reserves a growing list of prefixes, such as _TABLE_ and _PARTITION, that all start with '_'. */
static bool is_column_name(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return length > 0 && length <= MAX_COLUMN_NAME && name[length] == '\0' && !is_digit(name[0]) && name[0] != '_';
}

int add_column(Loader *loader, const Node *node, TableId id, ColumnSpec spec) {
    Table *table = &loader->settings->tables[id];
    const Table *built_in = &BUILT_IN_TABLES[id];
    if (!loader_ok(loader)) return 0;
    if (!is_column_name(spec.name)) {
        refuse(loader, node, "'%s' cannot name a column; use up to %d of A-Z, a-z, 0-9 and '_', starting with a letter",
               spec.name, MAX_COLUMN_NAME);
    }
    for (int i = 0; i < table->column_count; i++) {
        if (!text_equals_ignoring_case(text_of(table->columns[i].name), text_of(spec.name))) continue;
        refuse(loader, node, "%s already has a column '%s'; choose another name or leave it out", table->name,
               table->columns[i].name);
    }
    if (table->column_count == built_in->column_count + MAX_ADDED_COLUMNS) {
        refuse(loader, node, "at most %d columns can be added to %s", MAX_ADDED_COLUMNS, table->name);
    }
    if (!loader_ok(loader)) return 0;
    if (table->columns == built_in->columns) {
        ColumnSpec *room = arena_zeroed(loader->arena, (size_t)table->column_count + MAX_ADDED_COLUMNS, sizeof *room);
        if (!room) return 0;
        table->columns = memcpy(room, built_in->columns, (size_t)table->column_count * sizeof *room);
    }
    ((ColumnSpec *)table->columns)[table->column_count] = spec;
    note_text(loader, text_of(table->name));
    note_text(loader, text_of(spec.name));
    note_number(loader, spec.type);
    loader->column_digests[id] = loader->digest;
    return table->column_count++;
}

ga4_type read_column_type(Loader *loader, const Node *node) {
    static const ga4_type types[] = {GA4_TYPE_TEXT, GA4_TYPE_INT64, GA4_TYPE_DOUBLE, GA4_TYPE_BOOL,
                                     GA4_TYPE_DATE, GA4_TYPE_TEXT,  GA4_TYPE_INT64,  GA4_TYPE_DOUBLE};
    return types[read_choice(loader, node, "text, int64, double, bool, date, string, int, float")];
}

TableSet read_table_set(Loader *loader, const Node *node) {
    Nodes names = comma_separated(loader, node);
    TableSet tables = 0;
    if (node && names.count == 0) refuse(loader, node, "is empty; name a table");
    for (size_t i = 0; i < names.count; i++) {
        Nearest nearest = {.typed = read_name(loader, &names.items[i])};
        TableId table = table_by_name(nearest.typed);
        if (table != NO_TABLE) {
            tables |= TABLE_BIT(table);
            continue;
        }
        for (int known = 0; known < TABLE_COUNT; known++) {
            nearest_consider(&nearest, text_of(BUILT_IN_TABLES[known].name), text_of(BUILT_IN_TABLES[known].name));
        }
        refuse(loader, &names.items[i], "unknown table '%s'; did you mean '%s'?", nearest.typed.data,
               nearest.best.data);
    }
    return tables;
}
