#include "engine/schedule/survey.h"

#include "engine/schedule/sweep.h"
#include "engine/schedule/user_steps.h"
#include "rules/orders.h"

/* Appends each of its keys with its counted chain. */
static void list_purchase(Users *users, User *user, const PendingHit *pending, Buffer *entries) {
    if (!is_purchase_with_id(&pending->hit)) return;
    PendingHit purchase = *pending;
    leave_outlasted_session(users, user, &purchase);
    Likeness alike[LIKENESS_KINDS];
    purchase_likenesses(users, &purchase, alike);
    for (int kind = 0; kind < LIKENESS_KINDS; kind++) {
        if (!alike[kind].key) continue;
        users->note.size = 0;
        chains_begin(&users->note, user->brand);
        chains_append(&users->note, &alike[kind].chain);
        buffer_add(entries, &alike[kind].key, sizeof alike[kind].key);
        buffer_add_counted(entries, buffer_text(&users->note));
    }
}

static ga4_status enter_listed(SharedState *shared, Text entries, int64_t judged_before) {
    for (Reader reader = reader_of(entries); reader.at != reader.end;) {
        Record chain = {.key = read_fixed64(&reader)};
        chain.bytes = read_counted(&reader);
        TRY(shared_merge_chains(shared, chain, judged_before));
    }
    return GA4_OK;
}

ga4_status stream_enter_purchase(Stream *stream, User *user, const PendingHit *pending) {
    if (LIKELY(pending->hit.kind != KIND_PURCHASE)) return GA4_OK;
    Buffer *entries = &stream->scratch;
    entries->size = 0;
    list_purchase(&stream->users, user, pending, entries);
    if (entries->failed || users_failed(&stream->users)) return fail_memory(stream->context->error);
    return enter_listed(&stream->results->shared, buffer_text(entries), stream->brands[user->brand].reached);
}

static bool pass_by_if_done(const UserWork *work, Record record, const FrozenUser *user, Buffer *yield) {
    (void)work, (void)record, (void)yield;
    return user->rows_due == END_OF_TIME;
}

static void list_purchases(const UserWork *work, Users *users, User *user, Buffer *yield) {
    (void)work;
    for (uint32_t i = 0; i < waiting_count(&user->waiting); i++)
        list_purchase(users, user, waiting_hit_at(users, user, i), yield);
}

static ga4_status collect_purchases(UserWork *work, Text yield) {
    return enter_listed(&work->schedule->results->shared, yield, INT64_MIN);
}

typedef struct {
    KeyFilter users;
    bool takes_all, has_any, has_previous;
    uint64_t order, user; /* of the purchase before */
} Buyers;

static ga4_status choose_buyer(void *context, Record record) {
    Buyers *buyers = context;
    uint64_t user = load64(record.bytes.data);
    bool shares_id = buyers->has_previous && buyers->order == record.key;
    if (shares_id) key_filter_add(&buyers->users, buyers->user);
    if (shares_id || buyers->takes_all) key_filter_add(&buyers->users, user);
    buyers->has_any |= shares_id || buyers->takes_all;
    buyers->has_previous = true;
    buyers->order = record.key;
    buyers->user = user;
    return GA4_OK;
}

ga4_status survey_purchases(Schedule *schedule, bool more_can_follow) {
    const Context *context = schedule->context;
    SharedState *shared = &schedule->results->shared;
    UserWork work = {schedule, INT64_MIN, pass_by_if_done, list_purchases, collect_purchases, NULL};
    if (schedule->has_unsurveyed_users) {
        schedule->has_unsurveyed_users = false;
        store_free(&shared->buyers);
        return sweep_users_with(&work);
    }
    if (store_is_empty(&shared->buyers)) return GA4_OK;
    Buyers *buyers = memory_zeroed(context->memory, 1, sizeof *buyers);
    if (!buyers) return fail_memory(context->error);
    buyers->takes_all = more_can_follow || !record_map_is_empty(&shared->chains);
    work.only = &buyers->users;
    ga4_status status = store_each(&shared->buyers, choose_buyer, buyers, context->error);
    store_free(&shared->buyers);
    if (status == GA4_OK && buyers->has_any) status = sweep_users_with(&work);
    memory_free(context->memory, buyers);
    return status;
}
