/* `page_views` and `screen_views`, with each view's place in its session and the time spent on it. */
#include "rules/views.h"
#include "formats/url.h"
#include "rules/events.h"
#include "tables/model.h"

/* The two tables start alike, and from the view's number to event_time they run alike. */
enum { SCREEN_SHIFT = (int)SCREEN_VIEWS_SCREEN_NUMBER - (int)PAGE_VIEWS_PAGE_NUMBER };
_Static_assert((int)SCREEN_VIEWS_USER_PSEUDO_ID == (int)PAGE_VIEWS_USER_PSEUDO_ID, "they start alike");
_Static_assert((int)SCREEN_VIEWS_EVENT_TIME == PAGE_VIEWS_EVENT_TIME + SCREEN_SHIFT, "they run alike");

static int shift_of(EventKind kind) {
    return kind == KIND_SCREEN_VIEW ? SCREEN_SHIFT : 0;
}

static bool start_view(Output *out, const PendingHit *view, Row *row) {
    const Hit *hit = &view->hit;
    if (!start_row(out, hit->kind == KIND_PAGE_VIEW ? TABLE_PAGE_VIEWS : TABLE_SCREEN_VIEWS, hit->day, row))
        return false;
    int shift = shift_of(hit->kind);
    Values fields;
    read_fields(view, &fields);
    set_hit_id(*row, PAGE_VIEWS_EVENT_ID, hit);
    set_hit_time(*row, PAGE_VIEWS_EVENT_TIMESTAMP, PAGE_VIEWS_EVENT_TIME + shift, hit);
    set_text(*row, PAGE_VIEWS_USER_PSEUDO_ID, hit->user);
    if (hit->kind == KIND_PAGE_VIEW) {
        set_text(*row, PAGE_VIEWS_PAGE_LOCATION, get_text(&fields, HIT_URL));
        set_text(*row, PAGE_VIEWS_PAGE_PATH, url_path(get_text(&fields, HIT_URL)));
        set_text(*row, PAGE_VIEWS_PAGE_TITLE, get_text(&fields, HIT_TITLE));
        set_text(*row, PAGE_VIEWS_PAGE_REFERRER, get_text(&fields, HIT_REFERRER));
    } else {
        set_text(*row, SCREEN_VIEWS_SCREEN, get_text(&fields, HIT_SCREEN));
        set_text(*row, SCREEN_VIEWS_PLATFORM, get_text(&fields, HIT_PLATFORM));
    }
    set_text(*row, PAGE_VIEWS_DEVICE_CATEGORY + shift, get_text(&fields, HIT_DEVICE_CATEGORY));
    set_text(*row, PAGE_VIEWS_COUNTRY + shift, get_text(&fields, HIT_COUNTRY));
    set_custom_columns(out->settings, *row, get_text(&fields, HIT_CUSTOM), false);
    return true;
}

/* Until the next view of its kind. */
static void set_time_on_view(const Output *out, Row row, const List *hits, uint32_t position) {
    const Hit *view = &hit_at(out, hits, position)->hit;
    while (++position < hits->count) {
        const Hit *next = &hit_at(out, hits, position)->hit;
        if (next->kind != view->kind) continue;
        if (hit_is(view, LACKS_TIMESTAMP) || hit_is(next, LACKS_TIMESTAMP)) return;
        int64_t stay = hit_ordering_time(next) - hit_ordering_time(view);
        set_double(row, PAGE_VIEWS_TIME_ON_PAGE_SECONDS + shift_of(view->kind), (double)stay / MICROS_PER_SECOND);
        return;
    }
}

static void add_views(Output *out, const SessionSummary *summary, EventKind kind, int64_t count) {
    const List *hits = &summary->session->hits;
    const Sum *engagement = count ? engagement_of_views(out, summary) : NULL;
    int shift = shift_of(kind);
    int64_t number = 0, views = 0;
    for (uint32_t i = 0; engagement && number < count; i++) {
        const PendingHit *event = hit_at(out, hits, i);
        Row row;
        views += is_view(event->hit.kind);
        if (event->hit.kind != kind) continue;
        if (!start_view(out, event, &row)) return;
        set_text(row, PAGE_VIEWS_SESSION_KEY, summary->source.key);
        set_int(row, PAGE_VIEWS_PAGE_NUMBER + shift, ++number);
        set_bool(row, PAGE_VIEWS_IS_LANDING_PAGE + shift, number == 1);
        set_bool(row, PAGE_VIEWS_IS_EXIT_PAGE + shift, number == count);
        set_time_on_view(out, row, hits, i);
        set_seconds(row, PAGE_VIEWS_ENGAGEMENT_SECONDS + shift, engagement[views - 1]);
        set_traffic(row, PAGE_VIEWS_SOURCE + shift, &summary->source.own);
    }
}

static void add_page_views(Output *out, const SessionSummary *summary) {
    add_views(out, summary, KIND_PAGE_VIEW, summary->page_views);
}

static void add_screen_views(Output *out, const SessionSummary *summary) {
    add_views(out, summary, KIND_SCREEN_VIEW, summary->screen_views);
}

static void add_lone_page_view(Output *out, const PendingHit *event, bool session_has_left) {
    Row row;
    if (event->hit.kind == KIND_PAGE_VIEW && !session_has_left) start_view(out, event, &row);
}

static void add_lone_screen_view(Output *out, const PendingHit *event, bool session_has_left) {
    Row row;
    if (event->hit.kind == KIND_SCREEN_VIEW && !session_has_left) start_view(out, event, &row);
}

const TableModel PAGE_VIEWS_MODEL = {.session = add_page_views, .lone_event = add_lone_page_view};
const TableModel SCREEN_VIEWS_MODEL = {.session = add_screen_views, .lone_event = add_lone_screen_view};
