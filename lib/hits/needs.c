#include "hits/needs.h"

#include "hits/custom_values.h"

static bool is_shown(const HitFieldSpec *spec, const Settings *settings, TableSet tables) {
    bool is_gated = settings->gate.is_configured && (spec->field == HIT_HOSTNAME || spec->field == HIT_COUNTRY);
    return is_gated || tables & (spec->tables | (spec->session.column ? TABLE_BIT(TABLE_SESSIONS) : 0));
}

/* From the bottom up, since a field that breaks ties brings in those above it. */
static uint64_t hit_fields_for(const Settings *settings, TableSet tables, bool all_ties) {
    uint64_t fields = 0;
    for (size_t i = HIT_FIELD_COUNT; i-- > 0;) {
        const HitFieldSpec *spec = &HIT_FIELD_SPECS[i];
        if (!is_shown(spec, settings, tables) && !(spec->breaks_ties && all_ties)) continue;
        fields |= BIT(spec->field);
        all_ties |= spec->breaks_ties;
    }
    return fields;
}

static void add_origins(uint64_t hit_fields, FieldSet *fields) {
    static const FieldId always[] = {FIELD_EVENT_DATE, FIELD_EVENT_TIMESTAMP, FIELD_USER_PSEUDO_ID, FIELD_EVENT_PARAMS};
    for (size_t i = 0; i < COUNT_OF(always); i++) field_set_add(fields, always[i]);
    for (const HitFieldSpec *spec = HIT_FIELD_SPECS; spec < HIT_FIELD_SPECS + HIT_FIELD_COUNT; spec++) {
        if (!(hit_fields & BIT(spec->field))) continue;
        if (spec->from.column != NO_FIELD) field_set_add(fields, spec->from.column);
        for (size_t i = 0; i < COUNT_OF(spec->from.for_rule); i++) field_set_add(fields, spec->from.for_rule[i]);
    }
}

static void add_item_fields(const Needs *needs, FieldSet *fields) {
    static const ItemSlot basics[] = {ITEM_ID,      ITEM_NAME,           ITEM_CATEGORY,  ITEM_QUANTITY,  ITEM_REVENUE,
                                      ITEM_LIST_ID, ITEM_REVENUE_IN_USD, ITEM_LIST_NAME, ITEM_LIST_INDEX};
    for (size_t i = 0; i < COUNT_OF(basics); i++) field_set_add(fields, ITEM_FIELD(basics[i]));
    for (int slot = ITEM_PROMOTION_ID; needs->promotions && slot <= ITEM_CREATIVE_SLOT; slot++) {
        field_set_add(fields, ITEM_FIELD(slot));
    }
}

static bool shows_promotion(const Settings *settings) {
    for (size_t i = 0; i < settings->columns.count; i++) {
        const CustomColumn *column = &settings->columns.items[i];
        if (column->origin == FROM_ITEM_FIELD && column->item_slot >= ITEM_PROMOTION_ID) return true;
    }
    return false;
}

void needs_of(const Settings *settings, TableSet tables, Needs *needs) {
    *needs = (Needs){.tables = tables};
    needs->ids = needs_any(needs, TABLES_WITH(TRAIT_FLAT | TRAIT_ALL_IDS)) ? IDS_OF_ALL
                 : needs_any(needs, TABLES_WITH(TRAIT_TRADE_IDS))          ? IDS_OF_TRADE
                                                                           : IDS_OF_NONE;
    /* Which of two tied purchases gives its id depends on their items. */
    needs->items = needs_any(needs, ITEM_TABLES) || (needs->ids && needs_any(needs, DERIVED_TABLES));
    needs->promotions =
        needs_any(needs, PROMOTION_TABLES) || (needs->items && (needs->ids || shows_promotion(settings)));
    bool items_need_sessions = settings->gate.is_configured || settings->item_attribution.same_session;
    needs->sessions = needs_any(needs, items_need_sessions ? DERIVED_TABLES : SESSION_TABLES);
    /* What `channels` needs is what a session's source does. */
    needs->hit_fields = hit_fields_for(settings, tables | (needs->sessions ? TABLE_BIT(TABLE_CHANNELS) : 0), false);
    needs->hit_fields_in_full = needs->items ? hit_fields_for(settings, tables, true) : needs->hit_fields;
    /* An id is a hash of everything. */
    if (needs->ids) field_set_add(&needs->fields, FIELD_ROOT);
    add_origins(needs->hit_fields_in_full, &needs->fields);
    if (needs->items) add_item_fields(needs, &needs->fields);
    add_custom_value_fields(settings, needs->items, &needs->fields);
}
