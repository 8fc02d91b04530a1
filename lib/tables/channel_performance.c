#include "tables/channel_performance.h"

#include "rules/channels.h"
#include "rules/custom_channels.h"
#include "tables/model.h"
#include "tables/revenue_sums.h"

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
    TRANSACTIONS_WITH_USD,
    SUM_COUNT
};
#define SALES ((RevenueSums){TRANSACTIONS, REVENUE, REVENUE_USD, TRANSACTIONS_WITH_USD})
enum { TRAFFIC_DIMENSIONS = 4 };

/* The labels are dimensions only where there are any. */
static Sum *sums_of(Output *out, Day day, const TrafficSource *traffic, const Labels *labels, Text currency) {
    TrafficSource credited = traffic ? *traffic : NO_SESSION_TRAFFIC;
    Labels labelled = labels ? *labels : (Labels){0};
    Text dimensions[] = {credited.touch.source, credited.touch.medium,   credited.touch.campaign,
                         credited.channel,      labelled.custom_channel, labelled.marketing_group_id};
    int count = out->settings->has_custom_channels ? COUNT_OF(dimensions) : TRAFFIC_DIMENSIONS;
    return totals_for(out, TABLE_CHANNEL_PERFORMANCE, day, dimensions, count, currency, SUM_COUNT);
}

static void count_session(Output *out, const SessionSummary *summary) {
    Sum *sums = sums_of(out, summary->day, &summary->source.last_non_direct, &summary->source.labels, NO_TEXT);
    sums[SESSIONS]++;
    sums[ENGAGED_SESSIONS] += summary->is_engaged;
}

static void count_transaction(Output *out, const Transaction *transaction) {
    const SessionSource *credited = transaction->credited;
    Sale sale = sale_of_purchase(&transaction->fields);
    add_sale(sums_of(out, transaction->hit->day, credited ? &credited->last_non_direct : NULL,
                     credited ? &credited->labels : NULL, sale.currency),
             SALES, sale);
}

static void count_refund(Output *out, const Refund *refund) {
    const RefundedOrder *order = refund->order;
    if (!order) return;
    Text currency = text_or(get_text(&refund->fields, HIT_CURRENCY), order->currency);
    Sum *sums = sums_of(out, refund->hit->day, order->credited.touch.source.data ? &order->credited : NULL,
                        &order->labels, currency);
    sums[REFUNDED] += sum_of_amount(get_double(&refund->fields, HIT_REFUND));
}

void count_spend(Output *out, int brand, int32_t after, int32_t through) {
    for (size_t i = 0; needs_table(out->needs, TABLE_CHANNEL_PERFORMANCE) && i < out->settings->spend.count; i++) {
        const SpendRow *spend = &out->settings->spend.items[i];
        if (spend->brand != brand || spend->date <= after || spend->date > through) continue;
        TrafficSource traffic = {
            .touch = {.source = spend->source, .medium = spend->medium, .campaign = spend->campaign}};
        traffic.channel = default_channel(out->settings, &traffic.touch, &out->scratch);
        Labels labels = label_session(out->settings, &traffic, &traffic, &out->scratch);
        Sum *sums = sums_of(out, (Day){brand, spend->date}, &traffic, &labels, spend->currency);
        sums[SPEND_ROWS]++;
        sums[COST] += sum_of_amount(spend->cost);
        sums[CLICKS] += spend->clicks;
        sums[IMPRESSIONS] += spend->impressions;
        arena_reset(&out->scratch);
    }
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    join_only_currency(rest, total, BIT(REVENUE) | BIT(REFUNDED));
    Row row;
    if (!start_total_row(out, total, TRAFFIC_DIMENSIONS, PERFORMANCE_DATA_IS_FINAL, &row)) return;
    for (int i = TRAFFIC_DIMENSIONS; i < total->key.dimension_count && i < TRAFFIC_DIMENSIONS + 2; i++)
        set_text(row, PERFORMANCE_CUSTOM_CHANNEL + i - TRAFFIC_DIMENSIONS, total->dimensions[i]);
    const Sum *sums = total->sums;
    for (int i = SESSIONS; i <= TRANSACTIONS; i++) set_count(row, PERFORMANCE_SESSIONS + i, sums[i]);
    set_text(row, PERFORMANCE_CURRENCY, total->key.detail);
    set_amount(row, PERFORMANCE_REVENUE, sums[REVENUE]);
    set_dollars(row, PERFORMANCE_REVENUE_USD, sums, SALES);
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
