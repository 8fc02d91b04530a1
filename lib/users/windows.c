#include "users/windows.h"

#include "hits/hit_item.h"

Window window_of(Users *users, User *user, WindowKind kind, const int64_t *session_id, bool by_name, Text item) {
    Buffer *key = &users->key;
    key->size = 0;
    buffer_add_byte(key, (char)kind);
    if (session_id) buffer_add_signed(key, *session_id);
    if (item.data) {
        buffer_add_byte(key, (char)by_name);
        buffer_add_text(key, item);
    }
    return (Window){users, user, buffer_text(key)};
}

static KeyedEntry *oldest_entry(Window window) {
    return keyed_history_find(&window.users->windows, &window.user->clicks, window.key);
}

static bool unpack_click(Window window, const KeyedEntry *entry, Click *click) {
    if (!entry) return false;
    Reader reader = reader_of(keyed_entry_note(entry));
    click->time = entry->time;
    return next_item(&reader, window.users->out->dictionary, &click->item);
}

bool window_newest(Window window, Click *click) {
    const KeyedEntry *oldest = oldest_entry(window);
    return oldest && unpack_click(window, oldest->newest, click);
}

bool window_oldest(Window window, int64_t since, Click *click) {
    KeyedEntry *entry = oldest_entry(window);
    while (entry && entry->time < since) entry = keyed_history_drop(&window.users->windows, entry);
    return unpack_click(window, entry, click);
}

static void append_click(Window window, const Click *click) {
    Users *users = window.users;
    const uint64_t kept = BITS(HIT_ITEM_CLICK_RANK, HIT_ITEM_CREATIVE_SLOT) | BIT(HIT_ITEM_LIST_CLICK_ID) |
                          BIT(HIT_ITEM_PROMOTION_CLICK_ID);
    users->note.size = 0;
    pack_values(&users->note, &click->item, kept, HIT_ITEM_LAYOUT, users->out->dictionary);
    keyed_history_add(&users->windows, &window.user->clicks, window.key, click->time, buffer_text(&users->note));
}

bool window_add(Window window, const Click *click) {
    Users *users = window.users;
    while (users->windows.count >= users->window_capacity) {
        if (!users->out->settings->item_attribution.evict_oldest) return false;
        keyed_history_drop(&users->windows, users->windows.all.first);
        users->window_evictions++;
    }
    append_click(window, click);
    return true;
}

void window_replace_newest(Window window, const Click *click) {
    keyed_history_drop_newest(&window.users->windows, oldest_entry(window));
    append_click(window, click);
}

void window_clear(Window window) {
    keyed_history_drop_key(&window.users->windows, &window.user->clicks, window.key);
}
