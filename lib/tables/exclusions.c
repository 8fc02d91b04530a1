#include "tables/exclusions.h"

static void set_what_was_removed(Row row, Text kind, Exclusion exclusion, int64_t events, const Revenue *revenue) {
    set_text(row, EXCLUSIONS_KIND, kind);
    set_text(row, EXCLUSIONS_RULE, exclusion.rule);
    set_text(row, EXCLUSIONS_VALUE, exclusion.value);
    set_int(row, EXCLUSIONS_EVENTS, events);
    set_int(row, EXCLUSIONS_TRANSACTIONS, revenue->transactions);
    set_revenue(row, EXCLUSIONS_CURRENCY, revenue);
}

void report_excluded_session(Output *out, const SessionSummary *summary) {
    Row row;
    if (!start_row(out, TABLE_EXCLUSIONS, summary->day, &row)) return;
    set_text(row, EXCLUSIONS_SESSION_KEY, summary->source.key);
    set_text(row, EXCLUSIONS_USER_PSEUDO_ID, summary->session->user->id);
    set_what_was_removed(row, TEXT("session"), summary->source.exclusion, summary->events, &summary->revenue);
}

static void report_hit(Output *out, const PendingHit *pending, Exclusion exclusion, bool as_repeat) {
    Row row;
    if (!start_row(out, TABLE_EXCLUSIONS, pending->hit.day, &row)) return;
    set_text(row, EXCLUSIONS_SESSION_KEY, hit_session_key(&pending->hit, &out->scratch));
    set_hit_id(row, EXCLUSIONS_EVENT_ID, &pending->hit);
    set_text(row, EXCLUSIONS_USER_PSEUDO_ID, pending->hit.user);
    /* A repeat that the gate removes too has its revenue on one row only. */
    Revenue revenue = {0};
    if (pending->hit.kind == KIND_PURCHASE && pending->is_repeat == as_repeat) revenue_add(&revenue, pending);
    set_what_was_removed(row, as_repeat ? TEXT("repeated_purchase") : TEXT("event"), exclusion, !as_repeat, &revenue);
}

void report_excluded_event(Output *out, const PendingHit *pending, Exclusion exclusion) {
    report_hit(out, pending, exclusion, false);
}

void report_repeated_purchase(Output *out, const PendingHit *pending) {
    report_hit(out, pending, (Exclusion){TEXT("repeated_purchase"), field_text(pending, HIT_TRANSACTION_ID)}, true);
}

/* Nothing that passes the gate is shown here. */
const TableModel EXCLUSIONS_MODEL;
