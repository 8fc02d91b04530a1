#include "tables/item_lists.h"

#include "rules/promotions.h"

/* The counts are in the order of their columns. */
typedef enum { VIEWS, CLICKS, ADD_TO_CARTS, PURCHASES, REVENUE, REVENUE_USD, SUM_COUNT } Step;
enum { LIST_DIMENSIONS = 2, PROMOTION_DIMENSIONS = 4 };

static Sum *list_sums(Output *out, Day day, const Values *line, HitItemField id, HitItemField name, Text currency) {
    Text dimensions[] = {line_label(line, id), line_label(line, name)};
    return totals_for(out, TABLE_ITEM_LISTS, day, dimensions, LIST_DIMENSIONS, currency, SUM_COUNT);
}

typedef struct {
    Text dimensions[PROMOTION_DIMENSIONS];
} Promotion;

static Promotion promotion_of(const Values *line) {
    Promotion promotion;
    for (int i = 0; i < PROMOTION_DIMENSIONS; i++)
        promotion.dimensions[i] = line_label(line, HIT_ITEM_PROMOTION_ID + i);
    return promotion;
}

static int compare_promotions(const void *a, const void *b) {
    const Promotion *first = a, *second = b;
    int order = 0;
    for (int i = 0; !order && i < PROMOTION_DIMENSIONS; i++)
        order = text_compare(first->dimensions[i], second->dimensions[i]);
    return order;
}

static Sum *promotion_sums(Output *out, Day day, const Promotion *promotion, Text currency) {
    return totals_for(out, TABLE_PROMOTIONS, day, promotion->dimensions, PROMOTION_DIMENSIONS, currency, SUM_COUNT);
}

static void count_step(Sum *sums, EventKind kind, const Values *line) {
    sums[kind == KIND_PURCHASE ? PURCHASES : kind == KIND_ADD_TO_CART ? ADD_TO_CARTS : VIEWS]++;
    if (kind != KIND_PURCHASE) return;
    sums[REVENUE] += sum_of_amount(get_double(line, HIT_ITEM_REVENUE));
    sums[REVENUE_USD] += sum_of_amount(get_double(line, HIT_ITEM_REVENUE_USD));
}

/* A click counts in the list where it happened, also when the item is credited to an earlier one. */
static void count_list_click(Output *out, Day day, const Values *line) {
    bool is_credited = has(line, HIT_ITEM_LIST_CLICK_ID);
    HitItemField id = is_credited ? HIT_ITEM_OWN_LIST_ID : HIT_ITEM_LIST_ID,
                 name = is_credited ? HIT_ITEM_OWN_LIST_NAME : HIT_ITEM_LIST_NAME;
    if (has(line, id) || has(line, name)) list_sums(out, day, line, id, name, NO_TEXT)[CLICKS]++;
}

void count_in_funnels(Output *out, const ItemEvent *event, const Values *line) {
    const Hit *hit = event->hit;
    bool is_credited_step = hit->kind == KIND_ADD_TO_CART || hit->kind == KIND_PURCHASE;
    if (needs_table(out->needs, TABLE_ITEM_LISTS)) {
        if (hit->flags & IS_LIST_CLICK) count_list_click(out, hit->day, line);
        if (is_credited_step || hit->kind == KIND_VIEW_ITEM_LIST) {
            count_step(list_sums(out, hit->day, line, HIT_ITEM_LIST_ID, HIT_ITEM_LIST_NAME, event->currency), hit->kind,
                       line);
        }
    }
    if (is_credited_step && needs_table(out->needs, TABLE_PROMOTIONS)) {
        Promotion promotion = promotion_of(line);
        count_step(promotion_sums(out, hit->day, &promotion, event->currency), hit->kind, line);
    }
}

void count_promotions_named(Output *out, const PendingHit *pending, const Values *fields) {
    EventKind kind = pending->hit.kind;
    if (!needs_table(out->needs, TABLE_PROMOTIONS) || (kind != KIND_VIEW_PROMOTION && kind != KIND_SELECT_PROMOTION))
        return;
    size_t count = 0;
    Values line;
    for (Reader lines = promotion_lines(fields); next_item(&lines, pending->dictionary, &line);) count++;
    Promotion *promotions = arena_alloc(&out->scratch, count * sizeof *promotions);
    List named = {(void **)arena_alloc(&out->scratch, count * sizeof(void *)), 0, 0};
    if (!promotions || !named.items) return;
    for (Reader lines = promotion_lines(fields); next_item(&lines, pending->dictionary, &line);) {
        if (!has_promotion(&line)) continue;
        promotions[named.count] = promotion_of(&line);
        named.items[named.count] = &promotions[named.count];
        named.count++;
    }
    list_sort(&named, compare_promotions);
    for (uint32_t i = 0; i < named.count; i++) {
        if (i > 0 && compare_promotions(named.items[i - 1], named.items[i]) == 0) continue;
        promotion_sums(out, pending->hit.day, named.items[i], NO_TEXT)[kind == KIND_VIEW_PROMOTION ? VIEWS : CLICKS]++;
    }
}

void add_funnel_row(Output *out, const Total *total) {
    bool is_of_list = total->key.table == TABLE_ITEM_LISTS;
    int views = is_of_list ? ITEM_LISTS_VIEWS : PROMOTIONS_VIEWS, shift = views - ITEM_LISTS_VIEWS;
    Row row;
    if (!start_total_row(out, total, is_of_list ? LIST_DIMENSIONS : PROMOTION_DIMENSIONS,
                         ITEM_LISTS_DATA_IS_FINAL + shift, &row))
        return;
    for (int step = VIEWS; step <= PURCHASES; step++) set_count(row, views + step, total->sums[step]);
    set_text(row, ITEM_LISTS_CURRENCY + shift, total->key.detail);
    set_amount(row, ITEM_LISTS_REVENUE + shift, total->sums[REVENUE]);
    set_amount(row, ITEM_LISTS_REVENUE_USD + shift, total->sums[REVENUE_USD]);
}
