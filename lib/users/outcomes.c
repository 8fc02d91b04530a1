#include "users/outcomes.h"

#include "rules/sessions.h"
#include "tables/conversion_touches.h"
#include "tables/refunds.h"

static bool is_conversion(const Needs *needs, const Hit *hit) {
    return hit->flags & IS_KEY_EVENT && needs_table(needs, TABLE_CONVERSION_TOUCHES);
}

static bool concerns_refunds(const Needs *needs, const Hit *hit) {
    return (hit->kind == KIND_PURCHASE || hit->kind == KIND_REFUND) && needs_any(needs, REFUND_TABLES);
}

void append_outcome(User *user, PendingHit *pending) {
    *(user->first_outcome ? &user->last_outcome->next : &user->first_outcome) = pending;
    user->last_outcome = pending;
}

void queue_outcome(Users *users, User *user, const PendingHit *pending) {
    const Needs *needs = users->out->needs;
    if (pending->is_repeat || !(is_conversion(needs, &pending->hit) || concerns_refunds(needs, &pending->hit))) return;
    PendingHit *copy = pending_hit_new(users, &pending->hit, pending->packed, pending->owns_packed);
    if (copy) append_outcome(user, copy);
}

void release_outcomes(Users *users, User *user) {
    const Needs *needs = users->out->needs;
    while (user->first_outcome && user->first_outcome->hit.time < heap_first_time(&user->open_sessions)) {
        PendingHit *pending = user->first_outcome;
        user->first_outcome = pending->next;
        bool counts = !is_excluded(users, user, pending);
        if (counts && is_conversion(needs, &pending->hit)) report_conversion(users, user, pending);
        if (counts && concerns_refunds(needs, &pending->hit)) {
            (pending->hit.kind == KIND_PURCHASE ? note_refundable : report_refund)(users, user, pending);
        }
        pending_hit_free(users, pending);
        arena_reset(&users->out->scratch);
    }
}
