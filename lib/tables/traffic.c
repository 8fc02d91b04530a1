/* `traffic`: sessions under their date and transactions under their own, by last non-direct source and device. */
#include "rules/active_users.h"
#include "tables/model.h"
#include "tables/revenue_sums.h"

/* Up to TRANSACTIONS in the order of their columns. Snapshots hold these numbers. */
enum {
    USERS,
    WEEKLY_USERS,
    MONTHLY_USERS,
    NEW_USERS,
    SESSIONS,
    ENGAGED_SESSIONS,
    CONVERTED_SESSIONS,
    VIEWS,
    ENGAGEMENT_MSEC,
    KEY_EVENTS,
    TRANSACTIONS,
    AD_REVENUE_USD = TRANSACTIONS + REVENUE_SUM_COUNT,
    SUM_COUNT
};
#define REVENUE REVENUE_SUMS_FROM(TRANSACTIONS)
enum { DIMENSIONS = TRAFFIC_USERS - TRAFFIC_SOURCE };

static Sum *sums_of(Output *out, Day day, const SessionSource *credited, Device device, Text currency) {
    TrafficSource traffic = credited ? credited->last_non_direct : NO_SESSION_TRAFFIC;
    Labels labels = credited ? credited->labels : (Labels){0};
    Text dimensions[DIMENSIONS] = {traffic.touch.source, traffic.touch.medium,  traffic.touch.campaign,
                                   traffic.channel,      device.platform,       device.device_category,
                                   device.country,       labels.custom_channel, labels.marketing_group_id};
    return totals_for(out, TABLE_TRAFFIC, day, dimensions, DIMENSIONS, currency, SUM_COUNT);
}

static void count_session(Output *out, const SessionSummary *summary) {
    FirstSession first = first_session_of(summary);
    Sum *sums = sums_of(out, summary->day, &summary->source, summary->source.device, NO_TEXT);
    sums[USERS] += first.of_day;
    sums[WEEKLY_USERS] += first.of_week;
    sums[MONTHLY_USERS] += first.of_month;
    sums[NEW_USERS] += summary->is_new_user;
    sums[SESSIONS]++;
    sums[ENGAGED_SESSIONS] += summary->is_engaged;
    sums[CONVERTED_SESSIONS] += summary->revenue.transactions > 0;
    sums[VIEWS] += summary->page_views + summary->screen_views;
    sums[ENGAGEMENT_MSEC] += summary->engagement_msec;
    sums[KEY_EVENTS] += summary->key_events;
    sums[AD_REVENUE_USD] += summary->ad_revenue_usd;
}

static void count_transaction(Output *out, const Transaction *transaction) {
    Device device = transaction->session ? transaction->session->device : device_in(&transaction->fields);
    Sale sale = sale_of_purchase(out, transaction->hit->day, &transaction->fields);
    Sum *sums = sums_of(out, transaction->hit->day, transaction->credited, device, sale.currency);
    add_sale(sums, REVENUE, sale);
    sums[KEY_EVENTS] += !transaction->session;
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    bool has_one_currency = fold_currencies(rest, total, REVENUE);
    Row row;
    if (!start_total_row(out, total, DIMENSIONS, TRAFFIC_DATA_IS_FINAL, &row)) return;
    for (int i = USERS; i <= TRANSACTIONS; i++)
        (i == ENGAGEMENT_MSEC ? set_seconds : set_count)(row, TRAFFIC_USERS + i, total->sums[i]);
    set_folded_revenue(row, TRAFFIC_CURRENCY, total, REVENUE, has_one_currency);
    set_amount(row, TRAFFIC_AD_REVENUE_USD, total->sums[AD_REVENUE_USD]);
}

const TableModel TRAFFIC_MODEL = {.session = count_session, .transaction = count_transaction, .total = add_row};
