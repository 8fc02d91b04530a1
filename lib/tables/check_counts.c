/* The counting behind `checks`. */
#include "tables/checks.h"

#include "base/fold.h"
#include "tables/advice/advice.h"

/* In the billionths that money is summed in. */
enum { CENT = BILLION / 100 };

static Sum *counts_of(Output *out, Day day, Text code) {
    return totals_for(out, TABLE_CHECKS, day, NULL, 0, code, CHECK_COUNT_KINDS);
}

void check_records(Output *out, Day day, int64_t records, int64_t rejects) {
    if (!needs_table(out->needs, TABLE_CHECKS)) return;
    Sum *counts = counts_of(out, day, NO_TEXT);
    counts[COUNT_RECORDS] += records;
    counts[COUNT_REJECTS] += rejects;
}

void check_event(Output *out, const Hit *hit, bool is_late) {
    if (!needs_table(out->needs, TABLE_CHECKS)) return;
    Sum *counts = counts_of(out, hit->day, NO_TEXT);
    counts[COUNT_EVENTS]++;
    counts[COUNT_SESSIONLESS] += !(hit->flags & HAS_SESSION);
    counts[COUNT_IDENTICAL] += hit->occurrence && !(hit->occurrence & LATE_OCCURRENCE);
    counts[COUNT_LATE] += is_late;
    counts[COUNT_OVERSIZED] += hit_is(hit, HAS_OVERSIZED_AMOUNT | HAS_TYPED_QUANTITY);
    counts[COUNT_ONLY_TYPED] += hit_is(hit, HAS_TYPED_QUANTITY) && !hit_is(hit, HAS_OVERSIZED_AMOUNT);
}

static bool is_within(Sum tolerance, Sum difference) {
    return difference >= -tolerance && difference <= tolerance;
}

void check_transaction(Output *out, const Transaction *transaction) {
    const Values *fields = &transaction->fields;
    Sum *counts = counts_of(out, transaction->hit->day, NO_TEXT);
    counts[COUNT_TRANSACTIONS]++;
    counts[COUNT_WITHOUT_USD] += !has(fields, HIT_AMOUNT_USD);
    if (!has(fields, HIT_REVENUE) || !has(fields, HIT_REVENUE_OF_ITEMS)) return;
    double revenue = get_double(fields, HIT_REVENUE);
    Sum tolerance = GREATER(sum_of_amount(fabs(revenue) * out->settings->checks.order_revenue_tolerance / 100), CENT);
    Sum gap = sum_of_amount(revenue) - sum_of_amount(get_double(fields, HIT_REVENUE_OF_ITEMS));
    Sum shipping = sum_of_amount(get_double(fields, HIT_SHIPPING)), tax = sum_of_amount(get_double(fields, HIT_TAX));
    counts[COUNT_ORDERS]++;
    if (is_within(tolerance, gap)) return;
    counts[COUNT_ORDERS_OFF]++;
    counts[COUNT_ORDERS_EXPLAINED] += is_within(tolerance, gap - shipping) || is_within(tolerance, gap - tax) ||
                                      is_within(tolerance, gap - shipping - tax);
}

static bool sources_disagree(const SessionSummary *summary) {
    Touch first = touch_as_reported(touch_in(&summary->fields));
    Touch start = touch_as_reported(touch_of(summary->session_start));
    return !same_source_and_medium(&first, &start);
}

void check_lone_event(Output *out, const PendingHit *event, bool session_has_left) {
    (void)session_has_left;
    count_transaction_id(out, event);
}

/* As the reports show it. */
static bool is_unassigned(const SessionSource *source) {
    Text custom = source->labels.is_unmapped ? NO_TEXT : source->labels.custom_channel;
    return text_equals(text_or(custom, source->last_non_direct.channel), TEXT("Unassigned"));
}

static void count_for_advice(Output *out, const SessionSummary *summary) {
    const Touch *touch = &summary->source.last_non_direct.touch;
    if (is_unassigned(&summary->source)) count_unassigned_source(out, summary->day, touch);
    count_spend_met(out, summary->day, touch);
    count_referred_session(out, summary);
    count_item_matches(out, summary);
    count_spellings(out, summary);
    const List *hits = &summary->session->hits;
    for (uint32_t i = 0; i < hits->count; i++) count_transaction_id(out, hit_at(out, hits, i));
}

void check_session(Output *out, const SessionSummary *summary) {
    const SessionSource *source = &summary->source;
    const Labels *labels = &source->labels;
    count_for_advice(out, summary);
    Sum *counts = counts_of(out, summary->day, NO_TEXT);
    counts[COUNT_SESSIONS]++;
    counts[COUNT_SESSIONS_WITH_START] += summary->session_start != NULL;
    counts[COUNT_SOURCES_DISAGREE] += summary->session_start && sources_disagree(summary);
    counts[COUNT_ANSWERED] += summary->has_answer;
    counts[COUNT_ANSWER_DIFFERS] += summary->differs_from_answer;
    counts[COUNT_UNASSIGNED] += is_unassigned(source);
    counts[COUNT_UNMAPPED] += labels->is_unmapped;
    if (labels->code_is_unknown) counts_of(out, summary->day, labels->response_code)[COUNT_UNKNOWN_CODE]++;
    TextList required = out->settings->required_codes;
    for (size_t i = 0; labels->response_code.data && i < required.count; i++) {
        if (!text_equals(folded(labels->response_code, &out->scratch), folded(required.items[i], &out->scratch)))
            continue;
        counts_of(out, summary->day, required.items[i])[COUNT_REQUIRED_CODE]++;
    }
}
