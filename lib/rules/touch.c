#include "rules/touch.h"

#include "formats/url.h"

/* What the page's query says. */
typedef struct {
    Touch tags;
    uint64_t click_ids; /* a bit for each of the settings' click ids that is filled */
} UrlTags;

static UrlTags read_url(const EventFacts *facts) {
    static const Text names[] = {TEXT_CONSTANT("utm_source"), TEXT_CONSTANT("utm_medium"),
                                 TEXT_CONSTANT("utm_campaign"), TEXT_CONSTANT("utm_content"),
                                 TEXT_CONSTANT("utm_term")};
    UrlTags url = {0};
    Text *tags[] = {&url.tags.source, &url.tags.medium, &url.tags.campaign, &url.tags.content, &url.tags.term};
    Arena *arena = &facts->event->arena;
    uint64_t tags_met = 0, ids_met = 0; /* only a name's first occurrence counts, even if it is empty */
    for (Text query = url_query(facts->url_as_sent), name, value; query_next(&query, &name, &value);) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (name.length != names[i].length || tags_met >> i & 1) continue;
            if (!text_equals_ignoring_case(name, names[i])) continue;
            tags_met |= (uint64_t)1 << i;
            *tags[i] = filled(url_decode(value, arena));
        }
        for (size_t i = 0; i < facts->settings->click_ids.count; i++) {
            Text id = facts->settings->click_ids.items[i].name;
            if (name.length != id.length || ids_met >> i & 1 || !text_equals_ignoring_case(name, id)) continue;
            ids_met |= (uint64_t)1 << i;
            url.click_ids |= (uint64_t)(filled(url_decode(value, arena)).data != NULL) << i;
        }
    }
    return url;
}

/* The first of the three places that has any tag, taken whole. */
static Touch tags_as_sent(const EventFacts *facts, const UrlTags *url) {
    Touch collected = {
        fact_field(facts, FIELD_COLLECTED_MANUAL_SOURCE), fact_field(facts, FIELD_COLLECTED_MANUAL_MEDIUM),
        fact_field(facts, FIELD_COLLECTED_MANUAL_CAMPAIGN_NAME), fact_field(facts, FIELD_COLLECTED_MANUAL_CONTENT),
        fact_field(facts, FIELD_COLLECTED_MANUAL_TERM)};
    if (touch_exists(&collected)) return collected;
    const KnownParameters *sent = &facts->parameters;
    Touch parameters = {fact_text(facts, sent->source), fact_text(facts, sent->medium),
                        fact_text(facts, sent->campaign), fact_text(facts, sent->content),
                        fact_text(facts, sent->term)};
    return touch_exists(&parameters) ? parameters : url->tags;
}

static Text without_www(Text host) {
    bool has_www = host.length >= 4 && text_equals_ignoring_case((Text){host.data, 4}, TEXT("www."));
    return has_www ? (Text){host.data + 4, host.length - 4} : host;
}

static bool is_ignored_referral(const EventFacts *facts, const Touch *touch) {
    if (!text_equals_ignoring_case(touch->medium, TEXT("referral"))) return false;
    if (text_equals_ignoring_case(fact_text(facts, facts->parameters.ignore_referrer), TEXT("true"))) return true;
    Text host = url_host(facts->url_as_sent);
    bool is_own_site =
        touch->source.data && host.data && text_equals_ignoring_case(without_www(touch->source), without_www(host));
    return is_own_site || name_set_has(&facts->settings->sessions.ignore_referrals, touch->source);
}

/* Google's own two ids also arrive as a column and as a parameter. */
static uint64_t click_ids_outside_url(const EventFacts *facts) {
    bool gclid = fact_field(facts, FIELD_COLLECTED_GCLID).data || fact_text(facts, facts->parameters.gclid).data;
    bool dclid = fact_field(facts, FIELD_COLLECTED_DCLID).data || fact_text(facts, facts->parameters.dclid).data;
    uint64_t ids = 0;
    for (size_t i = 0; (gclid || dclid) && i < facts->settings->click_ids.count; i++) {
        Text name = facts->settings->click_ids.items[i].name;
        ids |= (uint64_t)((gclid && text_equals(name, TEXT("gclid"))) || (dclid && text_equals(name, TEXT("dclid"))))
               << i;
    }
    return ids;
}

static bool looks_unpaid(Text medium) {
    return !medium.data || text_equals_ignoring_case(medium, TEXT("(none)")) ||
           text_equals_ignoring_case(medium, TEXT("organic")) || text_equals_ignoring_case(medium, TEXT("referral"));
}

static bool is_placeholder(Text campaign) {
    return text_equals(campaign, TEXT("(organic)")) || text_equals(campaign, TEXT("(referral)")) ||
           text_equals(campaign, TEXT("(direct)"));
}

/* An id that proves payment beats one that does not. Tags that someone set on purpose survive both. */
static void apply_click_ids(const Settings *settings, uint64_t present, Touch *touch) {
    const ClickId *chosen = NULL;
    while (present) {
        const ClickId *id = &settings->click_ids.items[take_lowest_bit(&present)];
        if (!chosen || (id->paid && !chosen->paid)) chosen = id;
    }
    if (!chosen || !(chosen->paid ? looks_unpaid(touch->medium) : !touch->source.data && !touch->medium.data)) return;
    touch->source = chosen->source;
    touch->medium = chosen->medium;
    if (chosen->paid && is_placeholder(touch->campaign)) touch->campaign = NO_TEXT;
}

static Touch event_touch(const EventFacts *facts) {
    UrlTags url = read_url(facts);
    Touch touch = tags_as_sent(facts, &url);
    if (is_ignored_referral(facts, &touch)) touch = (Touch){0};
    apply_click_ids(facts->settings, url.click_ids | click_ids_outside_url(facts), &touch);
    if (!touch_exists(&touch)) return touch;
    touch.campaign = text_or(touch.campaign, url.tags.campaign);
    /* So that auto-tagged clicks meet their spend. */
    if (!touch.campaign.data && text_equals(touch.source, TEXT("google")) && text_equals(touch.medium, TEXT("cpc"))) {
        touch.campaign = fact_field(facts, FIELD_LAST_CLICK_GOOGLE_ADS_CAMPAIGN_CAMPAIGN_NAME);
    }
    return touch;
}

void read_touch(const EventFacts *facts, Values *fields) {
    Touch touch = event_touch(facts);
    put_touch(fields, &touch);
}
