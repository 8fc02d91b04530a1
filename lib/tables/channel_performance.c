#include "tables/channel_performance.h"

#include "base/fold.h"
#include "config/money/spend_rows.h"
#include "formats/csv/cell.h"
#include "rules/channels.h"
#include "rules/custom_channels.h"
#include "tables/advice/advice.h"
#include "tables/campaign_rows.h"
#include "tables/model.h"

const SpendRow *spend_met_by(Output *out, Day day, const Touch *touch) {
    if (out->settings->spend.count == 0) return NULL;
    Arena *scratch = &out->scratch;
    SpendRow visit = {day.brand, day.date, folded(touch->source, scratch), folded(touch->medium, scratch),
                      .campaign_id = touch->campaign_id};
    char *name = touch->campaign.data ? arena_alloc(scratch, touch->campaign.length) : NULL;
    if (name) visit.campaign = text_between(name, with_plain_spaces(name, touch->campaign));
    return find_spend(out->settings, &visit);
}

static Sum *sums_of(Output *out, Day day, const TrafficSource *traffic, const Labels *labels, Text currency) {
    const Touch *touch = &traffic->touch;
    Text dimensions[LABELLED_DIMENSIONS] = {touch->source,    touch->medium,          touch->campaign,
                                            traffic->channel, labels->custom_channel, labels->marketing_group_id};
    int count =
        labels->custom_channel.data || labels->marketing_group_id.data ? LABELLED_DIMENSIONS : CAMPAIGN_DIMENSIONS;
    return totals_for(out, TABLE_CHANNEL_PERFORMANCE, day, dimensions, count, currency, CAMPAIGN_SUMS);
}

/* What meets spend by an id goes under the name that the spend has for the campaign. */
static Sum *visit_sums(Output *out, Day day, const TrafficSource *credited, const Labels *labels, Text currency) {
    TrafficSource traffic = credited ? *credited : NO_SESSION_TRAFFIC;
    const SpendRow *spend = spend_met_by(out, day, &traffic.touch);
    if (spend) traffic.touch.campaign = spend->campaign;
    return sums_of(out, day, &traffic, credited ? labels : &(Labels){0}, currency);
}

static void count_session(Output *out, const SessionSummary *summary) {
    Sum *sums = visit_sums(out, summary->day, &summary->source.last_non_direct, &summary->source.labels, NO_TEXT);
    sums[CAMPAIGN_SESSIONS]++;
    sums[CAMPAIGN_ENGAGED_SESSIONS] += summary->is_engaged;
}

static void count_transaction(Output *out, const Transaction *transaction) {
    const SessionSource *credited = transaction->credited;
    Day day = transaction->hit->day;
    Sale sale = sale_of_purchase(out, day, &transaction->fields);
    add_sale(visit_sums(out, day, credited ? &credited->last_non_direct : NULL, credited ? &credited->labels : NULL,
                        sale.currency),
             CAMPAIGN_SALES, sale);
}

static void count_refund(Output *out, const Refund *refund) {
    const RefundedOrder *order = refund->order;
    if (!order) return;
    Day day = refund->hit->day;
    Text currency = text_or(get_text(&refund->fields, HIT_CURRENCY), order->currency);
    Sum amount = reported_amount(out, day, &currency, get_double(&refund->fields, HIT_REFUND));
    const TrafficSource *credited = order->credited.touch.source.data ? &order->credited : NULL;
    visit_sums(out, day, credited, &order->labels, currency)[CAMPAIGN_REFUNDED] += amount;
}

/* Its channel and labels show only if it meets no session. */
static void count_spend_row(Output *out, const SpendRow *spend) {
    const Settings *settings = out->settings;
    TrafficSource traffic = {.touch = {.source = spend->source, .medium = spend->medium, .campaign = spend->campaign}};
    traffic.channel = default_channel(settings, &traffic.touch, &out->scratch);
    Labels labels =
        settings->has_custom_channels ? label_session(settings, &traffic, &traffic, &out->scratch) : (Labels){0};
    Sum *sums = sums_of(out, (Day){spend->brand, spend->date}, &traffic, &labels, spend->currency);
    sums[CAMPAIGN_SPEND_ROWS]++;
    sums[CAMPAIGN_COST] += sum_of_amount(spend->cost);
    sums[CAMPAIGN_CLICKS] += spend->clicks;
    sums[CAMPAIGN_IMPRESSIONS] += spend->impressions;
    arena_reset(&out->scratch);
}

void count_spend(Output *out, int brand, int32_t after, int32_t through) {
    if (!needs_table(out->needs, TABLE_CHANNEL_PERFORMANCE)) return;
    for (size_t i = spend_after(out->settings, brand, after), end = spend_after(out->settings, brand, through); i < end;
         i++)
        count_spend_row(out, &out->settings->spend.items[i]);
}

static Sum count_in(const Batch *rows, int column, uint32_t row) {
    return cell_is_null(&rows->columns[column], row) ? 0 : cell_int(&rows->columns[column], GA4_TYPE_INT64, row);
}

static Text text_in(const Batch *rows, int column, uint32_t row) {
    return cell_is_null(&rows->columns[column], row) ? NO_TEXT : cell_text(&rows->columns[column], row);
}

static Sum amount_in(const Batch *rows, int column, uint32_t row) {
    return cell_is_null(&rows->columns[column], row) ? 0 : sum_of_amount(cell_double(&rows->columns[column], row));
}

static void count_finished_row(Output *out, int brand, const Batch *rows, uint32_t row) {
    const Column *columns = rows->columns;
    Sum counted[CAMPAIGN_SUMS] = {[CAMPAIGN_SESSIONS] = count_in(rows, PERFORMANCE_SESSIONS, row),
                                  [CAMPAIGN_ENGAGED_SESSIONS] = count_in(rows, PERFORMANCE_ENGAGED_SESSIONS, row),
                                  [CAMPAIGN_TRANSACTIONS] = count_in(rows, PERFORMANCE_TRANSACTIONS, row),
                                  [CAMPAIGN_REVENUE] = amount_in(rows, PERFORMANCE_REVENUE, row),
                                  [CAMPAIGN_REVENUE_USD] = amount_in(rows, PERFORMANCE_REVENUE_USD, row),
                                  [CAMPAIGN_REFUNDED] = amount_in(rows, PERFORMANCE_REFUNDED_REVENUE, row)};
    if (!cell_is_null(&columns[PERFORMANCE_REVENUE_USD], row))
        counted[CAMPAIGN_TRANSACTIONS_WITH_USD] = counted[CAMPAIGN_TRANSACTIONS];
    bool has_money = counted[CAMPAIGN_TRANSACTIONS] || counted[CAMPAIGN_REFUNDED];
    if (!has_money && !counted[CAMPAIGN_SESSIONS] && !cell_is_null(&columns[PERFORMANCE_COST], row)) return;

    Day day = {brand, cell_is_null(&columns[COLUMN_DATE], row)
                          ? NO_DATE
                          : (int32_t)cell_int(&columns[COLUMN_DATE], GA4_TYPE_DATE, row)};
    TrafficSource traffic = {.touch = {.source = text_in(rows, PERFORMANCE_SOURCE, row),
                                       .medium = text_in(rows, PERFORMANCE_MEDIUM, row),
                                       .campaign = text_in(rows, PERFORMANCE_CAMPAIGN, row)},
                             .channel = text_in(rows, PERFORMANCE_CHANNEL, row)};
    Labels labels = {.custom_channel = text_in(rows, PERFORMANCE_CUSTOM_CHANNEL, row),
                     .marketing_group_id = text_in(rows, PERFORMANCE_MARKETING_GROUP_ID, row)};
    if (counted[CAMPAIGN_SESSIONS]) {
        Sum *sums = visit_sums(out, day, &traffic, &labels, NO_TEXT);
        for (int i = CAMPAIGN_SESSIONS; i < CAMPAIGN_TRANSACTIONS; i++) sums[i] += counted[i];
        if (needs_table(out->needs, TABLE_CHECKS)) count_spend_met(out, day, &traffic.touch);
    }
    if (has_money || !counted[CAMPAIGN_SESSIONS]) {
        Sum *sums = visit_sums(out, day, &traffic, &labels, text_in(rows, PERFORMANCE_CURRENCY, row));
        for (int i = CAMPAIGN_TRANSACTIONS; i < CAMPAIGN_SUMS; i++) sums[i] += counted[i];
    }
}

void count_finished_rows(Output *out, int brand, const Batch *rows) {
    for (uint32_t row = 0; row < rows->rows; row++) {
        count_finished_row(out, brand, rows, row);
        arena_reset(&out->scratch);
    }
}

const TableModel CHANNEL_PERFORMANCE_MODEL = {
    .session = count_session, .transaction = count_transaction, .refund = count_refund, .total = add_campaign_rows};
