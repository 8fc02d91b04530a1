#include "rules/sessions.h"

#include "rules/channels.h"
#include "rules/gate.h"
#include "tables/attributed_items.h"
#include "tables/channel_performance.h"
#include "tables/checks.h"
#include "tables/exclusions.h"
#include "tables/page_views.h"
#include "tables/sessions.h"
#include "tables/transactions.h"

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

static Touch touch_by_model(SourceModel model, const SessionSummary *summary) {
    if (model == MODEL_SESSION_START && summary->has_session_start) return summary->start_touch;
    const Values *first = &summary->first;
    Touch ga4 = {get_text(first, HIT_GA4_SOURCE), get_text(first, HIT_GA4_MEDIUM), get_text(first, HIT_GA4_CAMPAIGN),
                 NO_TEXT, NO_TEXT};
    if (model != MODEL_GA4 || !touch_exists(&ga4)) return summary->first_touch;
    /* GA4's answer has no content or term. The session's own belong to it if they came with the same source. */
    if (text_equals(ga4.source, summary->first_touch.source) && text_equals(ga4.medium, summary->first_touch.medium)) {
        ga4.content = summary->first_touch.content;
        ga4.term = summary->first_touch.term;
    }
    return ga4;
}

/* Its own unless that is direct; then that of the latest earlier non-direct session in the lookback. */
static TrafficSource last_non_direct(Users *users, const Session *session, const TrafficSource *own) {
    if (!is_direct(own->touch.source)) return *own;
    const Timeline *earlier = &session->user->non_direct_history;
    uint32_t end = timeline_after(earlier, session->node.time);
    const Session *latest = end > earlier->first ? timeline_at(earlier, end - 1) : NULL;
    if (!latest || session->node.time - latest->node.time > users->out->settings->sessions.lookback) return *own;
    SessionSource visit;
    recall_session(users, latest, &visit);
    return visit.own;
}

static void describe_visit(Users *users, const Session *session, const SessionSummary *summary, SessionSource *visit) {
    Output *out = users->out;
    Touch touch = touch_as_reported(touch_by_model(out->settings->sessions.model, summary));
    Text landing_page = text_or(get_text(&summary->first, HIT_URL_AS_SENT), get_text(&summary->first, HIT_URL));
    visit->key = session_key(session->user->id, session->id, &out->scratch);
    visit->own = (TrafficSource){touch, default_channel(out->settings, &touch, &out->scratch), landing_page};
    visit->last_non_direct = last_non_direct(users, session, &visit->own);
    Exclusion exclusion =
        gate_judge(out->settings, summary->day.brand, &summary->first, visit->last_non_direct.touch.source);
    visit->excluded_by = exclusion.rule;
    visit->excluded_value = exclusion.value;
}

/* The rows that any hit gives once it has passed the gate. `visit` is NULL for one without a session. */
static void report_hit(Output *out, const PendingHit *pending, const SessionSource *visit) {
    if (pending->hit.kind == KIND_PURCHASE && !pending->is_repeat) report_transaction(out, pending, visit);
    if (pending->credited_items.data) report_credited_lines(out, pending);
}

static void report_session(Output *out, const Session *session, const SessionSummary *summary,
                           const SessionSource *visit) {
    Labels labels = {0};
    if (out->settings->has_custom_channels &&
        needs_any(out->needs, TABLE_BIT(TABLE_CHANNELS) | TABLE_BIT(TABLE_CHECKS))) {
        labels = label_session(out->settings, &visit->own, &visit->last_non_direct, &out->scratch);
    }
    add_session_row(out, session, summary, visit);
    add_channels_row(out, summary->day, visit, &labels);
    count_session_performance(out, summary, visit);
    check_session(out, summary, visit, &labels);
    report_page_views(out, &session->hits, summary->page_views, visit);
    for (uint32_t i = 0; i < session->hits.count; i++) {
        add_session_event_row(out, hit_at(out, &session->hits, i), visit, i + 1);
        report_hit(out, hit_at(out, &session->hits, i), visit);
    }
}

void release_session(Users *users, User *user, Session *session) {
    sort_hits(users->out, &session->hits);
    SessionSummary summary;
    summarise_session(users->out, &session->hits, &summary);
    SessionSource visit;
    describe_visit(users, session, &summary, &visit);
    if (visit.excluded_by.data) {
        report_excluded_session(users->out, user, &summary, &visit);
    } else {
        report_session(users->out, session, &summary, &visit);
    }
    /* An excluded session still feeds the lookbacks. Its memory is packed while the hits that it quotes are there. */
    List hits = session->hits;
    session->hits = (List){0};
    remember_session(users, user, session, &visit);
    for (uint32_t i = 0; i < hits.count; i++) pending_hit_free(users, hit_at(users->out, &hits, i));
    list_free(&users->pool, &hits);
    arena_reset(&users->out->scratch);
}

/* A hit without a session is judged alone. */
static Exclusion judge_hit(Users *users, const PendingHit *pending, const Session *closed, SessionSource *visit) {
    if (closed) {
        recall_session(users, closed, visit);
        return (Exclusion){visit->excluded_by, visit->excluded_value};
    }
    if (!users->out->settings->gate.is_configured) return (Exclusion){0};
    Values fields;
    hit_read(&pending->hit, ALL_FIELDS, pending->dictionary, &fields);
    return gate_judge(users->out->settings, pending->hit.day.brand, &fields, get_text(&fields, HIT_SOURCE));
}

void report_lone_hit(Users *users, const PendingHit *pending, const Session *closed) {
    Output *out = users->out;
    SessionSource visit;
    Exclusion exclusion = judge_hit(users, pending, closed, &visit);
    if (exclusion.rule.data) {
        report_excluded_event(out, pending, exclusion);
    } else if (closed) {
        report_hit(out, pending, &visit);
    } else {
        if (pending->hit.kind == KIND_PAGE_VIEW) report_lone_page_view(out, pending);
        add_session_event_row(out, pending, NULL, 0);
        report_hit(out, pending, NULL);
    }
    arena_reset(&out->scratch);
}

bool is_excluded(Users *users, User *user, const PendingHit *pending) {
    if (!users->out->settings->gate.is_configured) return false;
    SessionSource visit;
    const Session *session =
        pending->hit.flags & HAS_SESSION ? find_session(users, user, pending->hit.session_id) : NULL;
    return judge_hit(users, pending, session, &visit).rule.data != NULL;
}
