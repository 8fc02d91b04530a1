#include "engine/schedule/session_steps.h"

#include "engine/schedule/item_steps.h"
#include "engine/schedule/refund_steps.h"
#include "rules/gate.h"
#include "rules/persons.h"
#include "tables/conversion_touches.h"
#include "tables/exclusions.h"
#include "tables/model.h"

int compare_hits(const void *a, const void *b) {
    const PendingHit *first = a, *second = b;
    return hit_compare_fully(&first->hit, &second->hit, first->dictionary);
}

/* Hits pass in order of event_timestamp, which is event order unless a device's clock or a late arrival has a say. */
static void sort_hits(const Output *out, List *hits) {
    for (uint32_t i = 0; i < hits->count; i++) {
        const PendingHit *pending = hit_at(out, hits, i);
        if (!pending->is_late && hit_ordering_time(&pending->hit) == pending->hit.time) continue;
        list_sort(hits, compare_hits);
        return;
    }
}

static bool is_transaction(const PendingHit *pending) {
    return pending->hit.kind == KIND_PURCHASE && !pending->is_repeat;
}

/* The rows that any hit gives once it has passed the gate. `source` is NULL for one without a session, whose
 * transaction is an outcome. */
static void report_trade(Output *out, const PendingHit *pending, const SessionSource *source) {
    if (source && is_transaction(pending)) report_transaction(out, pending, source, source);
    if (pending->credited_items.data) report_credited_items(out, pending);
}

void release_session(Users *users, User *user, Session *session) {
    Output *out = users->out;
    if (!out->needs->sessions) {
        remember_session(users, user, session, &(SessionSource){0});
        return;
    }
    sort_hits(out, &session->hits);
    SessionSummary summary;
    summarise_session(users, session, &summary);
    if (summary.source.exclusion.rule.data) {
        report_excluded_session(out, &summary);
    } else {
        report_session(out, &summary);
        if (needs_any(out->needs, WHOLE_HISTORY_TABLES)) note_session_activity(out, &summary);
        for (uint32_t i = 0; i < session->hits.count; i++)
            report_trade(out, hit_at(out, &session->hits, i), &summary.source);
    }
    /* An excluded session still feeds the lookbacks. Its memory is packed while the hits that it quotes are there. */
    List hits = session->hits;
    session->hits = (List){0};
    remember_session(users, user, session, &summary.source);
    for (uint32_t i = 0; i < hits.count; i++) pending_hit_free(users, hit_at(out, &hits, i));
    list_free(&users->pool, &hits);
    arena_reset(&out->scratch);
}

static Exclusion judge_hit(Users *users, const PendingHit *pending, const Session *closed, SessionSource *source) {
    if (!closed) return gate_judge_alone(users->out->settings, pending);
    recall_source(users, closed, source);
    return source->exclusion;
}

void release_lone_hit(Users *users, const PendingHit *pending, const Session *closed) {
    Output *out = users->out;
    SessionSource source;
    Exclusion exclusion = judge_hit(users, pending, closed, &source);
    if (exclusion.rule.data) {
        report_excluded_event(out, pending, exclusion);
    } else {
        report_lone_event(out, pending, closed != NULL);
        if (is_transaction(pending) && needs_any(out->needs, WHOLE_HISTORY_TABLES)) note_lone_transaction(out, pending);
        report_trade(out, pending, closed ? &source : NULL);
    }
    arena_reset(&out->scratch);
}

static bool is_excluded(Users *users, User *user, const PendingHit *pending) {
    if (!users->out->settings->gate.is_configured) return false;
    SessionSource source;
    const Session *session =
        hit_is(&pending->hit, HAS_SESSION) ? find_session(users, user, pending->hit.session_id) : NULL;
    return judge_hit(users, pending, session, &source).rule.data != NULL;
}

static bool is_conversion(const Needs *needs, const Hit *hit) {
    return hit_is(hit, IS_KEY_EVENT) && needs_table(needs, TABLE_CONVERSION_TOUCHES);
}

static bool concerns_refunds(const Needs *needs, const Hit *hit) {
    return (hit->kind == KIND_PURCHASE || hit->kind == KIND_REFUND) && needs_any(needs, REFUND_TABLES);
}

void queue_outcome(Users *users, User *user, const PendingHit *pending) {
    const Needs *needs = users->out->needs;
    bool awaits_source = is_transaction(pending) && !hit_is(&pending->hit, HAS_SESSION) && needs->sessions;
    if (pending->is_repeat ||
        !(awaits_source || is_conversion(needs, &pending->hit) || concerns_refunds(needs, &pending->hit)))
        return;
    PendingHit *copy = pending_hit_new(users, &pending->hit, pending->packed, pending->owns_packed);
    if (!copy) return;
    copy->lost_session = pending->lost_session;
    copy->awaits_source = awaits_source;
    append_outcome(user, copy);
}

static void release_outcome(Users *users, User *user, const PendingHit *pending) {
    const Needs *needs = users->out->needs;
    const Hit *hit = &pending->hit;
    SessionSource source;
    if (pending->awaits_source)
        report_transaction(users->out, pending, NULL,
                           recall_credited_session(users, user, hit, &source) ? &source : NULL);
    if (is_conversion(needs, hit)) report_conversion(users, user, pending);
    if (concerns_refunds(needs, hit))
        (hit->kind == KIND_PURCHASE ? note_refundable : release_refund)(users, user, pending);
}

void release_outcomes(Users *users, User *user) {
    while (user->first_outcome && user->first_outcome->hit.time < heap_first_time(&user->open_sessions)) {
        PendingHit *pending = user->first_outcome;
        user->first_outcome = pending->next;
        if (!is_excluded(users, user, pending)) release_outcome(users, user, pending);
        pending_hit_free(users, pending);
        arena_reset(&users->out->scratch);
    }
}
