#include "rules/views.h"

#include "rows/tally.h"
#include "rules/events.h"

/* An event reports the engagement since the one before it, so what a view carries belongs to the view before. People
 * keep tabs open, so any other event's goes to the latest view of its own page, if there is one. */
const Sum *engagement_of_views(Output *out, const SessionSummary *summary) {
    const List *hits = &summary->session->hits;
    size_t count = (size_t)(summary->page_views + summary->screen_views);
    Sum *engagement = count ? arena_zeroed(&out->scratch, count, sizeof *engagement) : NULL;
    Tally pages = {.out = out}; /* with the number of each one's latest view */
    int64_t views = 0;
    for (uint32_t i = 0; engagement && i < hits->count; i++) {
        const PendingHit *event = hit_at(out, hits, i);
        EventKind kind = event->hit.kind;
        if (event->hit.engagement_msec && views) {
            Text page = is_view(kind) ? NO_TEXT : field_text(event, HIT_URL);
            const TallyEntry *tab = page.data ? tally_find(&pages, (TallyKey){.name = page}) : NULL;
            engagement[(tab ? tab->count : views) - 1] += sum_of_count(event->hit.engagement_msec);
        }
        views += is_view(kind);
        TallyEntry *tab =
            kind == KIND_PAGE_VIEW ? tally_entry(&pages, (TallyKey){.name = field_text(event, HIT_URL)}) : NULL;
        if (tab) tab->count = views;
    }
    return engagement;
}
