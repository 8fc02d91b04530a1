#include "users/windows.h"

#include "hits/hit_item.h"

Text window_key(Users *users, WindowKind kind, const Hit *hit, const Values *line) {
    const Settings *settings = users->out->settings;
    bool per_session = settings->item_attribution.same_session;
    if (!hit->user.data || hit->flags & LACKS_TIMESTAMP || (per_session && !(hit->flags & HAS_SESSION))) return NO_TEXT;
    Buffer *key = &users->key;
    key->size = 0;
    buffer_add_byte(key, (char)kind);
    if (per_session) buffer_add_signed(key, hit->session_id);
    if (kind == GENERAL_PROMOTION_WINDOW) return buffer_text(key);
    Text id = filled(get_text(line, HIT_ITEM_ID)), name = filled(get_text(line, HIT_ITEM_NAME));
    if (!id.data && !name.data) return NO_TEXT;
    /* An id never equals a name. */
    bool by_name = settings->item_attribution.match_by_name ? name.data != NULL : id.data == NULL;
    buffer_add_byte(key, (char)by_name);
    buffer_add_text(key, by_name ? name : id);
    return buffer_text(key);
}

/* Of two clicks of one instant: by event order, then position, then the list's name and index. */
static bool is_later(const Users *users, Text click, Text other) {
    Reader first = reader_of(click), second = reader_of(other);
    return compare_packed(&first, &second, HIT_ITEM_CLICK_RANK, HIT_ITEM_CREATIVE_SLOT, HIT_ITEM_LAYOUT,
                          users->out->dictionary) > 0;
}

static bool make_room(Users *users) {
    KeyedHistory *windows = &users->windows;
    while (windows->count >= users->window_capacity) {
        if (!users->out->settings->item_attribution.evict_oldest) return false;
        keyed_history_drop(windows, windows->all.first);
        users->window_evictions++;
    }
    return true;
}

/* The last click model keeps one click an item. The first click model keeps one for each instant, since the first of
 * them expires before the others. */
bool window_note(Users *users, User *user, Text key, int64_t time, const Values *click, uint64_t fields) {
    if (!key.data) return true;
    users->note.size = 0;
    pack_values(&users->note, click, fields, HIT_ITEM_LAYOUT, users->out->dictionary);
    Text note = buffer_text(&users->note);
    bool first_wins = users->out->settings->item_attribution.first_click;
    KeyedEntry *oldest = keyed_history_find(&users->windows, &user->clicks, key),
               *newest = oldest ? oldest->newest : NULL;
    if (newest && newest->time > time) return true;
    if (newest && newest->time == time && is_later(users, note, keyed_entry_note(newest)) == first_wins) return true;
    if (newest && (newest->time == time || !first_wins)) {
        keyed_history_drop_newest(&users->windows, oldest);
    } else if (!make_room(users)) {
        return false;
    }
    keyed_history_add(&users->windows, &user->clicks, key, time, note);
    return true;
}

bool window_click(Users *users, User *user, Text key, int64_t time, Values *click) {
    KeyedEntry *memo = key.data ? keyed_history_find(&users->windows, &user->clicks, key) : NULL;
    while (memo && time - memo->time > click_span(users->out->settings))
        memo = keyed_history_drop(&users->windows, memo);
    if (!memo || memo->time > time) return false;
    Reader reader = reader_of(keyed_entry_note(memo));
    return next_item(&reader, users->out->dictionary, click);
}
