/* `columns`, `ecommerce.dimensions` and `ecommerce.events`, compiled. */
#ifndef GA4_CONFIG_CUSTOM_COLUMNS_H
#define GA4_CONFIG_CUSTOM_COLUMNS_H

#include "output/table.h"

enum { MAX_CUSTOM_COLUMNS = 64, MAX_FUNNEL_EVENTS = 16 };

typedef enum {
    FROM_EVENT_PARAM,
    FROM_USER_PROPERTY,
    FROM_URL_PARAM,
    FROM_ITEM_PARAM,
    FROM_ITEM_FIELD,
    FROM_FIELD
} ColumnOrigin;
/* What `sessions` makes of its events' values. */
typedef enum { AGGREGATE_FIRST, AGGREGATE_LAST, AGGREGATE_SUM, AGGREGATE_COUNT } ColumnAggregate;

/* An entry of `columns`, or an item field named in `ecommerce.dimensions`. */
typedef struct {
    ColumnOrigin origin;
    Text key;
    ItemSlot item_slot; /* for FROM_ITEM_FIELD */
    FieldId field;      /* for that, and for FROM_FIELD */
    ColumnAggregate aggregate;
    ga4_type type; /* TEXT, INT64, DOUBLE or BOOL */
    /* Its number in each table, or 0. Of an event: events, sessions, page_views, screen_views, session_events,
     * transactions, refunds, attributed_items, ecommerce. Of an item: items, attributed_items, ecommerce. */
    int column[TABLE_COUNT];
    Text name;
} CustomColumn;

/* One of `ecommerce.events`. */
typedef struct {
    Text name;
    int column;
} FunnelEvent;

#endif
