#include "users/user.h"

#include "users/history.h"
#include "users/windows.h"

void users_init(Users *users, const Memory *memory, Output *out, size_t window_capacity) {
    *users =
        (Users){.out = out, .seed = hash_random_seed(), .window_capacity = window_capacity, .user_size = sizeof(User)};
    users->pool.arena.memory = users->key.memory = users->note.memory = memory;
    users_reset(users);
}

void users_reset(Users *users) {
    pool_reset(&users->pool);
    users->sessions = (HashTable){0};
    users->windows = users->notes = (KeyedHistory){.pool = &users->pool, .seed = users->seed};
    users->instant = (List){0};
}

void users_free(Users *users) {
    arena_free(&users->pool.arena);
    buffer_free(&users->key);
    buffer_free(&users->note);
}

bool users_failed(const Users *users) {
    return users->pool.arena.failed || users->key.failed || users->note.failed || output_failed(users->out);
}

User *user_new(Users *users, uint64_t key, int brand, Text id) {
    User *user = pool_alloc(&users->pool, users->user_size);
    if (!user) return NULL;
    *user = (User){.key = key, .brand = brand, .id = pool_copy(&users->pool, id), .held_until = INT64_MIN};
    if (users->user_size > sizeof *user) memset(user + 1, 0, users->user_size - sizeof *user);
    return users->pool.arena.failed ? NULL : user;
}

void user_free(Users *users, User *user) {
    List *lists[] = {&user->waiting.heap, &user->waiting.queue, &user->open_sessions, &user->history.list,
                     &user->non_direct_history.list};
    for (size_t i = 0; i < COUNT_OF(lists); i++) list_free(&users->pool, lists[i]);
    pool_give_back_text(&users->pool, user->id);
    pool_give_back(&users->pool, user, users->user_size);
}

PendingHit *pending_hit_new(Users *users, const Hit *hit, Text packed, bool copy) {
    PendingHit *pending = pool_alloc(&users->pool, sizeof *pending + (copy ? packed.length : 0));
    if (!pending) return NULL;
    *pending = (PendingHit){{.time = hit->time}, *hit, users->out->dictionary, packed, .owns_packed = copy};
    if (copy) {
        char *own = memcpy(pending + 1, packed.data, packed.length);
        pending->packed.data = own;
        pending->hit.fields.data = own + (hit->fields.data - packed.data);
        if (hit->user.data) pending->hit.user.data = own + (hit->user.data - packed.data);
    }
    return pending;
}

void pending_hit_free(Users *users, PendingHit *pending) {
    pool_give_back_text(&users->pool, pending->credited_items);
    pool_give_back(&users->pool, pending, sizeof *pending + (pending->owns_packed ? pending->packed.length : 0));
}

Session *session_for(Users *users, User *user, const Hit *hit) {
    if (!hit_is(hit, HAS_SESSION)) return NULL;
    Session *session = find_session(users, user, hit->session_id);
    if (!session) return open_session(users, user, hit->session_id, hit->time);
    if (session->memory.data) return session;
    session->last_time = GREATER(session->last_time, hit->time);
    if (hit->time < session->node.time) {
        session->node.time = hit->time;
        heap_update(&user->open_sessions, &session->node);
    }
    return session;
}

void user_admit(Users *users, User *user, PendingHit *pending) {
    /* Now, so that a session does not close while one of its events is known to be waiting. */
    session_for(users, user, &pending->hit);
    if (pending->hit.time < waiting_first_time(&user->waiting)) user->held_until = INT64_MIN;
    waiting_add(&users->pool, &user->waiting, &pending->node);
}

int64_t first_session_closes_at(const Users *users, const User *user) {
    const Session *session = heap_first(&user->open_sessions);
    if (!session) return END_OF_TIME;
    int64_t idle_at = session->last_time + GREATER(users->out->settings->sessions.hold, 1);
    return LESSER(idle_at, session->node.time + LONGEST_SESSION + 1);
}

static int64_t first_entry_expires_at(const KeyedEntries *history, int64_t span) {
    return history->first ? history->first->time + span + 1 : END_OF_TIME;
}

void user_forget(Users *users, User *user, int64_t watermark) {
    const Settings *settings = users->out->settings;
    watermark = LESSER(watermark, waiting_first_time(&user->waiting));
    bool clicks_are_spent = settings->item_attribution.same_session && !user->open_sessions.count;
    keyed_history_drop_before(&users->windows, &user->clicks,
                              clicks_are_spent ? END_OF_TIME : watermark - click_span(settings));
    keyed_history_drop_before(&users->notes, &user->notes, watermark - history_span(users->out));
    forget_sessions_before(users, user, watermark - history_span(users->out));
}

static int64_t first_hit_passes_at(const User *user) {
    return waiting_count(&user->waiting) ? waiting_first_time(&user->waiting) + 1 : END_OF_TIME;
}

int64_t user_rows_due(const Users *users, const User *user) {
    return GREATER(LESSER(first_hit_passes_at(user), first_session_closes_at(users, user)), user->held_until);
}

void user_dues(const Users *users, const User *user, int64_t dues[DUE_KINDS]) {
    dues[DUE_HIT] = first_hit_passes_at(user);
    dues[DUE_VISIT] = LESSER(first_session_closes_at(users, user),
                             first_entry_expires_at(&user->clicks, click_span(users->out->settings)));
    const Timeline *history = &user->history;
    int64_t span = history_span(users->out);
    int64_t session_expires_at =
        history->first < history->list.count ? timeline_at(history, history->first)->node.time + span + 1 : END_OF_TIME;
    dues[DUE_HISTORY] = LESSER(session_expires_at, first_entry_expires_at(&user->notes, span));
    for (int kind = 0; kind < DUE_KINDS; kind++) dues[kind] = GREATER(dues[kind], user->held_until);
}

int64_t user_forgotten_at(const Users *users, const User *user) {
    if (user_rows_due(users, user) != END_OF_TIME) return END_OF_TIME;
    int64_t latest = INT64_MIN / 2;
    const KeyedEntries *lists[] = {&user->clicks, &user->notes};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const KeyedEntry *entry = lists[i]->first; entry; entry = entry->of_owner.after)
            latest = GREATER(latest, entry->time);
    }
    const Timeline *history = &user->history;
    if (history->first < history->list.count)
        latest = GREATER(latest, timeline_at(history, history->list.count - 1)->node.time);
    return latest + GREATER(history_span(users->out), click_span(users->out->settings)) + 1;
}

int64_t user_unreleased_since(const User *user) {
    int64_t outcome = user->first_outcome ? user->first_outcome->hit.time : END_OF_TIME;
    return LESSER(LESSER(outcome, waiting_first_time(&user->waiting)), heap_first_time(&user->open_sessions));
}

static void widen(HitBounds *bounds, const PendingHit *pending, int64_t from_time, int32_t from_date) {
    const Hit *hit = &pending->hit;
    if (hit->time < from_time || hit->day.date < from_date) return;
    *bounds =
        (HitBounds){LESSER(bounds->first_time, hit->time), LESSER(bounds->first_date, hit->day.date),
                    GREATER(bounds->last_date, hit->day.date), bounds->has_purchase || hit->kind == KIND_PURCHASE};
}

HitBounds user_unreleased(const Users *users, const User *user, int64_t from_time, int32_t from_date) {
    HitBounds bounds = {END_OF_TIME, INT32_MAX, NO_DATE, false};
    for (uint32_t i = 0; i < waiting_count(&user->waiting); i++)
        widen(&bounds, waiting_hit_at(users, user, i), from_time, from_date);
    for (const PendingHit *pending = user->first_outcome; pending; pending = pending->next)
        widen(&bounds, pending, from_time, from_date);
    for (uint32_t i = 0; i < user->open_sessions.count; i++) {
        const List *hits = &((const Session *)user->open_sessions.items[i])->hits;
        for (uint32_t j = 0; j < hits->count; j++) widen(&bounds, hit_at(users->out, hits, j), from_time, from_date);
    }
    return bounds;
}

void append_outcome(User *user, PendingHit *pending) {
    *(user->first_outcome ? &user->last_outcome->next : &user->first_outcome) = pending;
    user->last_outcome = pending;
}
