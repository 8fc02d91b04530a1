#include "tables/channel_performance.h"

#include "rules/channels.h"
#include "tables/model.h"

#define NO_SESSION TEXT("(no session)")

/* Snapshots hold these numbers. */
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

static Sum *sums_of(Output *out, Day day, const TrafficSource *traffic, Text currency) {
    TrafficSource none = {{.source = NO_SESSION, .medium = NO_SESSION}, NO_SESSION, NO_TEXT};
    if (!traffic) traffic = &none;
    Text dimensions[] = {traffic->touch.source, traffic->touch.medium, traffic->touch.campaign, traffic->channel};
    return totals_for(out, TABLE_CHANNEL_PERFORMANCE, day, dimensions, TRAFFIC_DIMENSIONS, currency, SUM_COUNT);
}

static void count_session(Output *out, const SessionSummary *summary) {
    Sum *sums = sums_of(out, summary->day, &summary->source.last_non_direct, NO_TEXT);
    sums[SESSIONS]++;
    sums[ENGAGED_SESSIONS] += summary->is_engaged;
}

static void count_transaction(Output *out, const Transaction *transaction) {
    const Values *fields = &transaction->fields;
    const TrafficSource *credited = transaction->credited ? &transaction->credited->last_non_direct : NULL;
    Sum *sums = sums_of(out, transaction->hit->day, credited, get_text(fields, HIT_CURRENCY));
    sums[TRANSACTIONS]++;
    sums[REVENUE] += sum_of_amount(get_double(fields, HIT_REVENUE));
    sums[REVENUE_USD] += sum_of_amount(get_double(fields, HIT_AMOUNT_USD));
}

static void count_refund(Output *out, const Refund *refund) {
    const RefundedOrder *order = refund->order;
    if (!order) return;
    Text currency = text_or(get_text(&refund->fields, HIT_CURRENCY), order->currency);
    Sum *sums = sums_of(out, refund->hit->day, order->credited.touch.source.data ? &order->credited : NULL, currency);
    sums[REFUNDED] += sum_of_amount(get_double(&refund->fields, HIT_REFUND));
}

void count_spend(Output *out, int brand, int32_t after, int32_t through) {
    for (size_t i = 0; needs_table(out->needs, TABLE_CHANNEL_PERFORMANCE) && i < out->settings->spend.count; i++) {
        const SpendRow *spend = &out->settings->spend.items[i];
        if (spend->brand != brand || spend->date <= after || spend->date > through) continue;
        TrafficSource traffic = {
            .touch = {.source = spend->source, .medium = spend->medium, .campaign = spend->campaign}};
        traffic.channel = default_channel(out->settings, &traffic.touch, &out->scratch);
        Sum *sums = sums_of(out, (Day){brand, spend->date}, &traffic, spend->currency);
        sums[SPEND_ROWS]++;
        sums[COST] += sum_of_amount(spend->cost);
        sums[CLICKS] += spend->clicks;
        sums[IMPRESSIONS] += spend->impressions;
        arena_reset(&out->scratch);
    }
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    join_only_currency(rest, total);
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

const TableModel CHANNEL_PERFORMANCE_MODEL = {
    .session = count_session, .transaction = count_transaction, .refund = count_refund, .total = add_row};
