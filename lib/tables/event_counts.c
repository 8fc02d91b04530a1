/* `event_counts`: events by name, each under its own date. */
#include "rows/tally.h"
#include "rules/events.h"
#include "tables/model.h"

/* Snapshots hold these numbers. */
enum { EVENTS, SESSIONS, SUM_COUNT };

static Sum *sums_of(Output *out, Day day, Text name) {
    return totals_for(out, TABLE_EVENT_COUNTS, day, &name, 1, NO_TEXT, SUM_COUNT);
}

static void count_session(Output *out, const SessionSummary *summary) {
    const List *hits = &summary->session->hits;
    Tally names = {.out = out};
    for (uint32_t i = 0; i < hits->count; i++) {
        const PendingHit *event = hit_at(out, hits, i);
        TallyEntry *entry = tally_entry(&names, (TallyKey){event->hit.day.date, field_text(event, HIT_NAME), NO_TEXT});
        if (entry) entry->count++;
    }
    for (const TallyEntry *entry = names.latest; entry; entry = entry->next) {
        Sum *sums = sums_of(out, (Day){summary->day.brand, entry->key.date}, entry->key.name);
        sums[EVENTS] += entry->count;
        sums[SESSIONS]++;
    }
}

static void count_lone_event(Output *out, const PendingHit *event, bool session_has_left) {
    (void)session_has_left;
    sums_of(out, event->hit.day, field_text(event, HIT_NAME))[EVENTS]++;
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    (void)rest;
    Row row;
    if (!start_total_row(out, total, 1, EVENT_COUNTS_DATA_IS_FINAL, &row)) return;
    Text name = total->key.dimension_count ? total->dimensions[0] : NO_TEXT;
    set_count(row, EVENT_COUNTS_EVENTS, total->sums[EVENTS]);
    set_count(row, EVENT_COUNTS_SESSIONS, total->sums[SESSIONS]);
    set_bool(row, EVENT_COUNTS_IS_KEY_EVENT, is_key_event(out->settings, kind_of_event(name), name));
}

const TableModel EVENT_COUNTS_MODEL = {.session = count_session, .lone_event = count_lone_event, .total = add_row};
