#include "rules/orders.h"

#include "rules/sessions.h"

/* What is noted under a transaction id. */
typedef enum { ORDER_LAST_SEEN = 's', ORDER_CREDITED = 'c' } OrderNote;

/* It lasts until the next key is made. */
static Text order_key(Users *users, OrderNote note, Text transaction_id) {
    users->key.size = 0;
    buffer_add_byte(&users->key, (char)note);
    buffer_add_text(&users->key, transaction_id);
    return buffer_text(&users->key);
}

void note_purchase(Users *users, User *user, PendingHit *purchase) {
    Text id = field_text(purchase, HIT_TRANSACTION_ID);
    if (!id.data || !user->id.data) return;
    Text key = order_key(users, ORDER_LAST_SEEN, id);
    KeyedEntry *before = keyed_history_find(&users->notes, &user->notes, key);
    /* A late original is the repeat here, since the later one has been counted already. */
    purchase->is_repeat = before && purchase->hit.time - before->time <= users->out->settings->sessions.lookback;
    if (before && before->time >= purchase->hit.time) return;
    if (before) keyed_history_drop(&users->notes, before);
    keyed_history_add(&users->notes, &user->notes, key, purchase->hit.time, NO_TEXT);
}

void note_refundable(Users *users, User *user, const PendingHit *purchase) {
    Text id = field_text(purchase, HIT_TRANSACTION_ID);
    if (!id.data || !user->id.data) return;
    SessionSource source = {0};
    const Session *session =
        hit_is(&purchase->hit, HAS_SESSION) ? find_session(users, user, purchase->hit.session_id) : NULL;
    if (session) recall_source(users, session, &source);
    const TrafficSource *credited = &source.last_non_direct;
    Text parts[] = {field_text(purchase, HIT_CURRENCY), credited->touch.source, credited->touch.medium,
                    credited->touch.campaign, credited->channel};
    users->note.size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) buffer_add_counted(&users->note, parts[i]);
    Text key = order_key(users, ORDER_CREDITED, id);
    keyed_history_drop_key(&users->notes, &user->notes, key);
    keyed_history_add(&users->notes, &user->notes, key, purchase->hit.time, buffer_text(&users->note));
}

bool find_refunded_order(Users *users, User *user, const PendingHit *refund, RefundedOrder *order) {
    Text id = field_text(refund, HIT_TRANSACTION_ID);
    if (!id.data) return false;
    const KeyedEntry *purchase = keyed_history_find(&users->notes, &user->notes, order_key(users, ORDER_CREDITED, id));
    if (!purchase || purchase->time > refund->hit.time ||
        refund->hit.time - purchase->time > users->out->settings->sessions.lookback)
        return false;
    *order = (RefundedOrder){0};
    Reader note = reader_of(keyed_entry_note(purchase));
    Touch *touch = &order->credited.touch;
    Text *parts[] = {&order->currency, &touch->source, &touch->medium, &touch->campaign, &order->credited.channel};
    for (size_t i = 0; i < COUNT_OF(parts); i++) *parts[i] = read_counted(&note);
    return true;
}
