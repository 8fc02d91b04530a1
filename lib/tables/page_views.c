/* `page_views`, with each page's place in its session and the time spent on it. */
#include "formats/url.h"
#include "tables/model.h"

static bool start_page_view(Output *out, const PendingHit *pending, Row *row) {
    if (!start_row(out, TABLE_PAGE_VIEWS, pending->hit.day, row)) return false;
    Values fields;
    hit_read(&pending->hit, ALL_FIELDS, pending->dictionary, &fields);
    set_hit_id(*row, PAGE_VIEWS_EVENT_ID, &pending->hit);
    set_hit_time(*row, PAGE_VIEWS_EVENT_TIMESTAMP, &pending->hit);
    set_text(*row, PAGE_VIEWS_USER_PSEUDO_ID, pending->hit.user);
    set_text(*row, PAGE_VIEWS_PAGE_LOCATION, get_text(&fields, HIT_URL));
    set_text(*row, PAGE_VIEWS_PAGE_PATH, url_path(get_text(&fields, HIT_URL)));
    set_text(*row, PAGE_VIEWS_PAGE_TITLE, get_text(&fields, HIT_TITLE));
    set_text(*row, PAGE_VIEWS_PAGE_REFERRER, get_text(&fields, HIT_REFERRER));
    set_text(*row, PAGE_VIEWS_DEVICE_CATEGORY, get_text(&fields, HIT_DEVICE_CATEGORY));
    set_text(*row, PAGE_VIEWS_COUNTRY, get_text(&fields, HIT_COUNTRY));
    set_custom_columns(out->settings, *row, get_text(&fields, HIT_CUSTOM), false);
    return true;
}

/* An event reports the engagement since the one before it, so what the next page view carries belongs to this page. */
static void set_time_on_page(const Output *out, Row row, const List *hits, uint32_t position) {
    const Hit *page = &((const PendingHit *)hits->items[position])->hit;
    Sum engagement_msec = 0;
    for (uint32_t i = position + 1; i < hits->count; i++) {
        const PendingHit *pending = hit_at(out, hits, i);
        engagement_msec += sum_of_count(pending->hit.engagement_msec);
        if (pending->hit.kind != KIND_PAGE_VIEW) continue;
        if (!((page->flags | pending->hit.flags) & LACKS_TIMESTAMP)) {
            int64_t stay = hit_ordering_time(&pending->hit) - hit_ordering_time(page);
            set_double(row, PAGE_VIEWS_TIME_ON_PAGE_SECONDS, (double)stay / MICROS_PER_SECOND);
        }
        break;
    }
    set_double(row, PAGE_VIEWS_ENGAGEMENT_SECONDS, (double)engagement_msec / 1000);
}

static void add_session(Output *out, const SessionSummary *summary) {
    const List *hits = &summary->session->hits;
    const SessionSource *source = &summary->source;
    int64_t number = 0;
    for (uint32_t i = 0; i < hits->count; i++) {
        const PendingHit *pending = hit_at(out, hits, i);
        Row row;
        if (pending->hit.kind != KIND_PAGE_VIEW) continue;
        if (!start_page_view(out, pending, &row)) return;
        set_text(row, PAGE_VIEWS_SESSION_KEY, source->key);
        set_int(row, PAGE_VIEWS_PAGE_NUMBER, ++number);
        set_bool(row, PAGE_VIEWS_IS_LANDING_PAGE, number == 1);
        set_bool(row, PAGE_VIEWS_IS_EXIT_PAGE, number == summary->page_views);
        set_time_on_page(out, row, hits, i);
        set_traffic(row, PAGE_VIEWS_SOURCE, &source->own);
    }
}

static void add_lone_event(Output *out, const PendingHit *event, bool session_has_left) {
    Row row;
    if (event->hit.kind == KIND_PAGE_VIEW && !session_has_left) start_page_view(out, event, &row);
}

const TableModel PAGE_VIEWS_MODEL = {.session = add_session, .lone_event = add_lone_event};
