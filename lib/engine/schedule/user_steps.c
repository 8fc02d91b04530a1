#include "engine/schedule/user_steps.h"

#include "engine/schedule/item_steps.h"
#include "engine/schedule/session_steps.h"
#include "rules/item_attribution.h"
#include "rules/orders.h"
#include "tables/checks.h"
#include "tables/exclusions.h"

void leave_outlasted_session(Users *users, User *user, PendingHit *pending) {
    Hit *hit = &pending->hit;
    const Session *session = hit_is(hit, HAS_SESSION) ? find_session(users, user, hit->session_id) : NULL;
    if (LIKELY(!session || hit->time - session_start(session) <= LONGEST_SESSION)) return;
    hit->flags &= ~(HitFlags)HAS_SESSION;
    pending->lost_session = true;
}

static void pass_hit(Users *users, User *user, PendingHit *pending) {
    overflow_step(users->out->overflow);
    Session *session = session_for(users, user, &pending->hit);
    bool is_of_closed_session = session && session->memory.data;
    users->late_events += is_of_closed_session && !pending->is_late;
    check_event(users->out, &pending->hit, pending->is_late || is_of_closed_session);
    if (is_purchase_with_id(&pending->hit)) judge_purchase(users, user, pending);
    if (pending->is_repeat) report_repeated_purchase(users->out, pending);
    if (hit_is(&pending->hit, HAS_ITEMS) && !pending->is_repeat) credit_items(users, user, pending);
    if (pending->hit.kind == KIND_PURCHASE && !pending->is_repeat) clear_clicks(users, user, pending);
    queue_outcome(users, user, pending);
    if (session && !is_of_closed_session && users->out->needs->sessions) {
        list_push(&users->pool, &session->hits, pending);
    } else {
        if (users->out->needs->sessions && !session) lend_touch(users, user, pending);
        if (users->out->needs->sessions) release_lone_hit(users, pending, session);
        pending_hit_free(users, pending);
    }
}

typedef enum { INSTANT_PASSED, INSTANT_HELD, WINDOWS_ARE_FULL } Passage;

static Passage put_back(Users *users, User *user, Passage why) {
    const List *instant = &users->instant;
    for (uint32_t i = 0; i < instant->count; i++) waiting_add(&users->pool, &user->waiting, instant->items[i]);
    return why;
}

/* A click counts for every event of its own timestamp, so the hits of one instant pass together, clicks first. */
static Passage pass_instant(Users *users, User *user, int64_t watermark) {
    List *instant = &users->instant;
    instant->count = 0;
    for (int64_t time = waiting_first_time(&user->waiting); waiting_first_time(&user->waiting) == time;) {
        PendingHit *pending = (PendingHit *)waiting_take_first(&user->waiting);
        leave_outlasted_session(users, user, pending);
        if (UNLIKELY(is_purchase_with_id(&pending->hit)) && users->is_live &&
            purchase_counts_at(&pending->hit) >= watermark)
            user->held_until = purchase_counts_at(&pending->hit) + 1;
        list_push(&users->pool, instant, pending);
    }
    if (UNLIKELY(user->held_until > watermark)) return put_back(users, user, INSTANT_HELD);
    if (instant->count > 1) list_sort(instant, compare_hits);
    if (!remember_clicks(users, user, instant)) return put_back(users, user, WINDOWS_ARE_FULL);
    for (uint32_t i = 0; i < instant->count; i++) pass_hit(users, user, instant->items[i]);
    return INSTANT_PASSED;
}

bool user_pass(Users *users, User *user, int64_t time) {
    Passage passage = INSTANT_PASSED;
    user->held_until = INT64_MIN;
    while (passage == INSTANT_PASSED && waiting_first_time(&user->waiting) < time && !users->pool.arena.failed)
        passage = pass_instant(users, user, time);
    return passage != WINDOWS_ARE_FULL;
}

bool user_advance(Users *users, User *user, int64_t watermark) {
    if (!user_pass(users, user, watermark)) return false;
    watermark = LESSER(watermark, waiting_first_time(&user->waiting)); /* all else waits behind a hit that is held */
    if (UNLIKELY(users->pool.arena.failed)) return true;
    while (user->open_sessions.count && first_session_closes_at(users, user) <= watermark) {
        release_session(users, user, heap_first(&user->open_sessions));
        if (UNLIKELY(users->pool.arena.failed)) return true;
    }
    release_outcomes(users, user);
    if (watermark != END_OF_TIME) user_forget(users, user, watermark);
    return true;
}
