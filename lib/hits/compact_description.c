/* What an event says of its session: the place, the device, the user's first source and GA4's own answer. */
#include "formats/url.h"
#include "hits/compact.h"

#define GA4_ANSWER BITS(HIT_GA4_SOURCE, HIT_GA4_CHANNEL)

/* Texts that are taken as they are, and the tables that show them. */
static const struct {
    HitField field;
    FieldId from;
    TableSet tables;
} DESCRIPTIONS[] = {
    {HIT_HOSTNAME, FIELD_DEVICE_WEB_INFO_HOSTNAME, SESSIONS},
    {HIT_COUNTRY, FIELD_GEO_COUNTRY, SESSIONS_AND_PAGES},
    {HIT_DEVICE_CATEGORY, FIELD_DEVICE_CATEGORY, SESSIONS_AND_PAGES},
    {HIT_OPERATING_SYSTEM, FIELD_DEVICE_OPERATING_SYSTEM, SESSIONS},
    {HIT_BROWSER, FIELD_DEVICE_WEB_INFO_BROWSER, SESSIONS},
    {HIT_CITY, FIELD_GEO_CITY, SESSIONS},
    {HIT_FIRST_USER_SOURCE, FIELD_TRAFFIC_SOURCE_SOURCE, SESSIONS},
    {HIT_FIRST_USER_MEDIUM, FIELD_TRAFFIC_SOURCE_MEDIUM, SESSIONS},
    {HIT_FIRST_USER_CAMPAIGN, FIELD_TRAFFIC_SOURCE_NAME, SESSIONS},
};

/* GA4's own answer for the session, in the order of HIT_GA4_SOURCE and on. The first that is filled is taken whole. */
static const FieldId GA4_ANSWERS[][4] = {
    {FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_SOURCE, FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_MEDIUM,
     FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_CAMPAIGN_NAME,
     FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_DEFAULT_CHANNEL_GROUP},
    {FIELD_LAST_CLICK_MANUAL_CAMPAIGN_SOURCE, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_MEDIUM,
     FIELD_LAST_CLICK_MANUAL_CAMPAIGN_CAMPAIGN_NAME, NO_FIELD},
};

uint64_t description_needed(const Settings *settings, const Needs *needs) {
    uint64_t needed = settings->gate.is_configured ? BIT(HIT_HOSTNAME) | BIT(HIT_COUNTRY) : 0;
    for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++) {
        if (needs_any(needs, DESCRIPTIONS[i].tables)) needed |= BIT(DESCRIPTIONS[i].field);
    }
    if (needs_any(needs, SESSIONS)) needed |= BIT(HIT_SESSION_NUMBER) | GA4_ANSWER;
    return needs->sessions && settings->sessions.model == MODEL_GA4 ? needed | GA4_ANSWER : needed;
}

void add_described_fields(const Settings *settings, const Needs *needs, FieldSet *fields) {
    uint64_t needed = description_needed(settings, needs);
    for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++) {
        if (needed & BIT(DESCRIPTIONS[i].field)) field_set_add(fields, DESCRIPTIONS[i].from);
    }
    for (size_t i = 0; needed & GA4_ANSWER && i < COUNT_OF(GA4_ANSWERS); i++) {
        for (int part = 0; part < 4 && GA4_ANSWERS[i][part] != NO_FIELD; part++)
            field_set_add(fields, GA4_ANSWERS[i][part]);
    }
}

static void put_ga4_answer(const EventFacts *facts, Values *fields) {
    for (size_t i = 0; i < COUNT_OF(GA4_ANSWERS); i++) {
        const FieldId *answer = GA4_ANSWERS[i];
        for (int part = 0; part < 3; part++) put_text(fields, HIT_GA4_SOURCE + part, fact_field(facts, answer[part]));
        if (!(fields->present & BITS(HIT_GA4_SOURCE, HIT_GA4_CAMPAIGN))) continue;
        if (answer[3] != NO_FIELD) put_text(fields, HIT_GA4_CHANNEL, fact_field(facts, answer[3]));
        return;
    }
}

static void put_wanted(const EventFacts *facts, uint64_t wanted, Values *fields) {
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++) {
        if (wanted & BIT(DESCRIPTIONS[i].field))
            put_text(fields, DESCRIPTIONS[i].field, fact_field(facts, DESCRIPTIONS[i].from));
    }
    if (wanted & BIT(HIT_HOSTNAME) && !has(fields, HIT_HOSTNAME)) put_text(fields, HIT_HOSTNAME, url_host(facts->url));
    int64_t number;
    if (wanted & BIT(HIT_SESSION_NUMBER) && parameter_int(facts->parameters.ga_session_number, &number))
        put_int(fields, HIT_SESSION_NUMBER, number);
    if (wanted & GA4_ANSWER) put_ga4_answer(facts, fields);
}

static Described *earliest_of(Compactor *compactor, uint64_t session) {
    return &compactor->described[session % COUNT_OF(compactor->described)];
}

/* An event with an id always carries its own description: tables show it, and it breaks ties. */
uint64_t expect_description(Compactor *compactor, const Hit *hit) {
    if (hit->flags & HAS_ID || !compactor->description || !(hit->flags & HAS_SESSION)) return 0;
    uint64_t session =
        hash_text(hit->user, hash_number((uint64_t)hit->session_id, compactor->seed + (uint64_t)hit->day.brand));
    __builtin_prefetch(earliest_of(compactor, session));
    return session;
}

/* A session is described by the first event to fill each field, so an event that adds none to one known to be earlier
 * carries nothing. That holds for a day only, since a long stream forgets its sessions. */
void put_description(Compactor *compactor, const EventFacts *facts, uint64_t session, Values *fields) {
    Described *earliest = earliest_of(compactor, session);
    int64_t time = facts->event->time + get_int(fields, HIT_DEVICE_DELAY);
    bool follows =
        session && earliest->session == session && earliest->time < time && time - earliest->time < MICROS_PER_DAY;
    if (follows) {
        if (earliest->lacking) put_wanted(facts, earliest->lacking, fields);
        if (!(fields->present & HIT_DESCRIPTION)) return;
    }
    put_wanted(facts, compactor->description, fields);
    uint64_t given = fields->present & GA4_ANSWER ? fields->present | GA4_ANSWER : fields->present;
    if (session && !follows) *earliest = (Described){session, time, compactor->description & ~given};
    for (uint64_t texts = fields->present & HIT_DESCRIPTION & ~HIT_LAYOUT.integers; texts;) {
        int field = take_lowest_bit(&texts);
        put_shared(compactor, fields, field, fields->at[field].text);
    }
}
