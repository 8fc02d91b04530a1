/* `sessions`. rules/sessions.c says what the figures mean. */
#include "tables/model.h"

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
    set_bool(row, SESSIONS_IS_ENGAGED_BY_RULE, summary->is_engaged_by_rule);
    set_int(row, SESSIONS_KEY_EVENTS, summary->key_events);
    set_int(row, SESSIONS_TRANSACTIONS, summary->revenue.transactions);
    set_bool(row, SESSIONS_IS_CONVERTED, summary->revenue.transactions > 0);
    set_revenue(row, SESSIONS_CURRENCY, &summary->revenue);
    set_amount(row, SESSIONS_REVENUE_USD, summary->revenue.amount_usd);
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

static void add_session(Output *out, const SessionSummary *summary) {
    const Session *session = summary->session;
    const SessionSource *source = &summary->source;
    Row row;
    if (!start_row(out, TABLE_SESSIONS, summary->day, &row)) return;
    set_text(row, SESSIONS_SESSION_KEY, source->key);
    set_text(row, SESSIONS_USER_PSEUDO_ID, session->user->id);
    set_int(row, SESSIONS_GA_SESSION_ID, session->id);
    set_counts(row, summary);
    set_folded_fields(row, &summary->fields);
    set_text(row, SESSIONS_LANDING_PAGE, summary->landing_page);
    set_text(row, SESSIONS_EXIT_PAGE, summary->exit_page);
    set_traffic(row, SESSIONS_SOURCE, &source->own);
    set_text(row, SESSIONS_CONTENT, source->own.touch.content);
    set_text(row, SESSIONS_TERM, source->own.touch.term);
    set_bool(row, SESSIONS_HAS_SESSION_START, summary->has_session_start);
    if (summary->has_session_start) {
        Touch start = touch_as_reported(summary->start_touch);
        set_text(row, SESSIONS_START_SOURCE, start.source);
        set_text(row, SESSIONS_START_MEDIUM, start.medium);
        set_text(row, SESSIONS_START_CAMPAIGN, start.campaign);
    }
    set_traffic(row, SESSIONS_LAST_NON_DIRECT_SOURCE, &source->last_non_direct);
    set_bool(row, SESSIONS_DATA_IS_FINAL, is_final(out, summary->day));
    set_first_custom_values(out, row, &session->hits);
}

const TableModel SESSIONS_MODEL = {.session = add_session};
