#include "config/fingerprints.h"

#include "base/hash.h"

static TableSet tables_with(const char *column) {
    TableSet tables = 0;
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (ga4_column_index(&BUILT_IN_TABLES[table], column) >= 0) tables |= TABLE_BIT(table);
    }
    return tables;
}

static TableSet tables_within(Reach reach) {
    switch (reach) {
    case REACH_EVERY_TABLE: return ALL_TABLES;
    case REACH_FINALITY: return tables_with("data_is_final") | TABLE_BIT(TABLE_CHECKS);
    case REACH_ITEM_CREDIT:
        return TABLE_BIT(TABLE_ATTRIBUTED_ITEMS) | TABLE_BIT(TABLE_ECOMMERCE) | TABLE_BIT(TABLE_ITEM_LISTS) |
               TABLE_BIT(TABLE_PROMOTIONS);
    case REACH_ECOMMERCE: return TABLE_BIT(TABLE_ECOMMERCE);
    case REACH_CONVERSIONS: return TABLE_BIT(TABLE_CONVERSION_TOUCHES);
    case REACH_CUSTOM_CHANNELS: return tables_with("custom_channel") | TABLE_BIT(TABLE_CHECKS);
    case REACH_FUNNELS: return tables_with("funnel");
    case REACH_CHECKS: return TABLE_BIT(TABLE_CHECKS);
    case REACH_SUMS: return tables_with("currency") & ~tables_with("session_key");
    default: return DERIVED_TABLES;
    }
}

static void add_rule(Settings *settings, TableSet tables, uint64_t digest) {
    settings->rules_fingerprint += digest;
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (tables & TABLE_BIT(table)) settings->table_fingerprints[table].rules += digest;
    }
}

/* A look-up that follows response codes takes part in deciding the custom channel. */
static void add_lookups(Settings *settings, const Lookups *lookups) {
    for (size_t i = 0; i < lookups->count; i++) {
        const Lookup *lookup = &lookups->items[i];
        if (lookup->follows_code) {
            add_rule(settings, tables_within(REACH_CUSTOM_CHANNELS), hash_sturdy(lookup->rule, lookup->digest));
        }
        for (int table = 0; table < TABLE_COUNT; table++) {
            uint64_t *joined = &settings->table_fingerprints[table].lookups;
            if (lookup->joins[table]) *joined = hash_number(lookup->digest, *joined);
        }
    }
}

void add_to_fingerprints(Loader *loader, Text key, Reach reach) {
    Settings *settings = loader->settings;
    uint64_t digest = hash_sturdy(key, loader->digest);
    settings->fingerprint += digest;
    if (reach == REACH_JOINS) {
        add_lookups(settings, loader->lookups);
    } else if (reach == REACH_ADDED_COLUMNS) {
        settings->rules_fingerprint += digest;
        for (int table = 0; table < TABLE_COUNT; table++) {
            settings->table_fingerprints[table].rules += loader->column_digests[table];
        }
    } else {
        add_rule(settings, tables_within(reach), digest);
    }
}
