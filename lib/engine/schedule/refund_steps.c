#include "engine/schedule/refund_steps.h"

#include "tables/model.h"

/* Its details are the note on its own user's transaction, and then the hit. */
void release_refund(Users *users, User *user, const PendingHit *refund) {
    const Hit *hit = &refund->hit;
    Text own = own_refunded_order(users, user, refund);
    RefundedOrder order;
    if (users->is_live && (own.data || !hit_has(hit, HIT_TRANSACTION_ID))) {
        report_refund(users->out, refund, read_refunded_order(own, &order));
        return;
    }
    Values fields;
    read_fields(refund, &fields);
    remove_value(&fields, HIT_ITEMS);
    users->note.size = 0;
    buffer_add_counted(&users->note, own);
    hit_pack(&users->note, hit, &fields, &NO_DICTIONARY);
    SharedRecord shared = {hit->day.brand,  get_text(&fields, HIT_TRANSACTION_ID),
                           order_rank(hit), get_text(&fields, HIT_USER_ID),
                           hit->user,       buffer_text(&users->note)};
    users->out->share(users->out, SHARED_ORDERS, &shared);
}

typedef struct {
    Results *results;
    int brand;
    int64_t time;
    Buffer latest; /* the last transaction so far of the id at hand, packed */
} Matching;

static ga4_status report_shared_refund(Matching *matching, const SharedRecord *record) {
    RowBuffer *rows = &matching->results->own;
    const Settings *settings = rows->out.settings;
    Error *error = matching->results->context->error;
    Reader details = reader_of(record->details);
    Text note = read_counted(&details);
    PendingHit refund = {.dictionary = &NO_DICTIONARY};
    if (!hit_unpack(read_rest(&details), settings, &refund.hit)) return fail_damaged_state(error);
    SharedRecord latest;
    if (!note.data && shared_record_unpack(buffer_text(&matching->latest), settings->brands.count, &latest))
        note = anyones_refunded_order(settings, &latest, &refund.hit);
    RefundedOrder order;
    report_refund(&rows->out, &refund, read_refunded_order(note, &order));
    arena_reset(&rows->out.scratch);
    return row_buffer_status(rows, error);
}

static ga4_status match_order(void *context, const SharedRecord *order, Record packed, bool is_first) {
    Matching *matching = context;
    const Context *pipeline = matching->results->context;
    if (is_first || !is_refund(order)) matching->latest.size = 0;
    if (!is_refund(order)) buffer_add_text(&matching->latest, packed.bytes);
    if (matching->latest.failed) return fail_memory(pipeline->error);
    int64_t needed_until = time_of_order(order) + (is_refund(order) ? 0 : pipeline->settings->sessions.lookback);
    if (needed_until >= matching->time || (matching->brand != EVERY_BRAND && order->brand != matching->brand))
        return shared_add(&matching->results->shared, SHARED_ORDERS, packed, pipeline->error);
    return is_refund(order) ? report_shared_refund(matching, order) : GA4_OK;
}

ga4_status match_refunds(Results *results, int brand, int64_t time) {
    Matching matching = {results, brand, time, {.memory = results->context->memory}};
    ga4_status status = shared_drain(&results->shared, SHARED_ORDERS, match_order, &matching);
    buffer_free(&matching.latest);
    return status;
}
