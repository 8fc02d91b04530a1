#include "users/lent_touches.h"

/* Notes are keyed by their stretch of time, a reach long. Of a bot's many in one, the first few and the last stay. */
enum { MOST_IN_A_STRETCH = 16 };

typedef struct {
    char bytes[1 + sizeof(int64_t)];
} StretchKey;

static Text stretch_key(int64_t stretch, StretchKey *key) {
    key->bytes[0] = 'l';
    store64(key->bytes + 1, (uint64_t)stretch);
    return (Text){key->bytes, sizeof key->bytes};
}

void keep_touch(Users *users, User *user, const PendingHit *event, int64_t reach) {
    StretchKey room;
    Text key = stretch_key(event->hit.time / reach, &room);
    KeyedEntry *oldest = keyed_history_find(&users->notes, &user->notes, key);
    int count = 0;
    for (const KeyedEntry *entry = oldest; entry; entry = entry->newer) count++;
    if (count >= MOST_IN_A_STRETCH) keyed_history_drop_newest(&users->notes, oldest);
    Touch touch = touch_of(event);
    const Text parts[] = {touch.source, touch.medium, touch.campaign, touch.content, touch.term, touch.campaign_id};
    users->note.size = 0;
    buffer_add_varint(&users->note, event->hit.flags);
    for (size_t i = 0; i < COUNT_OF(parts); i++) buffer_add_counted(&users->note, parts[i]);
    keyed_history_add(&users->notes, &user->notes, key, event->hit.time, buffer_text(&users->note));
}

bool find_kept_touch(Users *users, const Session *session, int64_t reach, Touch *touch, HitFlags *flags) {
    const KeyedEntries *notes = &session->user->notes;
    int64_t start = session_start(session);
    const KeyedEntry *latest = NULL;
    for (int64_t stretch = start / reach - 1; notes->first && stretch <= start / reach; stretch++) {
        StretchKey room;
        const KeyedEntry *entry = keyed_history_find(&users->notes, notes, stretch_key(stretch, &room));
        for (; entry; entry = entry->newer) {
            bool is_within_reach = entry->time <= start && start - entry->time <= reach;
            if (is_within_reach && (!latest || entry->time >= latest->time)) latest = entry;
        }
    }
    if (!latest) return false;
    Reader note = reader_of(keyed_entry_note(latest));
    *flags = (HitFlags)read_varint(&note);
    Text *parts[] = {&touch->source,  &touch->medium, &touch->campaign,
                     &touch->content, &touch->term,   &touch->campaign_id};
    for (size_t i = 0; i < COUNT_OF(parts); i++) *parts[i] = read_counted(&note);
    return true;
}
