#include "engine/schedule/user_steps.h"

#include "engine/schedule/item_steps.h"
#include "engine/schedule/session_steps.h"
#include "rules/item_attribution.h"
#include "rules/orders.h"
#include "tables/checks.h"
#include "tables/exclusions.h"

static void pass_hit(Users *users, User *user, PendingHit *pending) {
    overflow_step(users->out->overflow);
    Session *session = session_for(users, user, &pending->hit);
    bool is_of_closed_session = session && session->memory.data;
    users->late_events += is_of_closed_session && !pending->is_late;
    check_event(users->out, &pending->hit, pending->is_late || is_of_closed_session);
    if (pending->hit.kind == KIND_PURCHASE) note_purchase(users, user, pending);
    if (pending->is_repeat) report_repeated_purchase(users->out, pending);
    if (hit_is(&pending->hit, HAS_ITEMS) && !pending->is_repeat) credit_items(users, user, pending);
    if (pending->hit.kind == KIND_PURCHASE && !pending->is_repeat) clear_clicks(users, user, pending);
    queue_outcome(users, user, pending);
    if (session && !is_of_closed_session) {
        list_push(&users->pool, &session->hits, pending);
    } else {
        if (users->out->needs->sessions) release_lone_hit(users, pending, session);
        pending_hit_free(users, pending);
    }
}

/* A click counts for every event of its own timestamp, so the hits of one instant pass together, clicks first. */
static bool pass_instant(Users *users, User *user) {
    List *instant = &users->instant;
    instant->count = 0;
    for (int64_t time = heap_first_time(&user->waiting); heap_first_time(&user->waiting) == time;) {
        PendingHit *pending = heap_first(&user->waiting);
        heap_remove(&user->waiting, &pending->node);
        list_push(&users->pool, instant, pending);
    }
    if (instant->count > 1) list_sort(instant, compare_hits);
    if (!remember_clicks(users, user, instant)) {
        for (uint32_t i = 0; i < instant->count; i++) heap_add(&users->pool, &user->waiting, instant->items[i]);
        return false;
    }
    for (uint32_t i = 0; i < instant->count; i++) pass_hit(users, user, instant->items[i]);
    return true;
}

bool user_pass(Users *users, User *user, int64_t time) {
    while (heap_first_time(&user->waiting) < time && !users->pool.arena.failed) {
        if (!pass_instant(users, user)) return false;
    }
    return true;
}

bool user_advance(Users *users, User *user, int64_t watermark) {
    if (!user_pass(users, user, watermark)) return false;
    if (UNLIKELY(users->pool.arena.failed)) return true;
    while (user->open_sessions.count && first_session_closes_at(users, user) <= watermark) {
        release_session(users, user, heap_first(&user->open_sessions));
        if (UNLIKELY(users->pool.arena.failed)) return true;
    }
    release_outcomes(users, user);
    if (watermark != END_OF_TIME) user_forget(users, user, watermark);
    return true;
}
