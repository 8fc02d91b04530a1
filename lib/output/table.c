#include "output/table.h"

#define TYPE_OF_TEXT GA4_TYPE_TEXT
#define TYPE_OF_INT GA4_TYPE_INT64
#define TYPE_OF_DOUBLE GA4_TYPE_DOUBLE
#define TYPE_OF_BOOL GA4_TYPE_BOOL

// clang-format off
#define SPEC(number, name, type, description) {name, GA4_TYPE_##type, description},
#define EVENT_LEAF_SPEC(field, parent, type, path, column) {column, TYPE_OF_##type, "As exported"},
#define ITEM_LEAF_SPEC(slot, type, key) {key, TYPE_OF_##type, "As exported"},
#undef EVENTS_COLUMNS
#undef ITEMS_COLUMNS
#define EVENTS_COLUMNS(X) EVENTS_KEY_COLUMNS(X) LEAVES_AFTER_DATE(EVENT_LEAF_SPEC) EVENTS_PARAMETER_COLUMNS(X)
#define ITEMS_COLUMNS(X) ITEMS_KEY_COLUMNS(X) ITEM_LEAVES(ITEM_LEAF_SPEC)

#define DEFINITION(with, T, traits, name, date, description) \
    {TABLE_##T, T##_COLUMN_COUNT, name, description, (const ColumnSpec[T##_COLUMN_COUNT]){ \
        {"brand", GA4_TYPE_TEXT, "The property that the row comes from"}, \
        {date, GA4_TYPE_DATE, "In the property's time zone"}, \
        T##_COLUMNS(SPEC)}, NULL},

const Table BUILT_IN_TABLES[TABLE_COUNT] = {TABLES(DEFINITION, )};
// clang-format on

TableId table_by_name(Text name) {
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (text_equals(name, text_of(BUILT_IN_TABLES[table].name))) return table;
    }
    return NO_TABLE;
}

static const ColumnSpec *spec_of(const Table *table, int column) {
    static const ColumnSpec none = {NULL, GA4_TYPE_NONE, NULL};
    return table && column >= 0 && column < table->column_count ? &table->columns[column] : &none;
}

const char *ga4_table_name(const ga4_table *table) {
    return table ? table->name : NULL;
}

const char *ga4_table_description(const ga4_table *table) {
    return table ? table->description : NULL;
}

int ga4_table_is_aggregate(const ga4_table *table) {
    return table && (TABLE_BIT(table->id) & AGGREGATE_TABLES);
}

int ga4_column_count(const ga4_table *table) {
    return table ? table->column_count : 0;
}

int ga4_column_index(const ga4_table *table, const char *name) {
    for (int column = 0; name && column < ga4_column_count(table); column++) {
        if (strcmp(table->columns[column].name, name) == 0) return column;
    }
    return -1;
}

const char *ga4_column_name(const ga4_table *table, int column) {
    return spec_of(table, column)->name;
}

const char *ga4_column_description(const ga4_table *table, int column) {
    return spec_of(table, column)->description;
}

ga4_type ga4_column_type(const ga4_table *table, int column) {
    return spec_of(table, column)->type;
}
