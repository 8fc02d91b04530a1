#include "tables/refunds.h"

#include "tables/channel_performance.h"
#include "tables/transactions.h"

void note_refundable(Users *users, User *user, const PendingHit *purchase) {
    Values fields;
    hit_read(&purchase->hit, BIT(HIT_TRANSACTION_ID) | BIT(HIT_CURRENCY), purchase->dictionary, &fields);
    if (!has(&fields, HIT_TRANSACTION_ID) || !user->id.data) return;
    SessionSource visit = {0};
    const Session *session =
        purchase->hit.flags & HAS_SESSION ? find_session(users, user, purchase->hit.session_id) : NULL;
    if (session) recall_session(users, session, &visit);
    const TrafficSource *credited = &visit.last_non_direct;
    Text parts[] = {get_text(&fields, HIT_CURRENCY), credited->touch.source, credited->touch.medium,
                    credited->touch.campaign, credited->channel};
    users->note.size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) buffer_add_counted(&users->note, parts[i]);
    Text key = order_key(users, ORDER_CREDITED, get_text(&fields, HIT_TRANSACTION_ID));
    keyed_history_drop_key(&users->orders, &user->orders, key);
    keyed_history_add(&users->orders, &user->orders, key, purchase->hit.time, buffer_text(&users->note));
}

static const KeyedEntry *find_purchase(Users *users, User *user, const Hit *refund, Text transaction_id) {
    if (!transaction_id.data) return NULL;
    const KeyedEntry *purchase =
        keyed_history_find(&users->orders, &user->orders, order_key(users, ORDER_CREDITED, transaction_id));
    bool in_lookback = purchase && purchase->time <= refund->time &&
                       refund->time - purchase->time <= users->out->settings->sessions.lookback;
    return in_lookback ? purchase : NULL;
}

void report_refund(Users *users, User *user, const PendingHit *refund) {
    Output *out = users->out;
    Values fields;
    hit_read(&refund->hit, ALL_FIELDS, refund->dictionary, &fields);
    const KeyedEntry *purchase = find_purchase(users, user, &refund->hit, get_text(&fields, HIT_TRANSACTION_ID));
    TrafficSource credited = {0};
    if (purchase) {
        Reader note = reader_of(keyed_entry_note(purchase));
        Text currency_paid = read_counted(&note);
        Text *parts[] = {&credited.touch.source, &credited.touch.medium, &credited.touch.campaign, &credited.channel};
        for (size_t i = 0; i < COUNT_OF(parts); i++) *parts[i] = read_counted(&note);
        count_refund_performance(out, refund->hit.day, credited.touch.source.data ? &credited : NULL,
                                 text_or(get_text(&fields, HIT_CURRENCY), currency_paid),
                                 get_double(&fields, HIT_REFUND));
    }
    Row row;
    if (!start_row(out, TABLE_REFUNDS, refund->hit.day, &row)) return;
    set_order_columns(out, row, &refund->hit, &fields);
    set_double_field(row, REFUNDS_AMOUNT, &fields, HIT_REFUND);
    set_double_field(row, REFUNDS_AMOUNT_USD, &fields, HIT_AMOUNT_USD);
    set_bool(row, REFUNDS_IS_MATCHED, purchase != NULL);
    set_traffic(row, REFUNDS_LAST_NON_DIRECT_SOURCE, &credited);
}
