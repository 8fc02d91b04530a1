#include "rules/item_attribution.h"

/* ---- An item's own list: the item's if its id or name is filled, else the event's; either way with the item's index
 */

void read_own_list(const EventFacts *facts, const Item *sent, Values *item) {
    put_text(item, HIT_ITEM_LIST_ID, filled(item_text(sent, ITEM_LIST_ID)));
    put_text(item, HIT_ITEM_LIST_NAME, filled(item_text(sent, ITEM_LIST_NAME)));
    if (!has_list(item)) {
        put_text(item, HIT_ITEM_LIST_ID, fact_text(facts, facts->parameters.item_list_id));
        put_text(item, HIT_ITEM_LIST_NAME, fact_text(facts, facts->parameters.item_list_name));
    }
    if (has_list(item)) put_text(item, HIT_ITEM_LIST_INDEX, filled(item_text(sent, ITEM_LIST_INDEX)));
}

/* ---- Which items are the same: by id, or by name where the id is blank. An id never equals a name. */

/* False where nothing can be attributed. */
static bool find_window(Users *users, User *user, WindowKind kind, const Hit *hit, const Values *item, Window *window) {
    const Settings *settings = users->out->settings;
    bool per_session = settings->item_attribution.same_session;
    if (!hit->user.data || hit_is(hit, LACKS_TIMESTAMP) || (per_session && !hit_is(hit, HAS_SESSION))) return false;
    Text id = NO_TEXT, name = NO_TEXT;
    if (kind != GENERAL_PROMOTION_WINDOW) {
        id = filled(get_text(item, HIT_ITEM_ID));
        name = filled(get_text(item, HIT_ITEM_NAME));
        if (!id.data && !name.data) return false;
    }
    bool by_name = settings->item_attribution.match_by_name ? name.data != NULL : id.data == NULL;
    *window = window_of(users, user, kind, per_session ? &hit->session_id : NULL, by_name, by_name ? name : id);
    return true;
}

/* ---- Clicks */

/* Of two clicks with one timestamp: by event order, then position in the event, then the list's name and index. */
static bool is_later(const Click *click, const Click *other) {
    int order = 0;
    for (int field = HIT_ITEM_CLICK_RANK; !order && field <= HIT_ITEM_CREATIVE_SLOT; field++)
        order = compare_values(&click->item, &other->item, field, HIT_ITEM_LAYOUT);
    return order > 0;
}

/* The last click model keeps one click an item. The first click model keeps one for each timestamp, since the first of
 * them expires before the others. */
bool remember_click(Users *users, User *user, WindowKind kind, const ClickEvent *clicking, int64_t position,
                    const Values *item, Click *click) {
    Window window;
    if (!find_window(users, user, kind, &clicking->event->hit, item, &window)) return true;
    click->time = clicking->event->hit.time;
    put_int(&click->item, HIT_ITEM_CLICK_RANK, clicking->rank);
    put_int(&click->item, HIT_ITEM_CLICK_POSITION, position);
    bool first_wins = users->out->settings->item_attribution.first_click;
    Click newest;
    if (!window_newest(window, &newest) || (first_wins && newest.time < click->time)) return window_add(window, click);
    if (newest.time < click->time || (newest.time == click->time && is_later(click, &newest) != first_wins))
        window_replace_newest(window, click);
    return true;
}

/* A click is an item, of one of the click events, that has a list of its own. */
bool remember_list_clicks(Users *users, User *user, const ClickEvent *clicking) {
    const PendingHit *event = clicking->event;
    if (!hit_is(&event->hit, IS_LIST_CLICK)) return true;
    Reader items = reader_of(field_text(event, HIT_ITEMS));
    Values item;
    for (int64_t position = 0; next_item(&items, event->dictionary, &item); position++) {
        if (!has_list(&item)) continue;
        Click click;
        click.item.present = 0;
        copy_list(&click.item, &item);
        put_text(&click.item, HIT_ITEM_LIST_CLICK_ID, clicking->id);
        if (!remember_click(users, user, LIST_WINDOW, clicking, position, &item, &click)) return false;
    }
    return true;
}

/* ---- Credit: from a click in the lookback up to the event, both ends included */

bool find_click(Users *users, User *user, WindowKind kind, const Hit *hit, const Values *item, Click *click) {
    Window window;
    return find_window(users, user, kind, hit, item, &window) &&
           window_oldest(window, hit->time - click_span(users->out->settings), click) && click->time <= hit->time;
}

/* Items that are shown or clicked in a list keep it. Any other takes its click's list whole. */
void credit_list(Users *users, User *user, const Hit *hit, Values *item) {
    if (hit->kind == KIND_VIEW_ITEM_LIST || hit->kind == KIND_SELECT_ITEM) return;
    Click click;
    if (!find_click(users, user, LIST_WINDOW, hit, item, &click)) return;
    if (hit_is(hit, IS_LIST_CLICK)) {
        put_text(item, HIT_ITEM_OWN_LIST_ID, get_text(item, HIT_ITEM_LIST_ID));
        put_text(item, HIT_ITEM_OWN_LIST_NAME, get_text(item, HIT_ITEM_LIST_NAME));
    }
    copy_list(item, &click.item);
}

/* ---- After a purchase */

static void clear_window(Users *users, User *user, WindowKind kind, const Hit *purchase, const Values *item) {
    Window window;
    Click oldest;
    if (!find_window(users, user, kind, purchase, item, &window)) return;
    if (window_oldest(window, INT64_MIN, &oldest) && oldest.time <= purchase->time) window_clear(window);
}

void clear_clicks(Users *users, User *user, const PendingHit *purchase) {
    if (!users->out->settings->item_attribution.clear_after_purchase) return;
    Values item;
    for (Reader items = reader_of(field_text(purchase, HIT_ITEMS)); next_item(&items, purchase->dictionary, &item);) {
        clear_window(users, user, LIST_WINDOW, &purchase->hit, &item);
        clear_window(users, user, PROMOTION_WINDOW, &purchase->hit, &item);
    }
    clear_window(users, user, GENERAL_PROMOTION_WINDOW, &purchase->hit, NULL);
}
