#include "rules/orders.h"

#include "rules/sessions.h"

/* What a user has noted under a transaction id. Snapshots hold these. */
typedef enum { ORDER_BOUGHT = 's', ORDER_CREDITED = 'c' } OrderNote;

/* It lasts until the next key is made. */
static Text note_key(Users *users, OrderNote note, Text transaction_id) {
    users->key.size = 0;
    buffer_add_byte(&users->key, (char)note);
    buffer_add_text(&users->key, transaction_id);
    return buffer_text(&users->key);
}

static bool is_within_lookback(const Settings *settings, int64_t earlier, int64_t later) {
    return earlier <= later && later - earlier <= settings->sessions.lookback;
}

/* ---- A purchase repeats one in the lookback with its id and its user, or with its id, currency and revenue. */

static Likeness likeness_of(Users *users, const PendingHit *purchase, Text id, Text whose, const double *revenue) {
    const Hit *hit = &purchase->hit;
    Buffer *alike = &users->key;
    int64_t counts_at = purchase_counts_at(hit);
    alike->size = 0;
    buffer_add_counted(alike, id);
    buffer_add_counted(alike, whose);
    if (revenue) buffer_add(alike, revenue, sizeof *revenue);
    /* Without a lookback every instant is a chain of its own, and one key must not gather them all. */
    if (!users->out->settings->sessions.lookback) buffer_add_signed(alike, hit->time % SESSIONLESS_HANDICAP);
    ChainedPurchase first = {counts_at, hit->time, hit->day.date, hit_is(hit, HAS_SESSION) || purchase->lost_session,
                             hit->user};
    return (Likeness){hash_sturdy(buffer_text(alike), (uint64_t)hit->day.brand) | 1,
                      {hash_text(buffer_text(alike), HASH_ODD_B), first, counts_at}};
}

void purchase_likenesses(Users *users, const PendingHit *purchase, Likeness likenesses[LIKENESS_KINDS]) {
    Values fields;
    read_fields(purchase, &fields);
    Text id = get_text(&fields, HIT_TRANSACTION_ID), user = purchase->hit.user;
    double revenue = get_double(&fields, HIT_REVENUE) + 0.0; /* -0 is 0 */
    likenesses[AS_ITS_USERS] = user.data ? likeness_of(users, purchase, id, user, NULL) : (Likeness){0};
    likenesses[AS_ANYONES] = has(&fields, HIT_REVENUE)
                                 ? likeness_of(users, purchase, id, get_text(&fields, HIT_CURRENCY), &revenue)
                                 : (Likeness){0};
}

static bool follows_another(Output *out, const Likeness *likeness, bool is_late) {
    const ChainedPurchase *own = &likeness->chain.first;
    Reader chains;
    chains_open(likeness->key ? out->find_chains(out, likeness->key) : NO_TEXT, &chains);
    bool follows = false;
    for (PurchaseChain chain; chains_next(&chains, &chain);) {
        const ChainedPurchase *first = &chain.first;
        if (chain.likeness != likeness->chain.likeness) continue;
        if (first->time == own->time && first->names_session == own->names_session &&
            text_compare(first->user, own->user) == 0)
            return false;
        follows |=
            own->time <= chain.last_counts_at && (is_late || first->counts_at <= own->time + SESSIONLESS_HANDICAP);
    }
    return follows;
}

/* Twins are one to a chain. They pass in event order, so a note tells the second from the first. */
static bool was_bought_before(Users *users, User *user, Text what, int64_t counts_at) {
    Text key = note_key(users, ORDER_BOUGHT, what);
    KeyedEntry *before = keyed_history_find(&users->notes, &user->notes, key);
    if (before && counts_at - before->time <= users->out->settings->sessions.lookback) return true;
    if (before) keyed_history_drop(&users->notes, before);
    keyed_history_add(&users->notes, &user->notes, key, counts_at, NO_TEXT);
    return false;
}

void judge_purchase(Users *users, User *user, PendingHit *purchase) {
    Likeness alike[LIKENESS_KINDS];
    purchase_likenesses(users, purchase, alike);
    if (!alike[AS_ITS_USERS].key && !alike[AS_ANYONES].key) return;
    Text what = user->id.data ? field_text(purchase, HIT_TRANSACTION_ID)
                              : (Text){(const char *)&alike[AS_ANYONES].key, sizeof(uint64_t)};
    purchase->is_repeat = follows_another(users->out, &alike[AS_ITS_USERS], purchase->is_late) ||
                          was_bought_before(users, user, what, purchase_counts_at(&purchase->hit)) ||
                          follows_another(users->out, &alike[AS_ANYONES], purchase->is_late);
}

/* ---- A purchase is credited as its session is; without one, as its user's latest that started in the lookback. */

bool recall_credited_session(Users *users, User *user, const Hit *purchase, SessionSource *source) {
    const Session *session;
    if (hit_is(purchase, HAS_SESSION)) {
        session = find_session(users, user, purchase->session_id);
    } else {
        session = latest_session(&user->history, purchase->time);
        if (session && !is_within_lookback(users->out->settings, session_start(session), purchase->time)) return false;
    }
    if (session) recall_source(users, session, source);
    return session != NULL;
}

/* ---- A refund undoes the latest transaction of its id in the lookback: its own user's if there is one, else anyone's.
 */

void note_refundable(Users *users, User *user, const PendingHit *purchase) {
    const Hit *hit = &purchase->hit;
    Text id = field_text(purchase, HIT_TRANSACTION_ID);
    if (!id.data) return;
    SessionSource source = {0};
    recall_credited_session(users, user, hit, &source);
    const TrafficSource *credited = &source.last_non_direct;
    Text parts[] = {field_text(purchase, HIT_CURRENCY),
                    credited->touch.source,
                    credited->touch.medium,
                    credited->touch.campaign,
                    credited->channel,
                    credited->touch.campaign_id,
                    source.labels.custom_channel,
                    source.labels.marketing_group_id};
    users->note.size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) buffer_add_counted(&users->note, parts[i]);
    Text note = buffer_text(&users->note);
    SharedRecord shared = {hit->day.brand, id, order_rank(hit), field_text(purchase, HIT_USER_ID), hit->user, note};
    users->out->share(users->out, SHARED_ORDERS, &shared);
    if (!user->id.data) return;
    Text key = note_key(users, ORDER_CREDITED, id);
    keyed_history_drop_key(&users->notes, &user->notes, key);
    keyed_history_add(&users->notes, &user->notes, key, hit->time, note);
}

Text own_refunded_order(Users *users, User *user, const PendingHit *refund) {
    Text id = field_text(refund, HIT_TRANSACTION_ID);
    const KeyedEntry *own =
        id.data ? keyed_history_find(&users->notes, &user->notes, note_key(users, ORDER_CREDITED, id)) : NULL;
    return own && is_within_lookback(users->out->settings, own->time, refund->hit.time) ? keyed_entry_note(own)
                                                                                        : NO_TEXT;
}

Text anyones_refunded_order(const Settings *settings, const SharedRecord *latest, const Hit *refund) {
    return is_within_lookback(settings, time_of_order(latest), refund->time) ? latest->details : NO_TEXT;
}

const RefundedOrder *read_refunded_order(Text note, RefundedOrder *order) {
    if (!note.data) return NULL;
    *order = (RefundedOrder){0};
    Reader reader = reader_of(note);
    Touch *touch = &order->credited.touch;
    Text *parts[] = {&order->currency,
                     &touch->source,
                     &touch->medium,
                     &touch->campaign,
                     &order->credited.channel,
                     &touch->campaign_id,
                     &order->labels.custom_channel,
                     &order->labels.marketing_group_id};
    for (size_t i = 0; i < COUNT_OF(parts); i++) *parts[i] = read_counted(&reader);
    return order;
}
