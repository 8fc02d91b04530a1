/* `session_events`: every event, with its place in its session. */
#include "tables/model.h"

static bool start_event(Output *out, const PendingHit *event, Row *row) {
    if (!start_row(out, TABLE_SESSION_EVENTS, event->hit.day, row)) return false;
    set_hit_id(*row, SESSION_EVENTS_EVENT_ID, &event->hit);
    set_text(*row, SESSION_EVENTS_EVENT_NAME, field_text(event, HIT_NAME));
    set_hit_time(*row, SESSION_EVENTS_EVENT_TIMESTAMP, &event->hit);
    set_custom_columns(out->settings, *row, field_text(event, HIT_CUSTOM), false);
    return true;
}

static void add_session(Output *out, const SessionSummary *summary) {
    const List *hits = &summary->session->hits;
    Row row;
    for (uint32_t i = 0; i < hits->count && start_event(out, hit_at(out, hits, i), &row); i++) {
        set_text(row, SESSION_EVENTS_SESSION_KEY, summary->source.key);
        set_int(row, SESSION_EVENTS_EVENT_NUMBER, i + 1);
        set_traffic(row, SESSION_EVENTS_SOURCE, &summary->source.own);
    }
}

static void add_lone_event(Output *out, const PendingHit *event, bool session_has_left) {
    Row row;
    if (!session_has_left) start_event(out, event, &row);
}

const TableModel SESSION_EVENTS_MODEL = {.session = add_session, .lone_event = add_lone_event};
