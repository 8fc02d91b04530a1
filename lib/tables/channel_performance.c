#include "tables/channel_performance.h"

#include "formats/url.h"
#include "rules/channels.h"

#define NO_SESSION TEXT("(no session)")

/* `landing_pages` has the first three. Both tables have them in this order. */
enum {
    SESSIONS,
    ENGAGED_SESSIONS,
    TRANSACTIONS,
    REVENUE,
    REVENUE_USD,
    REFUNDED,
    SPEND_ROWS,
    COST,
    CLICKS,
    IMPRESSIONS,
    SUM_COUNT
};
enum { TRAFFIC_DIMENSIONS = 4 };

static Sum *sums_of(Output *out, Day day, const TrafficSource *arrival, Text currency) {
    TrafficSource none = {{.source = NO_SESSION, .medium = NO_SESSION}, NO_SESSION, NO_TEXT};
    if (!arrival) arrival = &none;
    Text dimensions[] = {arrival->touch.source, arrival->touch.medium, arrival->touch.campaign, arrival->channel};
    return totals_for(out, TABLE_CHANNEL_PERFORMANCE, day, dimensions, TRAFFIC_DIMENSIONS, currency, SUM_COUNT);
}

static void count_session(Sum *sums, const SessionSummary *summary) {
    sums[SESSIONS]++;
    sums[ENGAGED_SESSIONS] += summary->is_engaged;
}

void count_session_performance(Output *out, const SessionSummary *summary, const SessionSource *visit) {
    if (needs_table(out->needs, TABLE_CHANNEL_PERFORMANCE)) {
        count_session(sums_of(out, summary->day, &visit->last_non_direct, NO_TEXT), summary);
    }
    if (needs_table(out->needs, TABLE_LANDING_PAGES)) {
        Text page = url_without_query(get_text(&summary->first, HIT_URL));
        Sum *sums = totals_for(out, TABLE_LANDING_PAGES, summary->day, &page, 1, NO_TEXT, TRANSACTIONS + 1);
        count_session(sums, summary);
        sums[TRANSACTIONS] += summary->revenue.transactions;
    }
}

void count_transaction_performance(Output *out, Day day, const Values *fields, const SessionSource *visit) {
    if (!needs_table(out->needs, TABLE_CHANNEL_PERFORMANCE)) return;
    Sum *sums = sums_of(out, day, visit ? &visit->last_non_direct : NULL, get_text(fields, HIT_CURRENCY));
    sums[TRANSACTIONS]++;
    sums[REVENUE] += sum_of_amount(get_double(fields, HIT_REVENUE));
    sums[REVENUE_USD] += sum_of_amount(get_double(fields, HIT_AMOUNT_USD));
}

void count_refund_performance(Output *out, Day day, const TrafficSource *credited, Text currency, double amount) {
    if (needs_table(out->needs, TABLE_CHANNEL_PERFORMANCE))
        sums_of(out, day, credited, currency)[REFUNDED] += sum_of_amount(amount);
}

void count_spend(Output *out, int brand, int32_t after, int32_t through) {
    for (size_t i = 0; needs_table(out->needs, TABLE_CHANNEL_PERFORMANCE) && i < out->settings->spend.count; i++) {
        const SpendRow *spend = &out->settings->spend.items[i];
        if (spend->brand != brand || spend->date <= after || spend->date > through) continue;
        TrafficSource arrival = {
            .touch = {.source = spend->source, .medium = spend->medium, .campaign = spend->campaign}};
        arrival.channel = default_channel(out->settings, &arrival.touch, &out->scratch);
        Sum *sums = sums_of(out, (Day){brand, spend->date}, &arrival, spend->currency);
        sums[SPEND_ROWS]++;
        sums[COST] += sum_of_amount(spend->cost);
        sums[CLICKS] += spend->clicks;
        sums[IMPRESSIONS] += spend->impressions;
        arena_reset(&out->scratch);
    }
}

void add_performance_row(Output *out, const Total *total) {
    Row row;
    if (!start_total_row(out, total, TRAFFIC_DIMENSIONS, PERFORMANCE_DATA_IS_FINAL, &row)) return;
    const Sum *sums = total->sums;
    for (int i = SESSIONS; i <= TRANSACTIONS; i++) set_count(row, PERFORMANCE_SESSIONS + i, sums[i]);
    set_text(row, PERFORMANCE_CURRENCY, total->key.detail);
    set_amount(row, PERFORMANCE_REVENUE, sums[REVENUE]);
    set_amount(row, PERFORMANCE_REVENUE_USD, sums[REVENUE_USD]);
    set_amount(row, PERFORMANCE_REFUNDED_REVENUE, sums[REFUNDED]);
    if (sums[SPEND_ROWS] == 0) return;
    set_amount(row, PERFORMANCE_COST, sums[COST]);
    set_count(row, PERFORMANCE_CLICKS, sums[CLICKS]);
    set_count(row, PERFORMANCE_IMPRESSIONS, sums[IMPRESSIONS]);
    if (sums[COST] > 0)
        set_double(row, PERFORMANCE_RETURN_ON_SPEND, amount_of_sum(sums[REVENUE]) / amount_of_sum(sums[COST]));
}

void add_landing_page_row(Output *out, const Total *total) {
    Row row;
    if (!start_total_row(out, total, 1, LANDING_PAGES_DATA_IS_FINAL, &row)) return;
    for (int i = SESSIONS; i <= TRANSACTIONS; i++) set_count(row, LANDING_PAGES_SESSIONS + i, total->sums[i]);
}
