#include "rules/sessions.h"

#include "formats/url.h"
#include "rules/channels.h"
#include "rules/custom_channels.h"
#include "rules/events.h"
#include "rules/gate.h"
#include "rules/referrals.h"
#include "rules/touch.h"
#include "users/lent_touches.h"
#include "users/session_hits.h"

/* ---- Which events make a session */

void read_session_marks(const EventFacts *facts, Hit *hit) {
    bool is_background =
        is_listed(facts->settings->sessions.background_events, event_text(facts->event, FIELD_EVENT_NAME));
    if (facts->user.data && facts->has_session_id && !is_background) {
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
    summary->is_new_user |= hit->kind == KIND_FIRST_VISIT;
    /* The events that open a session carry the flag before anyone can have engaged. */
    summary->is_engaged |= hit_is(hit, IS_ENGAGED) && hit->kind != KIND_SESSION_START && hit->kind != KIND_FIRST_VISIT;
    if (hit->kind == KIND_PURCHASE && !event->is_repeat) revenue_add(&summary->revenue, event);
    if (hit->kind == KIND_AD_IMPRESSION) summary->ad_revenue_usd += ad_revenue_of(event);
    if (hit->kind == KIND_SESSION_START && !summary->session_start) summary->session_start = event;
}

static void judge_engagement(SessionSummary *summary) {
    summary->is_engaged_by_rule = summary->engagement_msec > ENGAGED_MSEC || summary->key_events > 0 ||
                                  summary->page_views + summary->screen_views >= ENGAGED_VIEWS;
    summary->is_engaged |= summary->is_engaged_by_rule;
}

/* ---- Where it began and ended: at page views, and at other events only if none has a page */

static void find_pages(const Output *out, SessionSummary *summary) {
    const Session *session = summary->session;
    const PendingHit *landing = summary->page_views ? first_with(out, session, KIND_PAGE_VIEW, HIT_URL) : NULL;
    EventKind kind = landing ? KIND_PAGE_VIEW : ANY_KIND;
    if (!landing) landing = first_with(out, session, kind, HIT_URL);
    summary->landing_page = field_text(landing, HIT_URL);
    summary->source.own.landing_page = text_or(field_text(landing, HIT_URL_AS_SENT), summary->landing_page);
    if (landing) summary->exit_page = field_text(last_with(out, session, kind, HIT_URL), HIT_URL);
    if (summary->page_views)
        summary->landing_referrer = field_text(first_of_kind(out, session, KIND_PAGE_VIEW), HIT_REFERRER);
    if (summary->screen_views)
        summary->landing_screen = field_text(first_with(out, session, KIND_SCREEN_VIEW, HIT_SCREEN), HIT_SCREEN);
}

/* Unless it is a false referral, as judged against the landing page. */
static bool is_credible(const SessionSummary *summary, const Touch *touch) {
    return touch_exists(touch) &&
           !is_false_referral(summary->users->out->settings, summary->day.brand, touch, summary->landing_page);
}

/* ---- GA4's own answer: the cross-channel record. Exports without one show their nearest record in `ga4_*`. */

void read_ga4_answer(const EventFacts *facts, Values *fields) {
    Touch told = {.source = fact_field(facts, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_SOURCE),
                  .medium = fact_field(facts, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_MEDIUM),
                  .campaign = fact_field(facts, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_CAMPAIGN_NAME),
                  .campaign_id = fact_field(facts, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_CAMPAIGN_ID)};
    Text label = fact_field(facts, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_DEFAULT_CHANNEL_GROUP);
    Text ads_campaign = fact_field(facts, FIELD_LAST_CLICK_GOOGLE_ADS_CAMPAIGN_CAMPAIGN_NAME);
    if (told.source.data) put_int(fields, HIT_GA4_IS_ANSWER, 1);
    if (!touch_exists(&told) && ads_campaign.data) {
        told = (Touch){.source = TEXT("google"), .medium = TEXT("cpc"), .campaign = ads_campaign};
    } else if (!touch_exists(&told)) {
        told = (Touch){.source = fact_field(facts, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_SOURCE),
                       .medium = fact_field(facts, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_MEDIUM),
                       .campaign = fact_field(facts, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_CAMPAIGN_NAME)};
    }
    if (!told.campaign_id.data && ads_campaign.data && text_equals(told.campaign, ads_campaign))
        told.campaign_id = fact_field(facts, FIELD_LAST_CLICK_GOOGLE_ADS_CAMPAIGN_CAMPAIGN_ID);
    put_text(fields, HIT_GA4_SOURCE, told.source);
    put_text(fields, HIT_GA4_MEDIUM, told.medium);
    put_text(fields, HIT_GA4_CAMPAIGN, told.campaign);
    put_text(fields, HIT_GA4_CAMPAIGN_ID, told.campaign_id);
    put_text(fields, HIT_GA4_CHANNEL, label);
}

/* From the first event that has an answer, else from the first with any record. */
static TrafficSource told_by_ga4(const Output *out, SessionSummary *summary) {
    Values *fields = &summary->fields;
    summary->has_answer = has(fields, HIT_GA4_IS_ANSWER);
    if (summary->has_answer)
        take_fields(first_with(out, summary->session, ANY_KIND, HIT_GA4_IS_ANSWER), hit_fields_folded(FOLD_GA4),
                    fields);
    return (TrafficSource){.touch = {.source = get_text(fields, HIT_GA4_SOURCE),
                                     .medium = get_text(fields, HIT_GA4_MEDIUM),
                                     .campaign = get_text(fields, HIT_GA4_CAMPAIGN),
                                     .campaign_id = get_text(fields, HIT_GA4_CAMPAIGN_ID)},
                           .channel = get_text(fields, HIT_GA4_CHANNEL)};
}

/* ---- The session's own touch */

#define LENDING_REACH (30 * MICROS_PER_SECOND)

typedef struct {
    Touch touch;
    Text origin;
    bool is_paid_click;
} OwnTouch;

static OwnTouch as_sent(Touch touch, HitFlags flags) {
    return (OwnTouch){touch, flags & HAS_CLICK_ID ? TEXT("click_id") : TEXT("tags"), (flags & HAS_PAID_CLICK_ID) != 0};
}

/* Apps report the campaign that opened them a moment before the session starts. */
void lend_touch(Users *users, User *user, const PendingHit *event) {
    if (event->hit.kind == KIND_CAMPAIGN && user->id.data && has_touch(event))
        keep_touch(users, user, event, LENDING_REACH);
}

static Touch first_user_touch(const Output *out, const Session *session) {
    const PendingHit *event = first_with(out, session, ANY_KIND, HIT_FIRST_USER_SOURCE);
    return (Touch){.source = field_text(event, HIT_FIRST_USER_SOURCE),
                   .medium = field_text(event, HIT_FIRST_USER_MEDIUM),
                   .campaign = field_text(event, HIT_FIRST_USER_CAMPAIGN)};
}

/* The first of these: an event's, a lent one, the referrer, and what brought a new user. */
static OwnTouch own_touch(Output *out, const SessionSummary *summary) {
    const Session *session = summary->session;
    bool by_start = out->settings->sessions.model == MODEL_SESSION_START && summary->session_start;
    const PendingHit *tagged = by_start ? summary->session_start : first_with_touch(out, session);
    if (tagged && has_touch(tagged)) return as_sent(touch_of(tagged), tagged->hit.flags);

    Touch touch;
    HitFlags flags;
    if (find_kept_touch(summary->users, session, LENDING_REACH, &touch, &flags)) return as_sent(touch, flags);

    touch = touch_of_referrer(summary->landing_referrer, &out->scratch);
    if (is_credible(summary, &touch) && !hit_is(&first_of_kind(out, session, KIND_PAGE_VIEW)->hit, IGNORES_REFERRER))
        return (OwnTouch){touch, TEXT("referrer"), false};

    touch = summary->is_new_user ? first_user_touch(out, session) : (Touch){0};
    if (is_credible(summary, &touch) && !is_direct(touch.source)) return (OwnTouch){touch, TEXT("first_user"), false};
    return (OwnTouch){.origin = TEXT("none")};
}

static void complete_traffic(Output *out, TrafficSource *traffic) {
    traffic->touch = touch_as_reported(traffic->touch);
    if (!traffic->channel.data) traffic->channel = default_channel(out->settings, &traffic->touch, &out->scratch);
}

/* GA4's record has no content, term or landing page. Ours belong to it if they came with the same source and medium. */
static bool lend_details(const TrafficSource *ours, TrafficSource *told) {
    Touch a = touch_as_reported(ours->touch), b = touch_as_reported(told->touch);
    if (!same_source_and_medium(&a, &b)) return false;
    told->touch.content = ours->touch.content;
    told->touch.term = ours->touch.term;
    told->landing_page = ours->landing_page;
    if (!told->touch.campaign_id.data && text_equals(a.campaign, b.campaign)) told->touch.campaign_id = a.campaign_id;
    return true;
}

/* ---- Last non-direct */

void recall_source(Users *users, const Session *session, SessionSource *source) {
    recall_session(users, session, source);
    complete_traffic(users->out, &source->own);
    if (!source->last_non_direct.touch.source.data) source->last_non_direct = source->own;
    complete_traffic(users->out, &source->last_non_direct);
}

/* Its own unless that is direct; then that of the latest earlier non-direct session in the lookback. */
static void find_last_non_direct(SessionSummary *summary) {
    const Session *session = summary->session;
    SessionSource *source = &summary->source;
    source->last_non_direct = source->own;
    summary->last_non_direct_origin = is_direct(source->own.touch.source) ? TEXT("none") : TEXT("own");
    if (!is_direct(source->own.touch.source)) return;
    const Session *latest = latest_session(&session->user->non_direct_history, session_start(session));
    if (!latest || session_start(session) - session_start(latest) > summary->users->out->settings->sessions.lookback)
        return;
    SessionSource earlier;
    recall_source(summary->users, latest, &earlier);
    source->last_non_direct = earlier.own;
    summary->last_non_direct_origin = TEXT("earlier_session");
}

static void find_source(Output *out, SessionSummary *summary) {
    SessionSource *source = &summary->source;
    TrafficSource told = told_by_ga4(out, summary);
    OwnTouch own = own_touch(out, summary);
    source->own.touch = own.touch;
    summary->source_origin = own.origin;
    bool agrees = touch_exists(&told.touch) && lend_details(&source->own, &told);
    if (out->settings->sessions.model == MODEL_GA4 && touch_exists(&told.touch)) {
        source->own.touch = told.touch;
        summary->source_origin = TEXT("ga4");
        agrees = true;
    }
    /* Only GA4 can tell Performance Max from Search. */
    if (summary->has_answer && agrees) source->own.channel = told.channel;
    complete_traffic(out, &source->own);
    find_last_non_direct(summary);
    if (!summary->has_answer) return;

    /* GA4 knows Google Ads, other devices and the days before the first export, so its answer is what reports use. */
    summary->differs_from_answer = !lend_details(&source->last_non_direct, &told);
    bool missed_the_click = own.is_paid_click && looks_unpaid(told.touch.medium);
    if (out->settings->sessions.ignores_ga4_answer || missed_the_click || !is_credible(summary, &told.touch)) return;
    source->last_non_direct = told;
    complete_traffic(out, &source->last_non_direct);
    summary->last_non_direct_origin = TEXT("ga4");
}

void summarise_session(Users *users, const Session *session, SessionSummary *summary) {
    Output *out = users->out;
    const Settings *settings = out->settings;
    memset(summary, 0, offsetof(SessionSummary, fields));
    summary->users = users;
    summary->session = session;
    summary->day = (Day){session->user->brand, NO_DATE};
    for (uint32_t i = 0; i < session->hits.count; i++) count_event(summary, hit_at(out, &session->hits, i));
    judge_engagement(summary);
    fold_fields(out, session, &summary->fields);
    find_pages(out, summary);
    find_source(out, summary);

    SessionSource *source = &summary->source;
    source->key = session_key(session->user->id, session->id, &out->scratch);
    source->date = summary->day.date;
    source->device = device_in(&summary->fields);
    source->exclusion =
        gate_judge(settings, summary->day.brand, &summary->fields, source->last_non_direct.touch.source);
    if (settings->has_custom_channels && !source->exclusion.rule.data)
        source->labels = label_session(settings, &source->own, &source->last_non_direct, &out->scratch);
}
