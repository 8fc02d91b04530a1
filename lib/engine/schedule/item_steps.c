#include "engine/schedule/item_steps.h"

#include "rules/promotions.h"
#include "tables/model.h"

bool remember_clicks(Users *users, User *user, const List *instant) {
    ClickEvent clicking = {0};
    for (uint32_t i = 0; i < instant->count; i++) {
        const PendingHit *event = instant->items[i];
        const Hit *hit = &event->hit;
        if (!hit_is(hit, HAS_ITEMS) || !(hit_is(hit, IS_LIST_CLICK) || hit->kind == KIND_SELECT_PROMOTION)) continue;
        if (!needs_any(users->out->needs, ITEM_TABLES)) break;
        char id[ID_TEXT_MAX];
        clicking.rank += clicking.event && hit_compare_order(&clicking.event->hit, hit, event->dictionary) != 0;
        clicking.event = event;
        clicking.id = needs_table(users->out->needs, TABLE_ATTRIBUTED_ITEMS) ? hit_event_id(hit, id) : TEXT("");
        if (!remember_list_clicks(users, user, &clicking) || !remember_promotion_clicks(users, user, &clicking))
            return false;
    }
    return true;
}

void credit_items(Users *users, User *user, PendingHit *pending) {
    Output *out = users->out;
    if (!needs_any(out->needs, ITEM_TABLES)) return;
    bool waits_for_gate = out->settings->gate.is_configured;
    ItemEvent event;
    item_event_begin(pending, &event);
    users->note.size = 0;
    Values item;
    for (Reader items = reader_of(get_text(&event.fields, HIT_ITEMS)); next_item(&items, pending->dictionary, &item);) {
        if (user->clicks.first) credit_list(users, user, &pending->hit, &item);
        if (user->clicks.first && out->needs->promotions) credit_promotion(users, user, &pending->hit, &item);
        if (waits_for_gate) {
            pack_values(&users->note, &item, ALL_FIELDS, HIT_ITEM_LAYOUT, pending->dictionary);
        } else {
            report_item(out, &event, &item);
        }
    }
    if (waits_for_gate) {
        pending->credited_items = pool_copy(&users->pool, buffer_text(&users->note));
    } else {
        report_item_event(out, &event);
    }
    arena_reset(&out->scratch);
}

void report_credited_items(Output *out, const PendingHit *pending) {
    ItemEvent event;
    item_event_begin(pending, &event);
    Values item;
    for (Reader items = reader_of(pending->credited_items); next_item(&items, pending->dictionary, &item);) {
        report_item(out, &event, &item);
    }
    report_item_event(out, &event);
}
