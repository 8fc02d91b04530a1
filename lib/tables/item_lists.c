/* `item_lists`. */
#include "tables/credit_funnel.h"

static Sum *list_sums(Output *out, Day day, const Values *item, HitItemField id, HitItemField name) {
    Text dimensions[] = {item_label(item, id), item_label(item, name)};
    return totals_for(out, TABLE_ITEM_LISTS, day, dimensions, COUNT_OF(dimensions), NO_TEXT, FUNNEL_SUMS);
}

/* A click counts in the list where it happened, also when the item is credited to an earlier one. */
static void count_click(Output *out, Day day, const Values *item) {
    bool is_credited = has(item, HIT_ITEM_LIST_CLICK_ID);
    HitItemField id = is_credited ? HIT_ITEM_OWN_LIST_ID : HIT_ITEM_LIST_ID;
    HitItemField name = is_credited ? HIT_ITEM_OWN_LIST_NAME : HIT_ITEM_LIST_NAME;
    if (has(item, id) || has(item, name)) list_sums(out, day, item, id, name)[FUNNEL_CLICKS]++;
}

static void count_item(Output *out, ItemEvent *event, const Values *item) {
    const Hit *hit = event->hit;
    if (hit_is(hit, IS_LIST_CLICK)) count_click(out, hit->day, item);
    if (hit->kind == KIND_VIEW_ITEM_LIST)
        list_sums(out, hit->day, item, HIT_ITEM_LIST_ID, HIT_ITEM_LIST_NAME)[FUNNEL_VIEWS]++;
    if (!is_credited_step(hit->kind)) return;
    Text credited[] = {item_label(item, HIT_ITEM_LIST_ID), item_label(item, HIT_ITEM_LIST_NAME)};
    count_credited_step(out, TABLE_ITEM_LISTS, credited, COUNT_OF(credited), event, item);
}

const TableModel ITEM_LISTS_MODEL = {.item = count_item, .total = add_credit_funnel_row};
