#include "hits/needs.h"

#include "hits/compact.h"

#define TABLES_WITHOUT_IDS                                                                                  \
    (ITEM_TOTALS | TABLE_BIT(TABLE_SESSIONS) | TABLE_BIT(TABLE_CHANNELS) | TABLE_BIT(TABLE_LANDING_PAGES) | \
     TABLE_BIT(TABLE_CHANNEL_PERFORMANCE) | TABLE_BIT(TABLE_REJECTS))
#define TABLES_OF_TRADE (TABLE_BIT(TABLE_ATTRIBUTED_ITEMS) | TABLE_BIT(TABLE_TRANSACTIONS) | TABLE_BIT(TABLE_REFUNDS))

bool needs_custom_column(const Needs *needs, const CustomColumn *column) {
    for (uint64_t tables = needs->tables & DERIVED_TABLES; tables;) {
        if (column->column[take_lowest_bit(&tables)]) return true;
    }
    return false;
}

void needs_of(const Settings *settings, TableSet tables, Needs *needs) {
    *needs = (Needs){.tables = tables};
    needs->ids = needs_any(needs, ~(TABLES_WITHOUT_IDS | TABLES_OF_TRADE)) ? IDS_OF_ALL
                 : needs_any(needs, TABLES_OF_TRADE)                       ? IDS_OF_TRADE
                                                                           : IDS_OF_NONE;
    bool items_need_sessions = settings->gate.is_configured || settings->item_attribution.same_session;
    needs->sessions = needs_any(needs, items_need_sessions ? DERIVED_TABLES : DERIVED_TABLES & ~ITEM_TABLES);
    needs->promotions = needs_any(needs, PROMOTION_TABLES);
    for (size_t i = 0; needs_table(needs, TABLE_ECOMMERCE) && i < settings->columns.count; i++) {
        const CustomColumn *column = &settings->columns.items[i];
        needs->promotions |= column->origin == FROM_ITEM_FIELD && column->item_slot >= ITEM_PROMOTION_ID;
    }
    /* An id is a hash of everything. */
    if (needs->ids) field_set_add(&needs->fields, FIELD_ROOT);
    add_compacted_fields(settings, needs, &needs->fields);
}
