/* `pages`: page and screen views, each under its own date. */
#include "base/fold.h"
#include "formats/url.h"
#include "rows/tally.h"
#include "rules/events.h"
#include "rules/views.h"
#include "tables/model.h"

/* In the order of their columns. Snapshots hold these numbers. */
enum { VIEWS, SESSIONS, ENTRANCES, EXITS, ENGAGEMENT_MSEC, SUM_COUNT };

typedef enum { HOSTNAME, PAGE_PATH, SCREEN, DIMENSIONS } PagePart;

static Sum *count_view(Output *out, const PendingHit *view, Text page[DIMENSIONS]) {
    Text url = view->hit.kind == KIND_PAGE_VIEW ? field_text(view, HIT_URL) : NO_TEXT;
    page[HOSTNAME] = folded(url_host(url), &out->scratch);
    page[PAGE_PATH] = url_path(url);
    page[SCREEN] = field_text(view, HIT_SCREEN);
    Sum *sums = totals_for(out, TABLE_PAGES, view->hit.day, page, DIMENSIONS, NO_TEXT, SUM_COUNT);
    sums[VIEWS]++;
    return sums;
}

static void count_session(Output *out, const SessionSummary *summary) {
    const Sum *engagement = engagement_of_views(out, summary);
    int64_t count = summary->page_views + summary->screen_views, views = 0;
    Tally seen = {.out = out};
    for (uint32_t i = 0; engagement && views < count; i++) {
        const PendingHit *event = hit_at(out, &summary->session->hits, i);
        if (!is_view(event->hit.kind)) continue;
        Text page[DIMENSIONS];
        Sum *sums = count_view(out, event, page);
        /* Only a screen has a detail without a path. */
        TallyEntry *entry =
            tally_entry(&seen, (TallyKey){event->hit.day.date, page[PAGE_PATH], text_or(page[HOSTNAME], page[SCREEN])});
        sums[SESSIONS] += entry && entry->count++ == 0;
        sums[ENTRANCES] += views == 0;
        sums[ENGAGEMENT_MSEC] += engagement[views++];
        sums[EXITS] += views == count;
    }
}

static void count_lone_event(Output *out, const PendingHit *event, bool session_has_left) {
    (void)session_has_left;
    Text page[DIMENSIONS];
    if (is_view(event->hit.kind)) count_view(out, event, page);
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    (void)rest;
    Row row;
    if (!start_total_row(out, total, DIMENSIONS, PAGES_DATA_IS_FINAL, &row)) return;
    for (int i = VIEWS; i <= EXITS; i++) set_count(row, PAGES_VIEWS + i, total->sums[i]);
    set_seconds(row, PAGES_ENGAGEMENT_SECONDS, total->sums[ENGAGEMENT_MSEC]);
}

const TableModel PAGES_MODEL = {.session = count_session, .lone_event = count_lone_event, .total = add_row};
