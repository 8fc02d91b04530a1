#include "rules/touch.h"

#include "formats/url.h"
#include "rules/referrals.h"

/* All that an event says of where it came from. */
typedef struct {
    const Settings *settings;
    int brand;
    Text page;
    Touch collected, parameters, utm;
    uint64_t click_ids; /* a bit for each of the settings' click ids that is filled */
    Text ads_campaign, ads_campaign_id;
    bool is_arrival; /* an event whose `source` is about traffic, and not the app's word for a button or a feed */
    bool ignores_referrer;
} Evidence;

static void read_query(Evidence *event, Arena *arena) {
    static const Text names[] = {TEXT_CONSTANT("utm_source"),   TEXT_CONSTANT("utm_medium"),
                                 TEXT_CONSTANT("utm_campaign"), TEXT_CONSTANT("utm_content"),
                                 TEXT_CONSTANT("utm_term"),     TEXT_CONSTANT("utm_id")};
    Touch *utm = &event->utm;
    Text *tags[] = {&utm->source, &utm->medium, &utm->campaign, &utm->content, &utm->term, &utm->campaign_id};
    uint64_t tags_met = 0, ids_met = 0; /* only a name's first occurrence counts, even if it is empty */
    for (Text query = url_query(event->page), name, value; query_next(&query, &name, &value);) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (name.length != names[i].length || tags_met >> i & 1) continue;
            if (!text_equals_ignoring_case(name, names[i])) continue;
            tags_met |= BIT(i);
            *tags[i] = filled(url_decode(value, arena));
        }
        for (size_t i = 0; i < event->settings->click_ids.count; i++) {
            Text id = event->settings->click_ids.items[i].name;
            if (name.length != id.length || ids_met >> i & 1 || !text_equals_ignoring_case(name, id)) continue;
            ids_met |= BIT(i);
            if (filled(url_decode(value, arena)).data) event->click_ids |= BIT(i);
        }
    }
}

/* ---- 1. Tags */

static bool is_whole(const Touch *tags) {
    return tags->source.data && tags->medium.data;
}

static const Touch *tags_as_sent(const Evidence *event) {
    if (is_whole(&event->collected)) return &event->collected;
    if (is_whole(&event->parameters)) return &event->parameters;
    if (is_whole(&event->utm) || !event->is_arrival) return &event->utm;
    if (touch_exists(&event->collected)) return &event->collected;
    return touch_exists(&event->parameters) ? &event->parameters : &event->utm;
}

/* ---- 2. False referrals */

static bool is_referral(const Touch *touch) {
    return text_equals_ignoring_case(touch->medium, TEXT("referral"));
}

static bool is_discarded(const Evidence *event, const Touch *tags) {
    if (!is_referral(tags) || is_referral(&event->utm)) return false;
    return event->ignores_referrer || is_false_referral(event->settings, event->brand, tags, event->page);
}

/* ---- 3. Click ids */

bool looks_unpaid(Text medium) {
    return !medium.data || text_equals_ignoring_case(medium, TEXT("(none)")) ||
           text_equals_ignoring_case(medium, TEXT("organic")) || text_equals_ignoring_case(medium, TEXT("referral"));
}

static bool is_placeholder(Text campaign) {
    return text_equals(campaign, TEXT("(organic)")) || text_equals(campaign, TEXT("(referral)")) ||
           text_equals(campaign, TEXT("(direct)"));
}

static bool is_google_ads(Text source, Text medium) {
    return text_equals(source, TEXT("google")) && text_equals(medium, TEXT("cpc"));
}

/* An id that proves payment beats one that does not. NULL if there is none. */
static const ClickId *best_click_id(const Evidence *event) {
    const ClickId *best = NULL;
    for (uint64_t left = event->click_ids; left;) {
        const ClickId *id = &event->settings->click_ids.items[take_lowest_bit(&left)];
        if (!best || (id->paid && !best->paid)) best = id;
    }
    return best;
}

/* Gives the id that set the source and medium, or NULL. Tags that someone set on purpose survive, unless the accounts
 * of Google Ads and GA4 are linked: GA4 then ignores them. */
static const ClickId *apply_click_id(const Evidence *event, Touch *touch) {
    const ClickId *id = best_click_id(event);
    if (!id) return NULL;
    bool is_linked = id->paid && is_google_ads(id->source, id->medium) && event->ads_campaign.data;
    if (!is_linked && !(id->paid ? looks_unpaid(touch->medium) : !touch->source.data && !touch->medium.data))
        return NULL;
    touch->source = id->source;
    touch->medium = id->medium;
    if (id->paid && is_placeholder(touch->campaign)) touch->campaign = NO_TEXT;
    if (is_linked) {
        touch->campaign = event->ads_campaign;
        touch->campaign_id = event->ads_campaign_id;
    }
    return id;
}

/* ---- 4. Campaign */

static void complete_campaign(const Evidence *event, Touch *touch) {
    touch->campaign = text_or(touch->campaign, event->utm.campaign);
    touch->campaign_id = text_or(touch->campaign_id, event->utm.campaign_id);
    if (touch->campaign.data || !is_google_ads(touch->source, touch->medium)) return;
    /* So that auto-tagged clicks meet their spend. */
    touch->campaign = event->ads_campaign;
    touch->campaign_id = text_or(event->ads_campaign_id, touch->campaign_id);
}

static const ClickId *judge_evidence(Evidence *event, Arena *arena, Touch *touch) {
    read_query(event, arena);
    const Touch *tags = tags_as_sent(event);
    *touch = is_discarded(event, tags) ? (Touch){0} : *tags;
    const ClickId *id = apply_click_id(event, touch);
    if (touch_exists(touch)) complete_campaign(event, touch);
    return id;
}

/* ---- Where an event holds all that */

/* Google's own two ids also arrive as a column and as a parameter. */
static uint64_t click_ids_outside_url(const EventFacts *facts) {
    bool gclid = fact_field(facts, FIELD_COLLECTED_GCLID).data || fact_text(facts, facts->parameters.gclid).data;
    bool dclid = fact_field(facts, FIELD_COLLECTED_DCLID).data || fact_text(facts, facts->parameters.dclid).data;
    uint64_t ids = 0;
    for (size_t i = 0; (gclid || dclid) && i < facts->settings->click_ids.count; i++) {
        Text name = facts->settings->click_ids.items[i].name;
        if ((gclid && text_equals(name, TEXT("gclid"))) || (dclid && text_equals(name, TEXT("dclid")))) ids |= BIT(i);
    }
    return ids;
}

/* As most events do. */
static bool says_nothing(const EventFacts *facts) {
    const KnownParameters *sent = &facts->parameters;
    bool has_column = false;
    for (FieldId field = FIELD_COLLECTED_MANUAL_CAMPAIGN_NAME; field <= FIELD_COLLECTED_DCLID; field++)
        has_column |= event_has(facts->event, field);
    return !has_column && !sent->source && !sent->medium && !sent->campaign && !sent->content && !sent->term &&
           !sent->gclid && !sent->dclid && !sent->ignore_referrer && !url_query(facts->url_as_sent).data;
}

void read_touch(const EventFacts *facts, Hit *hit, Values *fields) {
    if (says_nothing(facts)) return;
    const KnownParameters *sent = &facts->parameters;
    Evidence event = {
        .settings = facts->settings,
        .brand = facts->brand,
        .page = facts->url_as_sent,
        .collected = {fact_field(facts, FIELD_COLLECTED_MANUAL_SOURCE),
                      fact_field(facts, FIELD_COLLECTED_MANUAL_MEDIUM),
                      fact_field(facts, FIELD_COLLECTED_MANUAL_CAMPAIGN_NAME),
                      fact_field(facts, FIELD_COLLECTED_MANUAL_CONTENT), fact_field(facts, FIELD_COLLECTED_MANUAL_TERM),
                      fact_field(facts, FIELD_COLLECTED_MANUAL_CAMPAIGN_ID)},
        .parameters = {fact_text(facts, sent->source), fact_text(facts, sent->medium), fact_text(facts, sent->campaign),
                       fact_text(facts, sent->content), fact_text(facts, sent->term),
                       fact_text(facts, sent->campaign_id)},
        .click_ids = click_ids_outside_url(facts),
        .ads_campaign = fact_field(facts, FIELD_LAST_CLICK_GOOGLE_ADS_CAMPAIGN_CAMPAIGN_NAME),
        .ads_campaign_id = fact_field(facts, FIELD_LAST_CLICK_GOOGLE_ADS_CAMPAIGN_CAMPAIGN_ID),
        .is_arrival = hit->kind == KIND_PAGE_VIEW || hit->kind == KIND_SESSION_START || hit->kind == KIND_FIRST_VISIT ||
                      hit->kind == KIND_CAMPAIGN,
        .ignores_referrer = text_equals_ignoring_case(fact_text(facts, sent->ignore_referrer), TEXT("true"))};
    hit_mark(hit, IGNORES_REFERRER, event.ignores_referrer && hit->kind == KIND_PAGE_VIEW);
    Touch touch;
    const ClickId *id = judge_evidence(&event, &facts->event->arena, &touch);
    if (touch_exists(&touch)) put_touch(fields, &touch);
    hit_mark(hit, HAS_CLICK_ID, id != NULL);
    hit_mark(hit, HAS_PAID_CLICK_ID, id && id->paid);
}

Touch touch_of_arrival(const Settings *settings, Touch tags, Text page, Arena *arena) {
    Evidence event = {.settings = settings, .page = page, .parameters = tags, .is_arrival = true};
    Touch touch;
    judge_evidence(&event, arena, &touch);
    return touch;
}
