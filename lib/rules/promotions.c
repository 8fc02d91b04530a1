#include "rules/promotions.h"

#include "hits/hit_item.h"

#define CLICK_FIELDS \
    (BITS(HIT_ITEM_CLICK_RANK, HIT_ITEM_CLICK_POSITION) | HIT_ITEM_PROMOTION | BIT(HIT_ITEM_PROMOTION_CLICK_ID))

static bool names_item(const Values *line) {
    return filled(get_text(line, HIT_ITEM_ID)).data || filled(get_text(line, HIT_ITEM_NAME)).data;
}

bool remember_promotion_clicks(Users *users, User *user, const Hit *hit, const Values *fields, int64_t rank, Text id) {
    Values line;
    Reader lines = promotion_lines(fields);
    for (int64_t position = 0; next_item(&lines, users->out->dictionary, &line); position++) {
        if (!has_promotion(&line)) continue;
        put_int(&line, HIT_ITEM_CLICK_RANK, rank);
        put_int(&line, HIT_ITEM_CLICK_POSITION, position);
        put_text(&line, HIT_ITEM_PROMOTION_CLICK_ID, id);
        Text key = window_key(users, names_item(&line) ? PROMOTION_WINDOW : GENERAL_PROMOTION_WINDOW, hit, &line);
        if (!window_note(users, user, key, hit->time, &line, CLICK_FIELDS)) return false;
    }
    return true;
}

/* A click on this very item beats one that named no items, which beats what the item says of itself. */
void credit_promotion(Users *users, User *user, const Hit *hit, Values *line) {
    if (!users->out->needs->promotions || !names_item(line)) return;
    if (hit->kind == KIND_VIEW_PROMOTION || hit->kind == KIND_SELECT_PROMOTION) return;
    Values click;
    if (!window_click(users, user, window_key(users, PROMOTION_WINDOW, hit, line), hit->time, &click)) {
        if (!window_click(users, user, window_key(users, GENERAL_PROMOTION_WINDOW, hit, line), hit->time, &click))
            return;
        put_int(line, HIT_ITEM_PROMOTION_IS_GENERAL, 1);
    }
    copy_values(line, &click, HIT_ITEM_PROMOTION | BIT(HIT_ITEM_PROMOTION_CLICK_ID));
}
