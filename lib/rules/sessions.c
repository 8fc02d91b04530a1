#include "rules/sessions.h"

#include "formats/url.h"
#include "rules/channels.h"
#include "rules/custom_channels.h"
#include "rules/gate.h"
#include "users/session_hits.h"

/* ---- Which events make a session */

void read_session_marks(const EventFacts *facts, Hit *hit) {
    if (facts->user.data && facts->has_session_id) {
        hit_mark(hit, HAS_SESSION, true);
        hit->session_id = facts->session_id;
    }
    int64_t number;
    hit_mark(hit, IS_ENGAGED, parameter_int(facts->parameters.session_engaged, &number) && number == 1);
    if (parameter_int(facts->parameters.engagement_time_msec, &number)) hit->engagement_msec = number;
    hit_mark(hit, HAS_OVERSIZED_AMOUNT, !count_is_summable(hit->engagement_msec));
}

Text event_hostname(const EventFacts *facts) {
    Text hostname = fact_field(facts, FIELD_DEVICE_WEB_INFO_HOSTNAME);
    return hostname.data ? hostname : url_host(facts->url);
}

/* ---- What they add up to */

enum { ENGAGED_MSEC = 10000, ENGAGED_VIEWS = 2 };

static void count_event(SessionSummary *summary, const PendingHit *event) {
    const Hit *hit = &event->hit;
    if (hit->day.date != NO_DATE && (summary->day.date == NO_DATE || hit->day.date < summary->day.date)) {
        summary->day.date = hit->day.date;
    }
    if (!hit_is(hit, LACKS_TIMESTAMP)) {
        summary->started_at = summary->has_times ? LESSER(summary->started_at, hit->time) : hit->time;
        summary->ended_at = summary->has_times ? GREATER(summary->ended_at, hit->time) : hit->time;
        summary->has_times = true;
    }
    summary->events++;
    summary->engagement_msec += sum_of_count(hit->engagement_msec);
    summary->page_views += hit->kind == KIND_PAGE_VIEW;
    summary->screen_views += hit->kind == KIND_SCREEN_VIEW;
    summary->key_events += hit_is(hit, IS_KEY_EVENT) && !event->is_repeat;
    summary->is_engaged |= hit_is(hit, IS_ENGAGED);
    if (hit->kind == KIND_PURCHASE && !event->is_repeat) revenue_add(&summary->revenue, event);
    if (hit->kind == KIND_SESSION_START && !summary->has_session_start) {
        summary->has_session_start = true;
        summary->start_touch = touch_of(event);
    }
}

static void judge_engagement(SessionSummary *summary) {
    summary->is_engaged_by_rule = summary->engagement_msec > ENGAGED_MSEC || summary->key_events > 0 ||
                                  summary->page_views + summary->screen_views >= ENGAGED_VIEWS;
}

/* ---- GA4's own answer */

void read_ga4_answer(const EventFacts *facts, Values *fields) {
    Touch told = {.source = fact_field(facts, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_SOURCE),
                  .medium = fact_field(facts, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_MEDIUM),
                  .campaign = fact_field(facts, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_CAMPAIGN_NAME)};
    if (touch_exists(&told)) {
        put_text(fields, HIT_GA4_CHANNEL,
                 fact_field(facts, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_DEFAULT_CHANNEL_GROUP));
    } else {
        told = (Touch){.source = fact_field(facts, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_SOURCE),
                       .medium = fact_field(facts, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_MEDIUM),
                       .campaign = fact_field(facts, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_CAMPAIGN_NAME)};
    }
    put_text(fields, HIT_GA4_SOURCE, told.source);
    put_text(fields, HIT_GA4_MEDIUM, told.medium);
    put_text(fields, HIT_GA4_CAMPAIGN, told.campaign);
}

/* ---- The session's own touch */

static Touch touch_by_model(SourceModel model, const SessionSummary *summary) {
    if (model == MODEL_SESSION_START && summary->has_session_start) return summary->start_touch;
    const Values *fields = &summary->fields;
    Touch ga4 = {get_text(fields, HIT_GA4_SOURCE), get_text(fields, HIT_GA4_MEDIUM), get_text(fields, HIT_GA4_CAMPAIGN),
                 NO_TEXT, NO_TEXT};
    if (model != MODEL_GA4 || !touch_exists(&ga4)) return summary->first_touch;
    /* GA4's answer has no content or term. The session's own belong to it if they came with the same source. */
    if (text_equals(ga4.source, summary->first_touch.source) && text_equals(ga4.medium, summary->first_touch.medium)) {
        ga4.content = summary->first_touch.content;
        ga4.term = summary->first_touch.term;
    }
    return ga4;
}

static void complete_traffic(Output *out, TrafficSource *traffic) {
    traffic->touch = touch_as_reported(traffic->touch);
    if (!traffic->channel.data) traffic->channel = default_channel(out->settings, &traffic->touch, &out->scratch);
}

/* ---- Last non-direct */

void recall_source(Users *users, const Session *session, SessionSource *source) {
    recall_session(users, session, source);
    complete_traffic(users->out, &source->own);
    if (!source->last_non_direct.touch.source.data) source->last_non_direct = source->own;
    complete_traffic(users->out, &source->last_non_direct);
}

/* Its own unless that is direct; then that of the latest earlier non-direct session in the lookback. */
static TrafficSource last_non_direct(Users *users, const Session *session, const TrafficSource *own) {
    if (!is_direct(own->touch.source)) return *own;
    const Session *latest = latest_session(&session->user->non_direct_history, session_start(session));
    if (!latest || session_start(session) - session_start(latest) > users->out->settings->sessions.lookback)
        return *own;
    SessionSource earlier;
    recall_source(users, latest, &earlier);
    return earlier.own;
}

void summarise_session(Users *users, const Session *session, SessionSummary *summary) {
    Output *out = users->out;
    const Settings *settings = out->settings;
    memset(summary, 0, offsetof(SessionSummary, fields));
    summary->session = session;
    summary->day = (Day){session->user->brand, NO_DATE};
    for (uint32_t i = 0; i < session->hits.count; i++) count_event(summary, hit_at(out, &session->hits, i));
    judge_engagement(summary);
    fold_fields(out, session, &summary->fields);
    summary->first_touch = touch_in(&summary->fields);
    const PendingHit *landing = first_with(out, session, ANY_KIND, HIT_URL);
    summary->landing_page = field_text(landing, HIT_URL);
    summary->exit_page = field_text(last_with(out, session, ANY_KIND, HIT_URL), HIT_URL);

    SessionSource *source = &summary->source;
    source->key = session_key(session->user->id, session->id, &out->scratch);
    source->own.touch = touch_by_model(settings->sessions.model, summary);
    source->own.landing_page = text_or(field_text(landing, HIT_URL_AS_SENT), summary->landing_page);
    complete_traffic(out, &source->own);
    source->last_non_direct = last_non_direct(users, session, &source->own);
    source->exclusion =
        gate_judge(settings, summary->day.brand, &summary->fields, source->last_non_direct.touch.source);
    if (settings->has_custom_channels && !source->exclusion.rule.data)
        source->labels = label_session(settings, &source->own, &source->last_non_direct, &out->scratch);
}
