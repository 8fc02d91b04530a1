#include "rules/promotions.h"

/* The item's if its promotion id or name is filled, else the event's, whole. */
void read_own_promotion(const EventFacts *facts, const Item *sent, Values *item) {
    if (sent) {
        put_text(item, HIT_ITEM_PROMOTION_ID, filled(item_text(sent, ITEM_PROMOTION_ID)));
        put_text(item, HIT_ITEM_PROMOTION_NAME, filled(item_text(sent, ITEM_PROMOTION_NAME)));
    }
    if (sent && has_promotion(item)) {
        put_text(item, HIT_ITEM_CREATIVE_NAME, filled(item_text(sent, ITEM_CREATIVE_NAME)));
        put_text(item, HIT_ITEM_CREATIVE_SLOT, filled(item_text(sent, ITEM_CREATIVE_SLOT)));
        return;
    }
    put_text(item, HIT_ITEM_PROMOTION_ID, fact_text(facts, facts->parameters.promotion_id));
    put_text(item, HIT_ITEM_PROMOTION_NAME, fact_text(facts, facts->parameters.promotion_name));
    if (!has_promotion(item)) return;
    put_text(item, HIT_ITEM_CREATIVE_NAME, fact_text(facts, facts->parameters.creative_name));
    put_text(item, HIT_ITEM_CREATIVE_SLOT, fact_text(facts, facts->parameters.creative_slot));
}

static bool names_item(const Values *item) {
    return filled(get_text(item, HIT_ITEM_ID)).data || filled(get_text(item, HIT_ITEM_NAME)).data;
}

bool remember_promotion_clicks(Users *users, User *user, const ClickEvent *clicking) {
    if (clicking->event->hit.kind != KIND_SELECT_PROMOTION) return true;
    Reader items = promotion_items(clicking->event);
    Values item;
    for (int64_t position = 0; next_item(&items, clicking->event->dictionary, &item); position++) {
        if (!has_promotion(&item)) continue;
        Click click;
        click.item.present = 0;
        copy_promotion(&click.item, &item);
        put_text(&click.item, HIT_ITEM_PROMOTION_CLICK_ID, clicking->id);
        WindowKind kind = names_item(&item) ? PROMOTION_WINDOW : GENERAL_PROMOTION_WINDOW;
        if (!remember_click(users, user, kind, clicking, position, &item, &click)) return false;
    }
    return true;
}

/* A click on this very item beats one that named no items, which beats what the item says of itself. */
void credit_promotion(Users *users, User *user, const Hit *hit, Values *item) {
    if (!names_item(item) || hit->kind == KIND_VIEW_PROMOTION || hit->kind == KIND_SELECT_PROMOTION) return;
    Click click;
    if (!find_click(users, user, PROMOTION_WINDOW, hit, item, &click)) {
        if (!find_click(users, user, GENERAL_PROMOTION_WINDOW, hit, item, &click)) return;
        put_int(item, HIT_ITEM_PROMOTION_IS_GENERAL, 1);
    }
    copy_promotion(item, &click.item);
}
