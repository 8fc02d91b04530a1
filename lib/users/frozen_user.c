#include "users/frozen_user.h"

#include "users/history.h"

/* After the header comes one entry after another, each starting with its kind. */
enum { REMEMBERED_SESSION, OPEN_SESSION, HIT_OF_THAT_SESSION, WAITING_HIT, OUTCOME, CLICK, NOTE };
enum { WAS_LATE = 1, WAS_REPEAT = 2, LOST_SESSION = 4, AWAITS_SOURCE = 8 };

static void freeze_hit(Buffer *buffer, int kind, const PendingHit *pending) {
    buffer_add_byte(buffer, (char)kind);
    buffer_add_byte(buffer,
                    (char)((pending->is_late ? WAS_LATE : 0) | (pending->is_repeat ? WAS_REPEAT : 0) |
                           (pending->lost_session ? LOST_SESSION : 0) | (pending->awaits_source ? AWAITS_SOURCE : 0)));
    buffer_add_counted(buffer, pending->packed);
    buffer_add_counted(buffer, pending->credited_items);
}

static void freeze_session(Buffer *buffer, const Session *session) {
    buffer_add_byte(buffer, session->memory.data ? REMEMBERED_SESSION : OPEN_SESSION);
    buffer_add_signed(buffer, session->id);
    buffer_add_signed(buffer, session->node.time);
    if (session->memory.data) {
        buffer_add_counted(buffer, session->memory);
        return;
    }
    buffer_add_signed(buffer, session->last_time);
    for (uint32_t i = 0; i < session->hits.count; i++) freeze_hit(buffer, HIT_OF_THAT_SESSION, session->hits.items[i]);
}

static void freeze_keyed_entries(Buffer *buffer, int kind, const KeyedEntries *history) {
    for (const KeyedEntry *entry = history->first; entry; entry = entry->of_owner.after) {
        buffer_add_byte(buffer, (char)kind);
        buffer_add_signed(buffer, entry->time);
        buffer_add_counted(buffer, keyed_entry_key(entry));
        buffer_add_counted(buffer, keyed_entry_note(entry));
    }
}

void user_freeze(const Users *users, const User *user, Buffer *buffer) {
    buffer_add_varint(buffer, (uint64_t)user->brand);
    buffer_add_counted(buffer, user->id);
    buffer_add_signed(buffer, user_rows_due(users, user));
    buffer_add_signed(buffer, user_forgotten_at(users, user));
    HitBounds unreleased = user_unreleased(user, INT64_MIN, NO_DATE);
    bool may_be_refunded = unreleased.has_purchase && needs_any(users->out->needs, REFUND_TABLES);
    buffer_add_signed(buffer, may_be_refunded ? INT32_MAX : unreleased.last_date);
    for (uint32_t i = user->history.first; i < user->history.list.count; i++) {
        freeze_session(buffer, timeline_at(&user->history, i));
    }
    for (uint32_t i = 0; i < user->open_sessions.count; i++) freeze_session(buffer, user->open_sessions.items[i]);
    for (uint32_t i = 0; i < user->waiting.count; i++) freeze_hit(buffer, WAITING_HIT, user->waiting.items[i]);
    for (const PendingHit *pending = user->first_outcome; pending; pending = pending->next)
        freeze_hit(buffer, OUTCOME, pending);
    freeze_keyed_entries(buffer, CLICK, &user->clicks);
    freeze_keyed_entries(buffer, NOTE, &user->notes);
}

bool frozen_user_open(Text bytes, const Settings *settings, FrozenUser *frozen) {
    Reader reader = reader_of(bytes);
    uint64_t brand = read_varint(&reader);
    frozen->brand = (int)brand;
    frozen->id = read_counted(&reader);
    frozen->rows_due = read_signed(&reader);
    frozen->forgotten_at = read_signed(&reader);
    frozen->last_date = read_signed(&reader);
    frozen->rest = reader;
    return !reader.failed && brand < settings->brands.count && frozen->rows_due > INT64_MIN;
}

static PendingHit *thaw_hit(Users *users, const User *user, Reader *reader) {
    uint64_t flags = read_varint(reader);
    Text packed = read_counted(reader), credited_items = read_counted(reader);
    Hit hit;
    if (!hit_unpack(packed, users->out->settings, &hit) || hit.day.brand != user->brand) return NULL;
    PendingHit *pending = pending_hit_new(users, &hit, packed, true);
    if (!pending) return NULL;
    pending->is_thawed = true;
    pending->lost_session = flags & LOST_SESSION;
    if (pending->lost_session) pending->hit.flags &= ~(HitFlags)HAS_SESSION;
    pending->awaits_source = flags & AWAITS_SOURCE;
    pending->is_late = flags & WAS_LATE;
    pending->is_repeat = flags & WAS_REPEAT;
    pending->credited_items = pool_copy(&users->pool, credited_items);
    return pending;
}

static bool thaw_session(Users *users, User *user, Reader *reader, bool is_open, Session **open) {
    int64_t id = read_signed(reader), time = read_time(reader);
    Session *session = find_session(users, user, id) ? NULL : open_session(users, user, id, time);
    *open = is_open ? session : NULL;
    if (!session) return false;
    if (is_open) {
        session->last_time = read_time(reader);
        return session->last_time >= time;
    }
    Text memory = read_counted(reader);
    if (memory.data) remember_packed_session(users, user, session, memory);
    return memory.data != NULL;
}

static bool thaw_keyed_entry(KeyedHistory *history, KeyedEntries *owner, Reader *reader) {
    int64_t time = read_time(reader);
    Text key = read_counted(reader), note = read_counted(reader);
    if (key.data) keyed_history_add(history, owner, key, time, note);
    return key.data != NULL;
}

static bool thaw_entry(Users *users, User *user, Reader *reader, Session **open) {
    uint64_t kind = read_varint(reader);
    if (kind == REMEMBERED_SESSION || kind == OPEN_SESSION)
        return thaw_session(users, user, reader, kind == OPEN_SESSION, open);
    if (kind == CLICK) return thaw_keyed_entry(&users->windows, &user->clicks, reader);
    if (kind == NOTE) return thaw_keyed_entry(&users->notes, &user->notes, reader);
    PendingHit *pending = kind <= OUTCOME ? thaw_hit(users, user, reader) : NULL;
    if (!pending) return false;
    if (kind == HIT_OF_THAT_SESSION) return *open && list_push(&users->pool, &(*open)->hits, pending);
    if (kind == WAITING_HIT) return heap_add(&users->pool, &user->waiting, &pending->node);
    append_outcome(user, pending);
    return heap_first_time(&user->open_sessions) <= user->first_outcome->hit.time;
}

User *user_thaw(Users *users, uint64_t key, FrozenUser frozen) {
    User *user = user_new(users, key, frozen.brand, frozen.id);
    Session *open = NULL;
    while (user && frozen.rest.at != frozen.rest.end) {
        if (!thaw_entry(users, user, &frozen.rest, &open) || frozen.rest.failed || users->pool.arena.failed)
            return NULL;
    }
    if (user && heap_first_time(&user->waiting) < frozen.rows_due - 1) user->held_until = frozen.rows_due;
    return user;
}
