#include "users/frozen_user.h"

#include "users/history.h"
#include "users/horizons.h"
#include "users/windows.h"

enum { WAS_LATE = 1, WAS_REPEAT = 2, LOST_SESSION = 4, AWAITS_SOURCE = 8 };

typedef struct {
    const Output *out;
    FrozenUser header;
    Buffer *buffer;
    size_t piece_start;
    PieceCutter cut;
    void *context;
} Freezer;

static void begin_piece(Freezer *freezer) {
    Buffer *buffer = freezer->buffer;
    freezer->piece_start = buffer->size;
    buffer_add_varint(buffer, (uint64_t)freezer->header.brand);
    buffer_add_counted(buffer, freezer->header.id);
    buffer_add_signed(buffer, freezer->header.rows_due);
    buffer_add_signed(buffer, freezer->header.forgotten_at);
    buffer_add_signed(buffer, freezer->header.last_date);
}

static Buffer *begin_entry(Freezer *freezer, FrozenKind kind) {
    overflow_step(freezer->out->overflow);
    if (freezer->cut && freezer->buffer->size - freezer->piece_start > FROZEN_PIECE_SIZE) {
        freezer->cut(freezer->context);
        begin_piece(freezer);
    }
    buffer_add_byte(freezer->buffer, (char)kind);
    return freezer->buffer;
}

static void freeze_hit(Freezer *freezer, FrozenKind kind, const PendingHit *pending) {
    Buffer *buffer = begin_entry(freezer, kind);
    buffer_add_byte(buffer,
                    (char)((pending->is_late ? WAS_LATE : 0) | (pending->is_repeat ? WAS_REPEAT : 0) |
                           (pending->lost_session ? LOST_SESSION : 0) | (pending->awaits_source ? AWAITS_SOURCE : 0)));
    buffer_add_counted(buffer, pending->packed);
    buffer_add_counted(buffer, pending->credited_items);
}

static void freeze_session(Freezer *freezer, const Session *session) {
    Buffer *buffer = begin_entry(freezer, session->memory.data ? REMEMBERED_SESSION : OPEN_SESSION);
    buffer_add_signed(buffer, session->id);
    buffer_add_signed(buffer, session->node.time);
    if (session->memory.data) {
        buffer_add_counted(buffer, session->memory);
        return;
    }
    buffer_add_signed(buffer, session->last_time);
    for (uint32_t i = 0; i < session->hits.count; i++) freeze_hit(freezer, HIT_OF_THAT_SESSION, session->hits.items[i]);
}

static void freeze_keyed_entries(Freezer *freezer, FrozenKind kind, const KeyedEntries *history) {
    for (const KeyedEntry *entry = history->first; entry; entry = entry->of_owner.after) {
        Buffer *buffer = begin_entry(freezer, kind);
        buffer_add_signed(buffer, entry->time);
        buffer_add_counted(buffer, keyed_entry_key(entry));
        buffer_add_counted(buffer, keyed_entry_note(entry));
    }
}

void user_freeze(const Users *users, const User *user, Buffer *buffer, PieceCutter cut, void *context) {
    HitBounds unreleased = user_unreleased(users, user, INT64_MIN, NO_DATE);
    bool may_be_refunded = unreleased.has_purchase && needs_any(users->out->needs, REFUND_TABLES);
    FrozenUser header = {user->brand, user->id, user_rows_due(users, user), user_forgotten_at(users, user),
                         .last_date = may_be_refunded ? INT32_MAX : unreleased.last_date};
    Freezer freezer = {users->out, header, buffer, 0, cut, context};
    begin_piece(&freezer);
    for (uint32_t i = user->history.first; i < user->history.list.count; i++) {
        freeze_session(&freezer, timeline_at(&user->history, i));
    }
    for (uint32_t i = 0; i < user->open_sessions.count; i++) freeze_session(&freezer, user->open_sessions.items[i]);
    for (uint32_t i = 0; i < waiting_count(&user->waiting); i++)
        freeze_hit(&freezer, WAITING_HIT, waiting_hit_at(users, user, i));
    for (const PendingHit *pending = user->first_outcome; pending; pending = pending->next)
        freeze_hit(&freezer, OUTCOME, pending);
    freeze_keyed_entries(&freezer, CLICK, &user->clicks);
    freeze_keyed_entries(&freezer, NOTE, &user->notes);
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

bool frozen_next_entry(Reader *rest, FrozenEntry *entry) {
    if (rest->at == rest->end || rest->failed) return false;
    uint64_t kind = read_varint(rest);
    *entry = (FrozenEntry){.kind = (FrozenKind)LESSER(kind, NOTE)};
    if (kind <= OPEN_SESSION) {
        entry->session_id = read_signed(rest);
        entry->time = read_time(rest);
    } else if (kind <= OUTCOME) {
        entry->flags = read_varint(rest);
    } else {
        entry->time = read_time(rest);
        entry->key = read_counted(rest);
    }
    if (kind == OPEN_SESSION) {
        entry->last_time = read_time(rest);
        rest->failed |= entry->last_time < entry->time;
    } else {
        entry->packed = read_counted(rest);
        rest->failed |= kind > NOTE || !(kind >= CLICK ? entry->key : entry->packed).data;
    }
    if (is_frozen_hit(entry)) entry->credited_items = read_counted(rest);
    return !rest->failed;
}

static PendingHit *thaw_hit(Users *users, const User *user, const FrozenEntry *entry) {
    Hit hit;
    if (!hit_unpack(entry->packed, users->out->settings, &hit) || hit.day.brand != user->brand) return NULL;
    PendingHit *pending = pending_hit_new(users, &hit, entry->packed, true);
    if (!pending) return NULL;
    pending->is_thawed = true;
    pending->lost_session = entry->flags & LOST_SESSION;
    if (pending->lost_session) pending->hit.flags &= ~(HitFlags)HAS_SESSION;
    pending->awaits_source = entry->flags & AWAITS_SOURCE;
    pending->is_late = entry->flags & WAS_LATE;
    pending->is_repeat = entry->flags & WAS_REPEAT;
    pending->credited_items = pool_copy(&users->pool, entry->credited_items);
    return pending;
}

static bool thaw_session(Users *users, User *user, const FrozenEntry *entry) {
    int64_t id = entry->session_id;
    Session *session = find_session(users, user, id) ? NULL : open_session(users, user, id, entry->time);
    if (!session) return false;
    if (entry->kind == OPEN_SESSION) {
        session->last_time = entry->last_time;
    } else {
        remember_packed_session(users, user, session, entry->packed);
    }
    return true;
}

static bool thaw_entry(Users *users, User *user, const FrozenEntry *entry) {
    if (entry->kind <= OPEN_SESSION) return thaw_session(users, user, entry);
    if (entry->kind >= CLICK) {
        bool is_click = entry->kind == CLICK;
        keyed_history_add(is_click ? &users->windows : &users->notes, is_click ? &user->clicks : &user->notes,
                          entry->key, entry->time, entry->packed);
        return true;
    }
    PendingHit *pending = thaw_hit(users, user, entry);
    if (!pending) return false;
    if (entry->kind == HIT_OF_THAT_SESSION)
        return user->recent && !user->recent->memory.data && list_push(&users->pool, &user->recent->hits, pending);
    if (entry->kind == WAITING_HIT) return waiting_add(&users->pool, &user->waiting, &pending->node);
    append_outcome(user, pending);
    return heap_first_time(&user->open_sessions) <= user->first_outcome->hit.time;
}

bool user_thaw(Users *users, User *user, FrozenUser frozen) {
    for (FrozenEntry entry; frozen_next_entry(&frozen.rest, &entry);) {
        overflow_step(users->out->overflow);
        if (!thaw_entry(users, user, &entry) || users->pool.arena.failed) return false;
    }
    if (waiting_first_time(&user->waiting) < frozen.rows_due - 1) user->held_until = frozen.rows_due;
    return !frozen.rest.failed;
}

static bool has_expired(const Output *out, const FrozenEntry *entry, int64_t watermark) {
    if (entry->kind == CLICK) return entry->time < watermark - click_span(out->settings);
    return (entry->kind == REMEMBERED_SESSION || entry->kind == NOTE) && entry->time < watermark - history_span(out);
}

static bool renumber_entry(const Settings *settings, const FrozenEntry *entry, Excerpt *excerpt) {
    if (entry->kind == REMEMBERED_SESSION) return session_memory_renumber(entry->packed, excerpt);
    if (entry->kind == CLICK) return items_renumber(entry->packed, excerpt);
    return !is_frozen_hit(entry) ||
           (hit_renumber(entry->packed, settings, excerpt) && items_renumber(entry->credited_items, excerpt));
}

bool frozen_user_copy(const Output *out, Text bytes, const int64_t *watermarks, Excerpt *excerpt, Buffer *copy) {
    size_t start = copy->size;
    buffer_add_text(copy, bytes);
    FrozenUser user;
    if (copy->failed || !frozen_user_open((Text){copy->data + start, bytes.length}, out->settings, &user))
        return copy->failed;
    int64_t watermark = GREATER(LESSER(watermarks[user.brand], user.rows_due), INT64_MIN / 2) - LONGEST_HOLD - 1;
    char *to = (char *)user.rest.at;
    FrozenEntry entry;
    for (const char *from = to; frozen_next_entry(&user.rest, &entry); from = user.rest.at) {
        if (has_expired(out, &entry, watermark)) continue;
        if (!renumber_entry(out->settings, &entry, excerpt)) return false;
        if (to != from) memmove(to, from, (size_t)(user.rest.at - from));
        to += user.rest.at - from;
    }
    buffer_end_at(copy, to);
    return !user.rest.failed;
}
