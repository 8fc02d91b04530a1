/* What tells a table's rows apart, and which of its columns are never null. */
#include "output/table.h"

typedef struct {
    const char *key, *never_null; /* names, each between spaces; `brand` is never null anywhere */
} Constraints;

#define ID(column) \
    { " " column " ", " " column " " }
#define SUMS_BY(columns) " brand date " columns " "
#define SOURCES "source medium campaign channel custom_channel marketing_group_id"

// clang-format off
/* An event can repeat a parameter, and a day a check, so those tables have no key. */
static const Constraints CONSTRAINTS[TABLE_COUNT] = {
    [TABLE_EVENTS] = ID("event_id"),
    [TABLE_EVENT_PARAMS] = {"", " event_id "},
    [TABLE_USER_PROPERTIES] = {"", " event_id "},
    [TABLE_ITEMS] = {" unique_item_id ", " event_id unique_item_id "},
    [TABLE_ITEM_PARAMS] = {"", " unique_item_id "},
    [TABLE_SESSIONS] = {" brand session_key ", " session_key user_pseudo_id "},
    [TABLE_CHANNELS] = {" brand session_key ", " session_key "},
    [TABLE_PAGE_VIEWS] = ID("event_id"),
    [TABLE_SCREEN_VIEWS] = ID("event_id"),
    [TABLE_SESSION_EVENTS] = ID("event_id"),
    [TABLE_TRANSACTIONS] = ID("event_id"),
    [TABLE_REFUNDS] = ID("event_id"),
    [TABLE_ATTRIBUTED_ITEMS] = {" unique_item_id ", " event_id unique_item_id "},
    [TABLE_ECOMMERCE] = {SUMS_BY("transaction_id page_location item_list_name item_list_index item_name item_id item_category currency"), " item_list_name "},
    [TABLE_ITEM_LISTS] = {SUMS_BY("item_list_id item_list_name currency"), " item_list_id item_list_name "},
    [TABLE_PROMOTIONS] = {SUMS_BY("promotion_id promotion_name creative_name creative_slot currency"), " promotion_id promotion_name "},
    [TABLE_LANDING_PAGES] = {SUMS_BY("landing_page"), ""},
    [TABLE_CHANNEL_PERFORMANCE] = {SUMS_BY(SOURCES " currency"), " source medium channel "},
    [TABLE_TRAFFIC] = {SUMS_BY(SOURCES " platform device_category country"), " source medium channel "},
    [TABLE_PAGES] = {SUMS_BY("hostname page_path screen"), ""},
    [TABLE_EVENT_COUNTS] = {SUMS_BY("event_name"), ""},
    [TABLE_PRODUCTS] = {SUMS_BY("item_id item_name"), ""},
    [TABLE_FUNNELS] = {SUMS_BY("funnel step_number channel device_category"), " funnel step_number channel "},
    [TABLE_USERS] = {" brand user_key ", " user_key "},
    [TABLE_IDENTITIES] = {" brand user_pseudo_id user_id ", " user_pseudo_id user_id "},
    [TABLE_COHORTS] = {" brand cohort_week first_channel weeks_since ", " cohort_week weeks_since "},
    [TABLE_CONVERSION_TOUCHES] = {" event_id position ", " event_id position "},
    [TABLE_EXCLUSIONS] = {" brand kind session_key event_id ", " kind rule "},
    [TABLE_REJECTS] = {"", " reason "},
    [TABLE_CHECKS] = {"", " check status "},
};
// clang-format on

static bool names(const char *list, const char *name) {
    for (const char *at = list; at && (at = strstr(at, name)); at++) {
        if (at[-1] == ' ' && at[strlen(name)] == ' ') return true;
    }
    return false;
}

int ga4_column_is_key(const ga4_table *table, int column) {
    const char *name = ga4_column_name(table, column);
    if (!name) return 0;
    if (column < BUILT_IN_TABLES[table->id].column_count) return names(CONSTRAINTS[table->id].key, name);
    return table->id == TABLE_ECOMMERCE && ga4_column_type(table, column) == GA4_TYPE_TEXT;
}

int ga4_column_is_nullable(const ga4_table *table, int column) {
    const char *name = ga4_column_name(table, column);
    return !name || (column != COLUMN_BRAND && !names(CONSTRAINTS[table->id].never_null, name));
}
