/* `item_ids`: items that are bought under another id than they were clicked or viewed with. */
#include "tables/advice/advice.h"

#include <inttypes.h>

/* Snapshots hold these numbers. */
enum { SAME_ID, ONLY_SAME_NAME, SUM_COUNT };
enum { ITEMS_JUDGED = 32 }; /* of one session */

typedef struct {
    Text id, name;
    bool has_same_id, has_same_name;
} Bought;

static void match_browsed(const Values *browsed, Bought *bought, size_t count) {
    for (Bought *item = bought; item < bought + count; item++) {
        item->has_same_id |= text_equals(get_text(browsed, HIT_ITEM_ID), item->id);
        item->has_same_name |= text_equals(get_text(browsed, HIT_ITEM_NAME), item->name);
    }
}

/* Backwards, so that a click meets the purchases after it. */
void count_item_matches(Output *out, const SessionSummary *summary) {
    if (!summary->revenue.transactions || out->settings->item_attribution.match_by_name) return;
    Bought bought[ITEMS_JUDGED];
    size_t count = 0;
    const List *hits = &summary->session->hits;
    for (uint32_t i = hits->count; i-- > 0;) {
        const PendingHit *event = hit_at(out, hits, i);
        bool is_browsing = hit_is(&event->hit, IS_LIST_CLICK) || event->hit.kind == KIND_VIEW_ITEM;
        if (!is_browsing && (event->hit.kind != KIND_PURCHASE || event->is_repeat)) continue;
        Values item;
        for (Reader items = reader_of(field_text(event, HIT_ITEMS)); next_item(&items, event->dictionary, &item);) {
            Text id = filled(get_text(&item, HIT_ITEM_ID)), name = filled(get_text(&item, HIT_ITEM_NAME));
            if (is_browsing) match_browsed(&item, bought, count);
            if (!is_browsing && id.data && name.data && count < ITEMS_JUDGED)
                bought[count++] = (Bought){id, name, false, false};
        }
    }
    for (const Bought *item = bought; item < bought + count; item++) {
        if (item->has_same_id || item->has_same_name)
            advice_sums(out, summary->day, CHECK_ITEM_IDS, NO_TEXT, NO_TEXT,
                        SUM_COUNT)[item->has_same_id ? SAME_ID : ONLY_SAME_NAME]++;
    }
}

/* Now and then someone clicks one size and buys another, so it takes nearly all of them, and more than one. */
void judge_item_matches(Output *out, Day day, const Total *first, TotalGroup *rest) {
    (void)rest;
    const Sum *sums = first->sums;
    Check check = share_check(CHECK_ITEM_IDS, sums[ONLY_SAME_NAME], sums[SAME_ID] + sums[ONLY_SAME_NAME], 75, NEVER);
    if (check.found < 2) check.status = CHECK_PASS;
    add_check_row(
        out, day, check,
        "%" PRId64 " of %" PRId64 " items that were browsed and then bought kept their name but not their id.%s",
        check.found, check.total,
        unless_passed(check, " Their lists get no credit. To match them by name: --set item_attribution.match=name"));
}
