/* `session_events`: every event, with its place in its session. */
#include "formats/url.h"
#include "tables/model.h"

static bool start_event(Output *out, const PendingHit *event, Row *row) {
    if (!start_row(out, TABLE_SESSION_EVENTS, event->hit.day, row)) return false;
    Values fields;
    hit_read(&event->hit, BIT(HIT_NAME) | BIT(HIT_URL), event->dictionary, &fields);
    set_hit_id(*row, SESSION_EVENTS_EVENT_ID, &event->hit);
    set_text(*row, SESSION_EVENTS_EVENT_NAME, get_text(&fields, HIT_NAME));
    set_hit_time(*row, SESSION_EVENTS_EVENT_TIMESTAMP, SESSION_EVENTS_EVENT_TIME, &event->hit);
    set_text(*row, SESSION_EVENTS_USER_PSEUDO_ID, event->hit.user);
    set_text(*row, SESSION_EVENTS_PAGE_PATH, url_path(get_text(&fields, HIT_URL)));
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
