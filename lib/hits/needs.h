/* Work follows subscriptions: what the chosen tables need from each event. */
#ifndef GA4_HITS_NEEDS_H
#define GA4_HITS_NEEDS_H

#include "config/settings.h"
#include "hits/hit_fields.h"

#define ITEM_TOTALS (ITEM_TABLES & AGGREGATE_TABLES)
#define PROMOTION_TABLES (TABLE_BIT(TABLE_PROMOTIONS) | TABLE_BIT(TABLE_ATTRIBUTED_ITEMS))
#define REFUND_TABLES (TABLE_BIT(TABLE_REFUNDS) | TABLE_BIT(TABLE_CHANNEL_PERFORMANCE))

/* The events whose ids some table can show. Trade is whatever has items, an order or a promotion. */
typedef enum { IDS_OF_NONE, IDS_OF_TRADE, IDS_OF_ALL } ShownIds;

typedef struct {
    TableSet tables;
    ShownIds ids;
    bool sessions;   /* events must be grouped into sessions */
    bool items;      /* some table shows items */
    bool promotions; /* some table shows the promotion credited to an item */
    /* Sets of hit fields: those of any hit, and those of one whose items or id can be told from its twin's. */
    uint64_t hit_fields, hit_fields_in_full;
    FieldSet fields;
} Needs;

void needs_of(const Settings *settings, TableSet tables, Needs *needs);

static inline bool needs_any(const Needs *needs, TableSet tables) {
    return (needs->tables & tables) != 0;
}

static inline bool needs_table(const Needs *needs, TableId table) {
    return needs_any(needs, TABLE_BIT(table));
}

#endif
