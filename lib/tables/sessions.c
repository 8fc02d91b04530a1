#include "tables/sessions.h"

#include "tables/custom_columns.h"

enum { ENGAGED_MSEC = 10000, ENGAGED_VIEWS = 2 };

/* GA4's definition, for sessions whose session_engaged parameter got lost. */
static bool is_engaged_by_rule(const SessionSummary *summary) {
    return summary->engagement_msec > ENGAGED_MSEC || summary->key_events > 0 ||
           summary->page_views + summary->screen_views >= ENGAGED_VIEWS;
}

static void set_counts(Row row, const SessionSummary *summary) {
    if (summary->has_times) {
        set_int(row, SESSIONS_STARTED_AT, summary->started_at);
        set_int(row, SESSIONS_ENDED_AT, summary->ended_at);
        set_int(row, SESSIONS_DURATION_SECONDS, (summary->ended_at - summary->started_at) / MICROS_PER_SECOND);
    }
    set_int(row, SESSIONS_EVENTS, summary->events);
    set_int(row, SESSIONS_PAGE_VIEWS, summary->page_views);
    set_double(row, SESSIONS_ENGAGEMENT_SECONDS, (double)summary->engagement_msec / 1000);
    set_bool(row, SESSIONS_IS_ENGAGED, summary->is_engaged);
    set_bool(row, SESSIONS_IS_ENGAGED_BY_RULE, is_engaged_by_rule(summary));
    set_int(row, SESSIONS_KEY_EVENTS, summary->key_events);
    set_int(row, SESSIONS_TRANSACTIONS, summary->revenue.transactions);
    set_bool(row, SESSIONS_IS_CONVERTED, summary->revenue.transactions > 0);
    set_revenue(row, SESSIONS_CURRENCY, &summary->revenue);
    set_amount(row, SESSIONS_REVENUE_USD, summary->revenue.amount_usd);
}

static void set_first_filled(Row row, const Values *first) {
    static const struct {
        int column;
        HitField field;
    } texts[] = {
        {SESSIONS_LANDING_PAGE, HIT_URL},
        {SESSIONS_HOSTNAME, HIT_HOSTNAME},
        {SESSIONS_DEVICE_CATEGORY, HIT_DEVICE_CATEGORY},
        {SESSIONS_OPERATING_SYSTEM, HIT_OPERATING_SYSTEM},
        {SESSIONS_BROWSER, HIT_BROWSER},
        {SESSIONS_COUNTRY, HIT_COUNTRY},
        {SESSIONS_CITY, HIT_CITY},
        {SESSIONS_FIRST_USER_SOURCE, HIT_FIRST_USER_SOURCE},
        {SESSIONS_FIRST_USER_MEDIUM, HIT_FIRST_USER_MEDIUM},
        {SESSIONS_FIRST_USER_CAMPAIGN, HIT_FIRST_USER_CAMPAIGN},
        {SESSIONS_GA4_SOURCE, HIT_GA4_SOURCE},
        {SESSIONS_GA4_MEDIUM, HIT_GA4_MEDIUM},
        {SESSIONS_GA4_CAMPAIGN, HIT_GA4_CAMPAIGN},
        {SESSIONS_GA4_CHANNEL, HIT_GA4_CHANNEL},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) set_text(row, texts[i].column, get_text(first, texts[i].field));
    if (has(first, HIT_SESSION_NUMBER)) set_int(row, SESSIONS_GA_SESSION_NUMBER, get_int(first, HIT_SESSION_NUMBER));
}

/* Each from the first event whose value converts. */
static void set_first_custom_values(const Output *out, Row row, const List *hits) {
    const Settings *settings = out->settings;
    uint64_t unset = 0;
    for (size_t i = 0; i < settings->columns.count; i++) {
        if (settings->columns.items[i].column[TABLE_SESSIONS]) unset |= BIT(i);
    }
    for (uint32_t i = 0; unset && i < hits->count; i++) {
        const PendingHit *pending = hit_at(out, hits, i);
        if (!(hit_field_set(&pending->hit) & BIT(HIT_CUSTOM))) continue;
        Values fields;
        Text values[MAX_CUSTOM_COLUMNS];
        hit_read(&pending->hit, BIT(HIT_CUSTOM), pending->dictionary, &fields);
        unpack_custom_values(settings, get_text(&fields, HIT_CUSTOM), false, values);
        for (uint64_t left = unset; left;) {
            int custom = take_lowest_bit(&left);
            if (set_custom(row, settings->columns.items[custom].column[TABLE_SESSIONS], values[custom]))
                unset &= ~BIT(custom);
        }
    }
}

void add_session_row(Output *out, const Session *session, const SessionSummary *summary, const SessionSource *visit) {
    Row row;
    if (!start_row(out, TABLE_SESSIONS, summary->day, &row)) return;
    set_text(row, SESSIONS_SESSION_KEY, visit->key);
    set_text(row, SESSIONS_USER_PSEUDO_ID, session->user->id);
    set_int(row, SESSIONS_GA_SESSION_ID, session->id);
    set_counts(row, summary);
    set_first_filled(row, &summary->first);
    set_text(row, SESSIONS_EXIT_PAGE, summary->exit_page);
    set_text(row, SESSIONS_USER_ID, summary->user_id);
    set_traffic(row, SESSIONS_SOURCE, &visit->own);
    set_text(row, SESSIONS_CONTENT, visit->own.touch.content);
    set_text(row, SESSIONS_TERM, visit->own.touch.term);
    set_bool(row, SESSIONS_HAS_SESSION_START, summary->has_session_start);
    if (summary->has_session_start) {
        Touch start = touch_as_reported(summary->start_touch);
        set_text(row, SESSIONS_START_SOURCE, start.source);
        set_text(row, SESSIONS_START_MEDIUM, start.medium);
        set_text(row, SESSIONS_START_CAMPAIGN, start.campaign);
    }
    set_traffic(row, SESSIONS_LAST_NON_DIRECT_SOURCE, &visit->last_non_direct);
    set_bool(row, SESSIONS_DATA_IS_FINAL, is_final(out, summary->day));
    set_first_custom_values(out, row, &session->hits);
}

void add_channels_row(Output *out, Day day, const SessionSource *visit, const Labels *labels) {
    Row row;
    if (!start_row(out, TABLE_CHANNELS, day, &row)) return;
    set_text(row, CHANNELS_SESSION_KEY, visit->key);
    set_traffic(row, CHANNELS_SOURCE, &visit->own);
    set_text(row, CHANNELS_LAST_NON_DIRECT_CHANNEL, visit->last_non_direct.channel);
    set_text(row, CHANNELS_CUSTOM_CHANNEL, labels->custom_channel);
    set_text(row, CHANNELS_MARKETING_GROUP_ID, labels->marketing_group_id);
    set_text(row, CHANNELS_RESPONSE_CODE, labels->response_code);
    set_text(row, CHANNELS_MATCHED_RULE, labels->matched_rule);
}

void add_session_event_row(Output *out, const PendingHit *pending, const SessionSource *visit, int64_t number) {
    Row row;
    if (!start_row(out, TABLE_SESSION_EVENTS, pending->hit.day, &row)) return;
    Values fields;
    hit_read(&pending->hit, BIT(HIT_NAME) | BIT(HIT_CUSTOM), pending->dictionary, &fields);
    set_hit_id(row, SESSION_EVENTS_EVENT_ID, &pending->hit);
    set_text(row, SESSION_EVENTS_EVENT_NAME, get_text(&fields, HIT_NAME));
    set_hit_time(row, SESSION_EVENTS_EVENT_TIMESTAMP, &pending->hit);
    set_custom_columns(out->settings, row, get_text(&fields, HIT_CUSTOM), false);
    if (!visit) return;
    set_text(row, SESSION_EVENTS_SESSION_KEY, visit->key);
    set_int(row, SESSION_EVENTS_EVENT_NUMBER, number);
    set_traffic(row, SESSION_EVENTS_SOURCE, &visit->own);
}
