/* `promotions`. */
#include "rules/promotions.h"
#include "tables/credit_funnel.h"

enum { PROMOTION_DIMENSIONS = 4 };

typedef struct {
    Text dimensions[PROMOTION_DIMENSIONS];
} Promotion;

static Promotion promotion_of(const Values *item) {
    Promotion promotion;
    for (int i = 0; i < PROMOTION_DIMENSIONS; i++)
        promotion.dimensions[i] = item_label(item, HIT_ITEM_PROMOTION_ID + i);
    return promotion;
}

static int compare_promotions(const void *a, const void *b) {
    const Promotion *first = a, *second = b;
    int order = 0;
    for (int i = 0; !order && i < PROMOTION_DIMENSIONS; i++)
        order = text_compare(first->dimensions[i], second->dimensions[i]);
    return order;
}

static Sum *promotion_sums(Output *out, Day day, const Promotion *promotion) {
    return totals_for(out, TABLE_PROMOTIONS, day, promotion->dimensions, PROMOTION_DIMENSIONS, NO_TEXT, FUNNEL_SUMS);
}

static void count_item(Output *out, ItemEvent *event, const Values *item) {
    if (!is_credited_step(event->hit->kind)) return;
    Promotion promotion = promotion_of(item);
    count_credited_step(out, TABLE_PROMOTIONS, promotion.dimensions, PROMOTION_DIMENSIONS, event, item);
}

/* A promotion's views and clicks count events, however many items they list. */
static void count_event(Output *out, const ItemEvent *event) {
    const PendingHit *pending = event->pending;
    EventKind kind = event->hit->kind;
    if (kind != KIND_VIEW_PROMOTION && kind != KIND_SELECT_PROMOTION) return;
    size_t count = 0;
    Values item;
    for (Reader items = promotion_items(pending); next_item(&items, pending->dictionary, &item);) count++;
    Promotion *promotions = arena_alloc(&out->scratch, count * sizeof *promotions);
    List named = {(void **)arena_alloc(&out->scratch, count * sizeof(void *)), 0, 0};
    if (!promotions || !named.items) return;
    for (Reader items = promotion_items(pending); next_item(&items, pending->dictionary, &item);) {
        if (!has_promotion(&item)) continue;
        promotions[named.count] = promotion_of(&item);
        named.items[named.count] = &promotions[named.count];
        named.count++;
    }
    list_sort(&named, compare_promotions);
    for (uint32_t i = 0; i < named.count; i++) {
        if (i > 0 && compare_promotions(named.items[i - 1], named.items[i]) == 0) continue;
        promotion_sums(out, pending->hit.day,
                       named.items[i])[kind == KIND_VIEW_PROMOTION ? FUNNEL_VIEWS : FUNNEL_CLICKS]++;
    }
}

const TableModel PROMOTIONS_MODEL = {.item = count_item, .item_event = count_event, .total = add_credit_funnel_row};
