/* A table's CREATE TABLE statement. */
#include "base/buffer.h"
#include "output/table.h"

/* BigQuery escapes as it does in a string literal. */
static void add_backticked_name(Buffer *sql, const char *name) {
    buffer_add_byte(sql, '`');
    for (; *name; name++) {
        if (*name == '`' || *name == '\\') buffer_add_byte(sql, '\\');
        if ((unsigned char)*name < ' ') {
            buffer_printf(sql, "\\x%02x", (unsigned)*name);
        } else {
            buffer_add_byte(sql, *name);
        }
    }
    buffer_add_byte(sql, '`');
}

static void add_quoted_name(Buffer *sql, const char *name) {
    buffer_add_byte(sql, '"');
    for (; *name; name++) {
        if (*name == '"') buffer_add_byte(sql, '"');
        buffer_add_byte(sql, *name);
    }
    buffer_add_byte(sql, '"');
}

/* PostgreSQL cuts names at 63 bytes, which would make some of these the same. */
static void add_short_name(Buffer *sql, const char *name) {
    bool is_long = text_starts_with(text_of(name), TEXT("session_traffic_source_last_click_"));
    add_quoted_name(sql, is_long ? name + strlen("session_traffic_source_") : name);
}

typedef struct {
    const char *name;
    void (*add_name)(Buffer *sql, const char *name);
    const char *types[GA4_TYPE_TIMESTAMP + 1]; /* by ga4_type */
    bool partitions;
} Dialect;

static const Dialect DIALECTS[] = {
    {"bigquery", add_backticked_name, {NULL, "STRING", "INT64", "FLOAT64", "BOOL", "DATE", "TIMESTAMP"}, true},
    {"postgresql",
     add_short_name,
     {NULL, "TEXT", "BIGINT", "DOUBLE PRECISION", "BOOLEAN", "DATE", "TIMESTAMPTZ"},
     false},
    {"duckdb", add_quoted_name, {NULL, "VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN", "DATE", "TIMESTAMPTZ"}, false},
};

static ga4_status write_statement(const Table *table, const Dialect *dialect, ga4_write_fn write, void *context) {
    Buffer sql = {.memory = table->memory};
    buffer_add_text(&sql, TEXT("CREATE TABLE "));
    dialect->add_name(&sql, table->name);
    for (int i = 0; i < table->column_count; i++) {
        buffer_add_text(&sql, i == 0 ? TEXT(" (\n    ") : TEXT(",\n    "));
        dialect->add_name(&sql, table->columns[i].name);
        buffer_printf(&sql, " %s", dialect->types[table->columns[i].type]);
    }
    buffer_add_text(&sql, TEXT("\n)"));
    if (dialect->partitions && ga4_column_type(table, COLUMN_DATE) == GA4_TYPE_DATE) {
        buffer_printf(&sql, " PARTITION BY `%s` CLUSTER BY `%s`", table->columns[COLUMN_DATE].name,
                      table->columns[COLUMN_BRAND].name);
    }
    buffer_add_text(&sql, TEXT(";\n"));
    ga4_status status = sql.failed ? GA4_NO_MEMORY : write(context, sql.data, sql.size) ? GA4_STOPPED : GA4_OK;
    buffer_free(&sql);
    return status;
}

ga4_status ga4_table_sql(const ga4_table *table, const char *dialect, ga4_write_fn write, void *context) {
    if (!table || !dialect || !write) return GA4_MISUSE;
    for (size_t i = 0; i < COUNT_OF(DIALECTS); i++) {
        if (strcmp(dialect, DIALECTS[i].name) == 0) return write_statement(table, &DIALECTS[i], write, context);
    }
    return GA4_BAD_CONFIG;
}
