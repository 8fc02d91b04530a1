/* `sessions`. rules/sessions.c says what the figures mean. */
#include "tables/model.h"
#include "tables/session_columns.h"

static void set_counts(Row row, const SessionSummary *summary) {
    if (summary->has_times) {
        set_int(row, SESSIONS_STARTED_AT, summary->started_at);
        set_int(row, SESSIONS_ENDED_AT, summary->ended_at);
        set_int(row, SESSIONS_DURATION_SECONDS, (summary->ended_at - summary->started_at) / MICROS_PER_SECOND);
    }
    set_int(row, SESSIONS_EVENTS, summary->events);
    set_int(row, SESSIONS_PAGE_VIEWS, summary->page_views);
    set_int(row, SESSIONS_SCREEN_VIEWS, summary->screen_views);
    set_seconds(row, SESSIONS_ENGAGEMENT_SECONDS, summary->engagement_msec);
    set_bool(row, SESSIONS_IS_NEW_USER, summary->is_new_user);
    set_bool(row, SESSIONS_IS_ENGAGED, summary->is_engaged);
    set_bool(row, SESSIONS_IS_ENGAGED_BY_RULE, summary->is_engaged_by_rule);
    set_int(row, SESSIONS_KEY_EVENTS, summary->key_events);
    set_int(row, SESSIONS_TRANSACTIONS, summary->revenue.transactions);
    set_bool(row, SESSIONS_IS_CONVERTED, summary->revenue.transactions > 0);
    set_revenue(row, SESSIONS_CURRENCY, &summary->revenue);
    if (summary->revenue.has_usd || !summary->revenue.transactions)
        set_amount(row, SESSIONS_REVENUE_USD, summary->revenue.amount_usd);
    set_amount(row, SESSIONS_AD_REVENUE_USD, summary->ad_revenue_usd);
}

static void set_folded_fields(Row row, const Values *fields) {
    for (const HitFieldSpec *spec = HIT_FIELD_SPECS; spec < HIT_FIELD_SPECS + HIT_FIELD_COUNT; spec++) {
        if (!spec->session.column || !has(fields, spec->field)) continue;
        if (spec->type == HIT_TYPE_INT || spec->type == HIT_TYPE_DOUBLE) {
            set_int(row, spec->session.column, get_int(fields, spec->field)); /* a double by its bits */
        } else {
            set_text(row, spec->session.column, get_text(fields, spec->field));
        }
    }
}

static void set_sources(Row row, const SessionSummary *summary) {
    const SessionSource *source = &summary->source;
    set_traffic(row, SESSIONS_SOURCE, &source->own);
    set_text(row, SESSIONS_CONTENT, source->own.touch.content);
    set_text(row, SESSIONS_TERM, source->own.touch.term);
    set_text(row, SESSIONS_SOURCE_ORIGIN, summary->source_origin);
    set_bool(row, SESSIONS_HAS_SESSION_START, summary->session_start != NULL);
    if (summary->session_start) {
        Touch start = touch_as_reported(touch_of(summary->session_start));
        set_text(row, SESSIONS_START_SOURCE, start.source);
        set_text(row, SESSIONS_START_MEDIUM, start.medium);
        set_text(row, SESSIONS_START_CAMPAIGN, start.campaign);
    }
    set_traffic(row, SESSIONS_LAST_NON_DIRECT_SOURCE, &source->last_non_direct);
    set_text(row, SESSIONS_LAST_NON_DIRECT_ORIGIN, summary->last_non_direct_origin);
    set_labels(row, SESSIONS_CUSTOM_CHANNEL, &source->labels);
}

static void add_session(Output *out, const SessionSummary *summary) {
    const Session *session = summary->session;
    Row row;
    if (!start_row(out, TABLE_SESSIONS, summary->day, &row)) return;
    set_text(row, SESSIONS_SESSION_KEY, summary->source.key);
    set_text(row, SESSIONS_USER_PSEUDO_ID, session->user->id);
    set_int(row, SESSIONS_GA_SESSION_ID, session->id);
    set_counts(row, summary);
    set_folded_fields(row, &summary->fields);
    set_text(row, SESSIONS_LANDING_PAGE, summary->landing_page);
    set_text(row, SESSIONS_EXIT_PAGE, summary->exit_page);
    set_text(row, SESSIONS_LANDING_SCREEN, summary->landing_screen);
    set_text(row, SESSIONS_LANDING_REFERRER, summary->landing_referrer);
    set_sources(row, summary);
    set_bool(row, SESSIONS_DATA_IS_FINAL, is_final(out, summary->day));
    set_session_custom_columns(out, row, &session->hits);
}

const TableModel SESSIONS_MODEL = {.session = add_session};
