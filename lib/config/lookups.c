/* `lookups`: reads each entry and its file, and adds its columns to the tables. */
#include "base/hash.h"
#include "config/added_columns.h"
#include "config/csv_file.h"
#include "config/money/spend_words.h"
#include "config/nearest.h"
#include "config/options.h"

/* In ids and addresses another case is another thing. */
#define CASE_SENSITIVE_COLUMNS                                                                                \
    "transaction_id, item_id, user_id, user_pseudo_id, session_key, event_id, unique_item_id, landing_page, " \
    "exit_page, page_location, page_path, page_referrer"

/* One entry while it is read. The key's fields come first in each array, then those of the added columns. */
typedef struct {
    Loader *loader;
    const Node *node;
    Lookup *lookup;
    Text name;
    Join *joins[TABLE_COUNT];
    CsvField fields[MAX_KEY_COLUMNS + MAX_LOOKUP_COLUMNS];
} LookupReader;

static CellType cell_type_of(ga4_type type) {
    switch (type) {
    case GA4_TYPE_INT64: return CELL_WHOLE;
    case GA4_TYPE_DOUBLE: return CELL_REAL;
    case GA4_TYPE_BOOL: return CELL_BOOL;
    case GA4_TYPE_DATE: return CELL_DATE;
    default: return CELL_TEXT;
    }
}

static void note_in_lookup(LookupReader *reader, Text name, uint64_t number) {
    reader->lookup->digest = hash_sturdy(name, hash_number(number, reader->lookup->digest));
}

/* A name, or an object with "name" and perhaps "from", the file's header for it. */
static Text read_field(Loader *loader, const Node *node, const char *keys, CsvField *field) {
    const Node *name_node = node;
    if (node->kind == NODE_OBJECT) {
        name_node = expect_object(loader, node, keys) ? required_member(loader, node, "name") : NULL;
    }
    Text name = read_name(loader, name_node);
    *field = (CsvField){text_or(read_name(loader, node_member(node, "from")), name).data, CELL_TEXT, true, -1};
    return name;
}

static int find_key_column(Loader *loader, const Node *node, const Table *table, Text name) {
    int column = ga4_column_index(table, name.data);
    if (column >= 0) return column;
    if (text_equals(name, TEXT("date"))) return COLUMN_DATE;
    Nearest nearest = {.typed = name};
    for (int i = 0; i < table->column_count; i++) {
        nearest_consider(&nearest, text_of(table->columns[i].name), text_of(table->columns[i].name));
    }
    refuse(loader, node, "%s has no column '%s'; did you mean '%s'? A look-up can use the columns of earlier ones only",
           table->name, name.data, nearest.best.data);
    return COLUMN_BRAND;
}

static void read_key_part(LookupReader *reader, const Node *node) {
    Loader *loader = reader->loader;
    size_t part = reader->lookup->key_count++;
    KeyPart *key = &reader->lookup->key[part];
    Text name = read_field(loader, node, "name, from, ignore_case", &reader->fields[part]);
    key->ignores_case =
        read_flag(loader, node_member(node, "ignore_case"), choice_position(CASE_SENSITIVE_COLUMNS, name) < 0);
    note_number(loader, key->ignores_case);
    note_in_lookup(reader, name, key->ignores_case);
    for (int id = 0; id < TABLE_COUNT && loader_ok(loader); id++) {
        if (!reader->joins[id]) continue;
        const Table *table = &loader->settings->tables[id];
        int column = reader->joins[id]->keys[part] = find_key_column(loader, node, table, name);
        ga4_type type = table->columns[column].type;
        if (type == GA4_TYPE_DOUBLE || type == GA4_TYPE_TIMESTAMP) {
            refuse(loader, node, "a key must be text, a whole number, a boolean or a date, and '%s' is not", name.data);
        }
        if (key->type && key->type != type) refuse(loader, node, "has another type in %s; join it apart", table->name);
        reader->fields[part].type = cell_type_of(key->type = type);
        note_text(loader, text_of(table->columns[column].name));
    }
}

/* Whether the response code decides this column of `channels`, through the look-ups before `lookup`. */
static bool comes_from_code(const Lookups *lookups, const Lookup *lookup, int column) {
    for (const Lookup *earlier = lookups->items; earlier < lookup; earlier++) {
        for (size_t i = 0; earlier->follows_code && i < earlier->value_count; i++) {
            if (earlier->joins[TABLE_CHANNELS]->values[i] == column) return true;
        }
    }
    return column == CHANNELS_RESPONSE_CODE;
}

static void read_key(LookupReader *reader) {
    Loader *loader = reader->loader;
    Lookup *lookup = reader->lookup;
    const Node *node = required_member(loader, reader->node, "key");
    Nodes parts = comma_separated(loader, node);
    if (node && (parts.count == 0 || parts.count > MAX_KEY_COLUMNS)) {
        refuse(loader, node, "must name 1 to %d columns", MAX_KEY_COLUMNS);
    }
    const Join *join = reader->joins[TABLE_CHANNELS];
    lookup->follows_code = join != NULL;
    for (size_t i = 0; i < parts.count && loader_ok(loader); i++) {
        read_key_part(reader, &parts.items[i]);
        if (!join) continue;
        lookup->follows_code &= comes_from_code(loader->lookups, lookup, join->keys[i]);
        if (join->keys[i] == CHANNELS_RESPONSE_CODE && loader->channels->code_parameters.count == 0) {
            refuse(loader, node, "no session would have a code; set channels.response_code_parameters first");
        }
    }
}

/* These two are not added to `channels`: they reclassify a session that has a response code. */
static int reclassified_column(const LookupReader *reader, const Node *node, ColumnSpec spec) {
    int column = ga4_column_index(&BUILT_IN_TABLES[TABLE_CHANNELS], spec.name);
    if (column != CHANNELS_CUSTOM_CHANNEL && column != CHANNELS_MARKETING_GROUP_ID) return 0;
    if (!reader->lookup->follows_code || spec.type != GA4_TYPE_TEXT) {
        refuse(reader->loader, node,
               "a look-up can give custom_channel and marketing_group_id only as text, and only if its key is "
               "response_code or comes from it through "
               "earlier look-ups; otherwise choose another name");
    }
    note_text(reader->loader, text_of(spec.name));
    return column;
}

static void add_value(LookupReader *reader, const Node *node, Text name, ga4_type type, CsvField field) {
    Loader *loader = reader->loader;
    Lookup *lookup = reader->lookup;
    if (lookup->value_count == MAX_LOOKUP_COLUMNS) {
        refuse(loader, node, "a look-up can add at most %d columns; list those that are needed", MAX_LOOKUP_COLUMNS);
    }
    ColumnSpec spec = {name.data, type, keep_printed(loader, "From the look-up %s", reader->name.data).data};
    if (!loader_ok(loader)) return;
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (!reader->joins[table]) continue;
        int column = table == TABLE_CHANNELS ? reclassified_column(reader, node, spec) : 0;
        reader->joins[table]->values[lookup->value_count] = column ? column : add_column(loader, node, table, spec);
    }
    note_in_lookup(reader, name, type);
    field.type = cell_type_of(type);
    reader->fields[lookup->key_count + lookup->value_count++] = field;
}

static void read_values(LookupReader *reader, const Node *node) {
    Nodes columns = comma_separated(reader->loader, node);
    for (size_t i = 0; i < columns.count; i++) {
        CsvField field;
        Text name = read_field(reader->loader, &columns.items[i], "name, from, type", &field);
        ga4_type type = read_column_type(reader->loader, node_member(&columns.items[i], "type"));
        add_value(reader, &columns.items[i], name, type, field);
    }
}

/* "Media type" gives media_type. */
static Text column_name_of(Loader *loader, Text header) {
    char *name = arena_alloc(loader->arena, header.length + 1), *to = name;
    if (!name) return TEXT("");
    for (size_t i = 0; i < header.length; i++) {
        char c = ascii_lower(header.data[i]);
        if ((c >= 'a' && c <= 'z') || is_digit(c) || (unsigned char)c >= 0x80) {
            *to++ = c;
        } else if (to > name && to[-1] != '_') {
            *to++ = '_';
        }
    }
    if (to > name && to[-1] == '_') to--;
    *to = '\0';
    return text_between(name, to);
}

static void add_other_columns(LookupReader *reader, const CsvRow *header) {
    for (int position = 0; position < (int)header->count; position++) {
        bool is_wanted = header->cells[position].length > 0;
        for (size_t i = 0; i < reader->lookup->key_count; i++) is_wanted &= reader->fields[i].position != position;
        if (!is_wanted) continue;
        Text name = column_name_of(reader->loader, header->cells[position]);
        add_value(reader, reader->node, name, GA4_TYPE_TEXT, (CsvField){name.data, CELL_TEXT, true, position});
    }
}

/* False for a row of totals, which is told by its key not being one, and on failure. */
static bool read_row_key(const LookupReader *reader, Csv *csv, Cell *key) {
    for (size_t i = 0; i < reader->lookup->key_count; i++) {
        const CsvField *field = &reader->fields[i];
        bool is_key = !cell_parse(csv_text(csv, field), field->type, csv->spelling, &key[i]) && key[i].text.data;
        if (!is_key && starts_like_total(csv_first_filled(csv))) return false;
        key[i] = csv_cell(csv, field);
        if (key[i].text.data) continue;
        csv_refuse(csv, "the key '%s' is empty; fill it in or remove the row", csv->header.cells[field->position].data);
        return false;
    }
    return true;
}

/* Gives the row's digest. */
static uint64_t read_row(LookupReader *reader, Csv *csv) {
    Arena *arena = reader->loader->arena;
    Lookup *lookup = reader->lookup;
    Cell parts[MAX_KEY_COLUMNS] = {0};
    if (!read_row_key(reader, csv, parts)) return 0;
    Text key = lookup_key(lookup, parts, SPACES_PLAIN, arena);
    const LookupRow *earlier = text_map_get(&lookup->rows, key);
    if (earlier) {
        csv_refuse(csv, "duplicate key '%.*s'%s, first on line %zu; keep one row, or add a column to \"key\"",
                   TEXT_ARGS(parts[0].text), lookup->key_count > 1 ? ", ..." : "", earlier->line);
    }
    LookupRow *row = arena_alloc(arena, sizeof *row + lookup->value_count * sizeof(Cell));
    Text written = lookup_key(lookup, parts, SPACES_AS_WRITTEN, &csv->row_arena);
    arena->failed |= !written.data;
    if (!row || !key.data || !written.data) return 0;
    row->line = csv->line;
    uint64_t digest = hash_sturdy(written, 0);
    for (size_t i = 0; i < lookup->value_count; i++) {
        const CsvField *field = &reader->fields[lookup->key_count + i];
        Cell *cell = &row->values[i];
        *cell = csv_cell(csv, field);
        if (cell->text.data) cell->text = field->type == CELL_TEXT ? arena_copy(arena, cell->text) : TEXT("typed");
        digest = hash_sturdy(text_or(cell->text, TEXT("")), hash_number((uint64_t)cell->whole, digest));
    }
    arena->failed |= !text_map_put(arena->memory, &lookup->rows, key, row);
    return digest;
}

static void read_lookup(Loader *loader, const Node *node, Lookup *lookup) {
    if (!expect_object(loader, node, "name, table, key, columns, " CSV_FILE_KEYS)) return;
    LookupReader reader = {.loader = loader, .node = node, .lookup = lookup};
    reader.name =
        text_or(read_name(loader, node_member(node, "name")), keep_printed(loader, "%s", node_path(node).text));
    note_text(loader, lookup->rule = keep_printed(loader, "lookup:%s", reader.name.data));
    TableSet tables = read_table_set(loader, required_member(loader, node, "table"));
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (!(tables & TABLE_BIT(table))) continue;
        lookup->joins[table] = reader.joins[table] = arena_zeroed(loader->arena, 1, sizeof(Join));
    }
    loader->lookups->tables |= tables;
    read_key(&reader);
    read_values(&reader, node_member(node, "columns"));

    CsvFile file;
    uint64_t sum = 0;
    if (csv_file_open(loader, node, csv_path(loader, node), &file, reader.fields,
                      lookup->key_count + lookup->value_count)) {
        if (lookup->value_count == 0) add_other_columns(&reader, &file.csv.header);
        if (lookup->value_count == 0) csv_refuse(&file.csv, "there is no column to add besides the key");
        while (loader_ok(loader) && csv_next(&file.csv)) sum += read_row(&reader, &file.csv);
    }
    csv_file_close(loader, &file);
    note_number(loader, sum);
    note_in_lookup(&reader, TEXT("rows"), sum);
}

void read_lookups(Loader *loader, const Node *node) {
    Lookups *lookups = loader->lookups;
    lookups->items = expect_list(loader, node, MAX_LOOKUPS, 0, sizeof(Lookup), &lookups->count);
    for (size_t i = 0; i < lookups->count; i++) read_lookup(loader, &node->items[i], &lookups->items[i]);
}
