/* `columns`, `ecommerce.dimensions` and `ecommerce.events`. */
#include "config/added_columns.h"
#include "config/nearest.h"
#include "config/options.h"

#define TABLES_FOR_ITEM_COLUMNS (TABLE_BIT(TABLE_ITEMS) | TABLE_BIT(TABLE_ATTRIBUTED_ITEMS))
#define TABLES_FOR_EVENT_COLUMNS                                                                  \
    (TABLE_BIT(TABLE_EVENTS) | TABLE_BIT(TABLE_SESSIONS) | TABLE_BIT(TABLE_PAGE_VIEWS) |          \
     TABLE_BIT(TABLE_SESSION_EVENTS) | TABLE_BIT(TABLE_TRANSACTIONS) | TABLE_BIT(TABLE_REFUNDS) | \
     TABLE_BIT(TABLE_ATTRIBUTED_ITEMS) | TABLE_BIT(TABLE_SCREEN_VIEWS))

static void add_to_table(Loader *loader, const Node *node, CustomColumn *column, TableId table) {
    static const char *const origins[] = {"event parameter", "user property", "URL parameter",
                                          "item parameter",  "item field",    "export's"};
    static const char *const aggregates[] = {"The", "The last filled", "The sum of the", "Events with the"};
    ColumnAggregate aggregate = table == TABLE_SESSIONS ? column->aggregate : AGGREGATE_FIRST;
    Text description =
        keep_printed(loader, "%s %s %s", aggregates[aggregate], origins[column->origin], column->key.data);
    ga4_type type = table == TABLE_ECOMMERCE       ? GA4_TYPE_TEXT
                    : aggregate == AGGREGATE_COUNT ? GA4_TYPE_INT64
                                                   : column->type;
    column->column[table] = add_column(loader, node, table, (ColumnSpec){column->name.data, type, description.data});
}

/* By default a value goes where the flat tables lack it. */
static TableSet usual_tables(const CustomColumn *column, bool is_aggregated) {
    if (column->origin == FROM_ITEM_FIELD) return TABLE_BIT(TABLE_ATTRIBUTED_ITEMS);
    if (column->origin == FROM_ITEM_PARAM) return TABLES_FOR_ITEM_COLUMNS;
    return is_aggregated || column->origin == FROM_FIELD ? TABLE_BIT(TABLE_SESSIONS) : TABLE_BIT(TABLE_EVENTS);
}

static TableSet read_column_tables(Loader *loader, const Node *node, bool of_item) {
    TableSet tables = read_table_set(loader, node);
    if (tables & ~((of_item ? TABLES_FOR_ITEM_COLUMNS : TABLES_FOR_EVENT_COLUMNS) | TABLE_BIT(TABLE_ECOMMERCE))) {
        refuse(loader, node, "this column can go to %s, attributed_items and ecommerce only",
               of_item ? "items" : "events, sessions, page_views, screen_views, session_events, transactions, refunds");
    }
    return tables;
}

/* By its path in the export or by its column in `events`, which differ in '.' for '_'. */
static bool names_field(Text key, Text path) {
    for (size_t i = 0; key.length == path.length && i < key.length; i++) {
        if (key.data[i] != path.data[i] && !(key.data[i] == '_' && path.data[i] == '.')) return false;
    }
    return key.length == path.length;
}

static void read_export_field(Loader *loader, const Node *node, CustomColumn *column) {
    static const ga4_type types[] = {[VALUE_TEXT] = GA4_TYPE_TEXT,
                                     [VALUE_INT] = GA4_TYPE_INT64,
                                     [VALUE_DOUBLE] = GA4_TYPE_DOUBLE,
                                     [VALUE_BOOL] = GA4_TYPE_BOOL};
    Nearest nearest = {.typed = column->key};
    for (int i = 0; i < EVENT_SLOT_COUNT + ITEM_SLOT_COUNT; i++) {
        bool of_item = i >= EVENT_SLOT_COUNT;
        FieldId field = of_item ? ITEM_FIELD(i - EVENT_SLOT_COUNT) : (FieldId)i;
        nearest_consider(&nearest, FIELDS[field].path, FIELDS[field].path);
        if (!names_field(column->key, FIELDS[field].path)) continue;
        column->origin = of_item ? FROM_ITEM_FIELD : FROM_FIELD;
        column->item_slot = of_item ? FIELDS[field].slot : 0;
        column->field = field;
        column->key = FIELDS[field].path;
        column->type = types[FIELDS[field].type];
        return;
    }
    refuse(loader, node, "the export has no field '%s'; did you mean '%s'?", column->key.data, nearest.best.data);
}

static void read_aggregate(Loader *loader, const Node *node, CustomColumn *column, bool has_type, TableSet tables) {
    column->aggregate = read_choice(loader, node, "first, last, sum, count");
    if (!(tables & TABLE_BIT(TABLE_SESSIONS))) refuse(loader, node, "only a column of sessions can have this");
    if (column->aggregate != AGGREGATE_FIRST) note_number(loader, column->aggregate);
    if (column->aggregate != AGGREGATE_SUM) return;
    if (!has_type && column->origin != FROM_FIELD) column->type = GA4_TYPE_DOUBLE;
    if (column->type != GA4_TYPE_INT64 && column->type != GA4_TYPE_DOUBLE)
        refuse(loader, node, "only numbers can be summed; give the column the type int64 or double");
}

static void read_custom_column(Loader *loader, const Node *node, CustomColumn *column) {
    static const ColumnOrigin origins[] = {FROM_EVENT_PARAM, FROM_USER_PROPERTY, FROM_URL_PARAM, FROM_ITEM_PARAM,
                                           FROM_FIELD};
    if (!expect_object(loader, node, "name, from, key, type, tables, aggregate")) return;
    const Node *name = required_member(loader, node, "name"), *type = node_member(node, "type");
    const Node *key = node_member(node, "key"), *listed = node_member(node, "tables");
    const Node *aggregate = node_member(node, "aggregate");
    column->name = read_name(loader, name);
    column->origin = origins[read_choice(loader, node_member(node, "from"),
                                         "event_param, user_property, url_param, item_param, field")];
    column->key = text_or(read_name(loader, key), column->name);
    if (column->origin == FROM_FIELD && loader_ok(loader)) read_export_field(loader, key ? key : name, column);
    if (type || !column->type) column->type = read_column_type(loader, type);
    if (column->type == GA4_TYPE_DATE) refuse(loader, type, "a parameter can be text, int64, double or bool");
    note_number(loader, column->origin);
    note_text(loader, column->key);
    bool of_item = column->origin == FROM_ITEM_PARAM || column->origin == FROM_ITEM_FIELD;
    TableSet tables = listed ? read_column_tables(loader, listed, of_item) : usual_tables(column, aggregate != NULL);
    if (aggregate) read_aggregate(loader, aggregate, column, type != NULL, tables);
    for (int table = 0; table < TABLE_COUNT && loader_ok(loader); table++) {
        if (tables & TABLE_BIT(table)) add_to_table(loader, name, column, table);
    }
}

void read_custom_columns(Loader *loader, const Node *node) {
    size_t count;
    /* With room for the item fields of `ecommerce.dimensions`. */
    CustomColumn *columns = expect_list(loader, node, MAX_CUSTOM_COLUMNS, ITEM_SLOT_COUNT, sizeof *columns, &count);
    for (size_t i = 0; i < count; i++) read_custom_column(loader, &node->items[i], &columns[i]);
    loader->settings->columns.items = columns;
    loader->settings->columns.count = count;
}

/* A custom column of that name, else a new one for the item field; NULL if there is neither. */
static CustomColumn *find_dimension(Settings *settings, Nearest *name) {
    CustomColumn *columns = (CustomColumn *)settings->columns.items;
    for (size_t i = 0; i < settings->columns.count; i++) {
        if (text_equals(columns[i].name, name->typed)) return &columns[i];
        nearest_consider(name, columns[i].name, columns[i].name);
    }
    for (int slot = 0; slot < ITEM_SLOT_COUNT; slot++) {
        const ColumnSpec *field = &BUILT_IN_TABLES[TABLE_ITEMS].columns[ITEMS_LEAVES + slot];
        if (field->type != GA4_TYPE_TEXT) continue;
        Text key = text_of(field->name);
        nearest_consider(name, key, key);
        if (!text_equals(key, name->typed)) continue;
        columns[settings->columns.count] = (CustomColumn){.name = key,
                                                          .origin = FROM_ITEM_FIELD,
                                                          .key = key,
                                                          .item_slot = slot,
                                                          .field = ITEM_FIELD(slot),
                                                          .type = GA4_TYPE_TEXT};
        return &columns[settings->columns.count++];
    }
    return NULL;
}

void read_ecommerce_dimensions(Loader *loader, const Node *node) {
    Nodes names = comma_separated(loader, node);
    for (size_t i = 0; i < names.count && loader_ok(loader); i++) {
        const Node *item = &names.items[i];
        Nearest name = {.typed = read_name(loader, item)};
        CustomColumn *column = find_dimension(loader->settings, &name);
        if (!column) {
            refuse(loader, item, "'%s' is neither a text field of an item nor an entry of columns; did you mean '%s'?",
                   name.typed.data, name.best.data);
        } else if (loader->settings->columns.count > MAX_CUSTOM_COLUMNS) {
            refuse(loader, item, "with those of columns, the limit is %d", MAX_CUSTOM_COLUMNS);
        } else if (!column->column[TABLE_ECOMMERCE]) {
            add_to_table(loader, item, column, TABLE_ECOMMERCE);
        }
    }
}

void read_funnel_events(Loader *loader, const Node *node) {
    TextList names = read_name_list(loader, node, MAX_FUNNEL_EVENTS);
    FunnelEvent *events = arena_zeroed(loader->arena, names.count, sizeof *events);
    if (!events) return;
    for (size_t i = 0; i < names.count; i++) {
        ColumnSpec spec = {names.items[i].data, GA4_TYPE_INT64, "The summed quantity in these events"};
        events[i] = (FunnelEvent){names.items[i], add_column(loader, node, TABLE_ECOMMERCE, spec)};
    }
    loader->settings->funnel_events.items = events;
    loader->settings->funnel_events.count = names.count;
}
