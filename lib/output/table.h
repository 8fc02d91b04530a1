/* The output tables and their column numbers. */
#ifndef GA4_OUTPUT_TABLE_H
#define GA4_OUTPUT_TABLE_H

#include "event/fields.h"
#include "output/columns.h"

#include <ga4/table.h>

#define AS_TABLE_ID(with, T, ...) TABLE_##T,
typedef enum { TABLES(AS_TABLE_ID, ) TABLE_COUNT, NO_TABLE = -1 } TableId;

typedef uint64_t TableSet;
_Static_assert(TABLE_COUNT < 64, "a TableSet has a bit for each table");

/* The traits of a table. */
enum {
    TRAIT_FLAT = 1 << 0,          /* its rows leave as the event is read */
    TRAIT_OF_SESSIONS = 1 << 1,   /* it needs events grouped into sessions */
    TRAIT_OF_ITEMS = 1 << 2,      /* it needs items with their lists credited */
    TRAIT_SUMS = 1 << 3,          /* a row adds up many users */
    TRAIT_WHOLE_HISTORY = 1 << 4, /* a row can change with any later event */
    TRAIT_TRADE_IDS = 1 << 5,     /* it shows the ids of events that have items, an order or a promotion */
    TRAIT_ALL_IDS = 1 << 6        /* it can show the id of any event */
};

#define TABLE_BIT(table) ((TableSet)1 << (table))
#define BIT_IF_IT_HAS(wanted, T, traits, ...) | (TableSet)(((traits) & (wanted)) != 0) << TABLE_##T
#define TABLES_WITH(traits) (0 TABLES(BIT_IF_IT_HAS, traits))

#define ALL_TABLES (TABLE_BIT(TABLE_COUNT) - 1)
#define FLAT_TABLES TABLES_WITH(TRAIT_FLAT)
/* Those whose rows wait for the watermark or the end. */
#define DERIVED_TABLES TABLES_WITH(TRAIT_OF_SESSIONS | TRAIT_OF_ITEMS)
#define AGGREGATE_TABLES TABLES_WITH(TRAIT_SUMS)
#define WHOLE_HISTORY_TABLES TABLES_WITH(TRAIT_WHOLE_HISTORY)

enum { COLUMN_BRAND, COLUMN_DATE };

/* The leaf numbered `field` (not event_date, which is the date column) is column EVENTS_LEAVES + field. */
#define EVENTS_COLUMNS(X)                                                                                              \
    EVENTS_KEY_COLUMNS(X)                                                                                              \
    EVENTS_FIRST_LEAF, EVENTS_LEAVES = EVENTS_FIRST_LEAF - 1, EVENTS_LAST_LEAF = EVENTS_LEAVES + EVENT_SLOT_COUNT - 1, \
                       EVENTS_PARAMETER_COLUMNS(X)
#define ITEMS_COLUMNS(X) ITEMS_KEY_COLUMNS(X) ITEMS_LEAVES, ITEMS_LAST_LEAF = ITEMS_LEAVES + ITEM_SLOT_COUNT - 1,

#define NUMBER_COLUMNS(with, T, ...) enum { T##_DATE_COLUMN = COLUMN_DATE, T##_COLUMNS(AS_NAME) T##_COLUMN_COUNT };
TABLES(NUMBER_COLUMNS, )

typedef struct {
    const char *name;
    ga4_type type;
    const char *description;
} ColumnSpec;

struct ga4_table {
    TableId id;
    int column_count;
    const char *name, *description;
    const ColumnSpec *columns;
    const Memory *memory; /* null in BUILT_IN_TABLES */
};
typedef struct ga4_table Table;

/* Before the configuration adds its columns, which always go last. */
extern const Table BUILT_IN_TABLES[TABLE_COUNT];

TableId table_by_name(Text name);

#endif
