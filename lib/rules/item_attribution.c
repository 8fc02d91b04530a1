#include "rules/item_attribution.h"

#include "hits/hit_item.h"
#include "rules/promotions.h"
#include "tables/item_lists.h"

#define CLICK_RANKING BITS(HIT_ITEM_CLICK_RANK, HIT_ITEM_CLICK_POSITION)

static bool remember_hit_clicks(Users *users, User *user, const PendingHit *pending, int64_t rank) {
    const Hit *hit = &pending->hit;
    Values fields, line;
    hit_read(hit, BIT(HIT_ITEMS) | BIT(HIT_PROMOTION), pending->dictionary, &fields);
    char id_text[ID_TEXT_MAX];
    Text id = needs_table(users->out->needs, TABLE_ATTRIBUTED_ITEMS) ? hit_event_id(hit, id_text) : TEXT("");
    Reader lines = reader_of(get_text(&fields, HIT_ITEMS));
    for (int64_t position = 0; hit->flags & IS_LIST_CLICK && next_item(&lines, pending->dictionary, &line);
         position++) {
        if (!has_list(&line)) continue;
        put_int(&line, HIT_ITEM_CLICK_RANK, rank);
        put_int(&line, HIT_ITEM_CLICK_POSITION, position);
        put_text(&line, HIT_ITEM_LIST_CLICK_ID, id);
        Text key = window_key(users, LIST_WINDOW, hit, &line);
        if (!window_note(users, user, key, hit->time, &line,
                         CLICK_RANKING | HIT_ITEM_LIST | BIT(HIT_ITEM_LIST_CLICK_ID)))
            return false;
    }
    return hit->kind != KIND_SELECT_PROMOTION || remember_promotion_clicks(users, user, hit, &fields, rank, id);
}

bool remember_clicks(Users *users, User *user, const List *instant) {
    const PendingHit *previous = NULL;
    int64_t rank = 0;
    for (uint32_t i = 0; i < instant->count; i++) {
        const PendingHit *pending = instant->items[i];
        if (!(pending->hit.flags & HAS_ITEMS) ||
            !(pending->hit.flags & IS_LIST_CLICK || pending->hit.kind == KIND_SELECT_PROMOTION))
            continue;
        rank += previous && hit_compare_order(&previous->hit, &pending->hit, pending->dictionary) != 0;
        if (!remember_hit_clicks(users, user, pending, rank)) return false;
        previous = pending;
    }
    return true;
}

/* Items that are shown or clicked in a list keep it. Any other takes its click's list whole. */
static void credit_list(Users *users, User *user, const Hit *hit, Values *line) {
    if (hit->kind == KIND_VIEW_ITEM_LIST || hit->kind == KIND_SELECT_ITEM) return;
    Values click;
    if (!window_click(users, user, window_key(users, LIST_WINDOW, hit, line), hit->time, &click)) return;
    if (hit->flags & IS_LIST_CLICK) {
        put_text(line, HIT_ITEM_OWN_LIST_ID, get_text(line, HIT_ITEM_LIST_ID));
        put_text(line, HIT_ITEM_OWN_LIST_NAME, get_text(line, HIT_ITEM_LIST_NAME));
    }
    copy_values(line, &click, HIT_ITEM_LIST | BIT(HIT_ITEM_LIST_CLICK_ID));
}

static void clear_window(Users *users, User *user, WindowKind kind, const Hit *purchase, const Values *line) {
    Text key = window_key(users, kind, purchase, line);
    const KeyedEntry *click = key.data ? keyed_history_find(&users->windows, &user->clicks, key) : NULL;
    if (click && click->time <= purchase->time) keyed_history_drop_key(&users->windows, &user->clicks, key);
}

void clear_clicks(Users *users, User *user, const PendingHit *purchase) {
    if (!users->out->settings->item_attribution.clear_after_purchase) return;
    Values fields, line;
    hit_read(&purchase->hit, BIT(HIT_ITEMS), purchase->dictionary, &fields);
    for (Reader lines = reader_of(get_text(&fields, HIT_ITEMS)); next_item(&lines, purchase->dictionary, &line);) {
        clear_window(users, user, LIST_WINDOW, &purchase->hit, &line);
        clear_window(users, user, PROMOTION_WINDOW, &purchase->hit, &line);
    }
    clear_window(users, user, GENERAL_PROMOTION_WINDOW, &purchase->hit, &line);
}

void credit_items(Users *users, User *user, PendingHit *pending) {
    Output *out = users->out;
    if (!needs_any(out->needs, ITEM_TABLES)) return;
    bool waits_for_gate = out->settings->gate.is_configured;
    ItemEvent event;
    item_event_begin(out, pending, &event);
    users->note.size = 0;
    Values line;
    for (Reader lines = reader_of(get_text(&event.fields, HIT_ITEMS)); next_item(&lines, pending->dictionary, &line);) {
        if (user->clicks.first) credit_list(users, user, &pending->hit, &line);
        if (user->clicks.first) credit_promotion(users, user, &pending->hit, &line);
        if (waits_for_gate) {
            pack_values(&users->note, &line, ALL_FIELDS, HIT_ITEM_LAYOUT, pending->dictionary);
        } else {
            report_line(out, &event, &line);
        }
    }
    if (waits_for_gate) {
        pending->credited_items = pool_copy(&users->pool, buffer_text(&users->note));
    } else {
        count_promotions_named(out, pending, &event.fields);
    }
    arena_reset(&out->scratch);
}
