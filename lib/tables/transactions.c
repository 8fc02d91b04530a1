#include "tables/transactions.h"

#include "tables/channel_performance.h"
#include "tables/checks.h"
#include "tables/custom_columns.h"
#include "tables/exclusions.h"

Text order_key(Users *users, OrderNote note, Text transaction_id) {
    users->key.size = 0;
    buffer_add_byte(&users->key, (char)note);
    buffer_add_text(&users->key, transaction_id);
    return buffer_text(&users->key);
}

void note_purchase(Users *users, User *user, PendingHit *pending) {
    Values fields;
    hit_read(&pending->hit, BIT(HIT_TRANSACTION_ID), pending->dictionary, &fields);
    Text id = get_text(&fields, HIT_TRANSACTION_ID);
    if (!id.data || !user->id.data) return;
    Text key = order_key(users, ORDER_LAST_SEEN, id);
    KeyedEntry *before = keyed_history_find(&users->orders, &user->orders, key);
    /* A late original is the repeat here, since the later one has been counted already. */
    pending->is_repeat = before && pending->hit.time - before->time <= users->out->settings->sessions.lookback;
    if (!before || before->time < pending->hit.time) {
        if (before) keyed_history_drop(&users->orders, before);
        keyed_history_add(&users->orders, &user->orders, key, pending->hit.time, NO_TEXT);
    }
    if (pending->is_repeat) report_repeated_purchase(users->out, pending, id);
}

void set_order_columns(Output *out, Row row, const Hit *hit, const Values *fields) {
    _Static_assert((int)TRANSACTIONS_CURRENCY == (int)REFUNDS_CURRENCY, "the two tables start alike");
    set_hit_id(row, TRANSACTIONS_EVENT_ID, hit);
    set_hit_time(row, TRANSACTIONS_EVENT_TIMESTAMP, hit);
    set_text(row, TRANSACTIONS_SESSION_KEY, hit_session_key(hit, &out->scratch));
    set_text(row, TRANSACTIONS_USER_PSEUDO_ID, hit->user);
    set_text(row, TRANSACTIONS_TRANSACTION_ID, get_text(fields, HIT_TRANSACTION_ID));
    set_text(row, TRANSACTIONS_CURRENCY, get_text(fields, HIT_CURRENCY));
    set_custom_columns(out->settings, row, get_text(fields, HIT_CUSTOM), false);
}

void report_transaction(Output *out, const PendingHit *pending, const SessionSource *visit) {
    Values fields;
    hit_read(&pending->hit, ALL_FIELDS, pending->dictionary, &fields);
    count_transaction_performance(out, pending->hit.day, &fields, visit);
    check_transaction(out, pending->hit.day, &fields);
    Row row;
    if (!start_row(out, TABLE_TRANSACTIONS, pending->hit.day, &row)) return;
    set_order_columns(out, row, &pending->hit, &fields);
    set_double_field(row, TRANSACTIONS_REVENUE, &fields, HIT_REVENUE);
    set_double_field(row, TRANSACTIONS_REVENUE_USD, &fields, HIT_AMOUNT_USD);
    set_double_field(row, TRANSACTIONS_SHIPPING, &fields, HIT_SHIPPING);
    set_double_field(row, TRANSACTIONS_TAX, &fields, HIT_TAX);
    set_double_field(row, TRANSACTIONS_ITEM_REVENUE, &fields, HIT_REVENUE_OF_ITEMS);
    if (has(&fields, HIT_TOTAL_QUANTITY))
        set_int(row, TRANSACTIONS_TOTAL_ITEM_QUANTITY, get_int(&fields, HIT_TOTAL_QUANTITY));
    if (!visit) return;
    set_traffic(row, TRANSACTIONS_SOURCE, &visit->own);
    set_traffic(row, TRANSACTIONS_LAST_NON_DIRECT_SOURCE, &visit->last_non_direct);
}
