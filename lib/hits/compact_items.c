/* An event's items as lines, each with its own list and its own promotion. */
#include "hits/compact.h"
#include "hits/hit_item.h"
#include "tables/custom_columns.h"

#define ITEM_ROWS TABLE_BIT(TABLE_ATTRIBUTED_ITEMS)

/* Texts that are taken as exported, and the tables that show or match them. */
static const struct {
    HitItemField field;
    ItemSlot from;
    TableSet tables;
} DESCRIPTIONS[] = {
    {HIT_ITEM_ID, ITEM_ID, ITEM_TABLES},
    {HIT_ITEM_NAME, ITEM_NAME, ITEM_TABLES},
    {HIT_ITEM_CATEGORY, ITEM_CATEGORY, ITEM_ROWS | TABLE_BIT(TABLE_ECOMMERCE)},
    {HIT_ITEM_BRAND, ITEM_BRAND, ITEM_ROWS},
};

void add_compacted_item_fields(const Needs *needs, FieldSet *fields) {
    static const ItemSlot always[] = {ITEM_QUANTITY, ITEM_REVENUE,   ITEM_REVENUE_IN_USD,
                                      ITEM_LIST_ID,  ITEM_LIST_NAME, ITEM_LIST_INDEX};
    if (!needs_any(needs, ITEM_TABLES)) return;
    for (size_t i = 0; i < COUNT_OF(always); i++) field_set_add(fields, ITEM_FIELD(always[i]));
    for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++) {
        if (needs_any(needs, DESCRIPTIONS[i].tables)) field_set_add(fields, ITEM_FIELD(DESCRIPTIONS[i].from));
    }
    for (int slot = ITEM_PROMOTION_ID; needs->promotions && slot <= ITEM_CREATIVE_SLOT; slot++) {
        field_set_add(fields, ITEM_FIELD(slot));
    }
}

static void put_amount(Values *line, HitItemField field, const Item *item, ItemSlot slot) {
    if (item_has(item, slot) && isfinite(item->values[slot].real)) put_double(line, field, item->values[slot].real);
}

static bool is_oversized(const Item *item) {
    for (int slot = ITEM_REVENUE_IN_USD; slot <= ITEM_REVENUE; slot++) {
        if (!item_has(item, slot)) continue;
        if (isfinite(item->values[slot].real) && !amount_is_summable(item->values[slot].real)) return true;
    }
    return item_has(item, ITEM_QUANTITY) && !count_is_summable(item->values[ITEM_QUANTITY].integer);
}

/* The item's list if its id or name is filled, else the event's; either way with the item's index. */
static void put_own_list(Compactor *compactor, const Values *of_event, const Item *item, Values *line) {
    put_shared(compactor, line, HIT_ITEM_LIST_ID, filled(item_text(item, ITEM_LIST_ID)));
    put_shared(compactor, line, HIT_ITEM_LIST_NAME, filled(item_text(item, ITEM_LIST_NAME)));
    if (!has_list(line)) copy_values(line, of_event, HIT_ITEM_LIST);
    if (has_list(line)) put_shared(compactor, line, HIT_ITEM_LIST_INDEX, filled(item_text(item, ITEM_LIST_INDEX)));
}

static void put_own_promotion(Compactor *compactor, const Values *of_event, const Item *item, Values *line) {
    for (int i = 0; i < 4; i++) {
        put_shared(compactor, line, HIT_ITEM_PROMOTION_ID + i, filled(item_text(item, ITEM_PROMOTION_ID + i)));
    }
    if (!has_promotion(line)) copy_values(line, of_event, HIT_ITEM_PROMOTION);
}

static void read_event_parameters(Compactor *compactor, const EventFacts *facts, Values *of_event) {
    const KnownParameters *sent = &facts->parameters;
    of_event->present = 0;
    put_shared(compactor, of_event, HIT_ITEM_LIST_ID, fact_text(facts, sent->item_list_id));
    put_shared(compactor, of_event, HIT_ITEM_LIST_NAME, fact_text(facts, sent->item_list_name));
    if (!compactor->needs->promotions) return;
    put_shared(compactor, of_event, HIT_ITEM_PROMOTION_ID, fact_text(facts, sent->promotion_id));
    put_shared(compactor, of_event, HIT_ITEM_PROMOTION_NAME, fact_text(facts, sent->promotion_name));
    if (!has_promotion(of_event)) return;
    put_shared(compactor, of_event, HIT_ITEM_CREATIVE_NAME, fact_text(facts, sent->creative_name));
    put_shared(compactor, of_event, HIT_ITEM_CREATIVE_SLOT, fact_text(facts, sent->creative_slot));
}

static void add_line(Compactor *compactor, const EventFacts *facts, const Values *of_event, size_t position) {
    const Needs *needs = compactor->needs;
    const Item *item = &facts->event->items.items[position];
    Values line;
    line.present = 0;
    for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++) {
        if (!needs_any(needs, DESCRIPTIONS[i].tables)) continue;
        put_shared(compactor, &line, DESCRIPTIONS[i].field, item_text(item, DESCRIPTIONS[i].from));
    }
    if (item_has(item, ITEM_QUANTITY)) put_int(&line, HIT_ITEM_QUANTITY, item->values[ITEM_QUANTITY].integer);
    if (needs_any(needs, ITEM_ROWS)) put_amount(&line, HIT_ITEM_PRICE, item, ITEM_PRICE);
    put_amount(&line, HIT_ITEM_REVENUE, item, ITEM_REVENUE);
    put_amount(&line, HIT_ITEM_REVENUE_USD, item, ITEM_REVENUE_IN_USD);
    put_own_list(compactor, of_event, item, &line);
    if (needs->promotions) put_own_promotion(compactor, of_event, item, &line);
    if (facts->settings->columns.count) {
        put_text(&line, HIT_ITEM_CUSTOM, pack_custom_values(facts, needs, true, position, &compactor->custom));
    }
    pack_values(&compactor->lines, &line, ALL_FIELDS, HIT_ITEM_LAYOUT, compactor->dictionary);
}

void compact_items(Compactor *compactor, const EventFacts *facts, Hit *hit, Values *fields) {
    const Event *event = facts->event;
    for (size_t i = 0; needs_table(compactor->needs, TABLE_CHECKS) && i < event->items.count; i++) {
        if (is_oversized(&event->items.items[i])) hit->flags |= HAS_OVERSIZED_AMOUNT;
    }
    bool is_of_promotion = hit->kind == KIND_VIEW_PROMOTION || hit->kind == KIND_SELECT_PROMOTION;
    if (!needs_any(compactor->needs, ITEM_TABLES) || !(event->items.count || is_of_promotion)) return;
    Values of_event;
    read_event_parameters(compactor, facts, &of_event);
    compactor->lines.size = compactor->promotion.size = 0;
    for (size_t position = 0; position < event->items.count; position++)
        add_line(compactor, facts, &of_event, position);
    if (event->items.count) {
        put_text(fields, HIT_ITEMS, buffer_text(&compactor->lines));
    } else if (has_promotion(&of_event)) {
        static const Dictionary none; /* so that equal promotions pack to equal bytes */
        pack_values(&compactor->promotion, &of_event, HIT_ITEM_PROMOTION, HIT_ITEM_LAYOUT, &none);
        put_text(fields, HIT_PROMOTION, buffer_text(&compactor->promotion));
    }
    if (fields->present & (BIT(HIT_ITEMS) | BIT(HIT_PROMOTION))) hit->flags |= HAS_ITEMS;
}
