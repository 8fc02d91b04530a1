#include "engine/schedule/horizon.h"

#include "engine/schedule/refund_steps.h"
#include "engine/schedule/survey.h"
#include "engine/schedule/sweep.h"
#include "engine/schedule/user_steps.h"
#include "users/history.h"

typedef struct {
    UserWork work;
    int32_t date; /* the horizon, or the first date that is wanted */
    Store kept;
    Reach reach;
} HorizonWork;

static int64_t watermark_of(int32_t horizon) {
    return horizon == NO_DATE ? INT64_MIN : date_begins_at(horizon);
}

/* ---- Measuring */

static bool pass_by_always(const UserWork *work, Record record, const FrozenUser *user, Buffer *yield) {
    (void)work, (void)record, (void)user, (void)yield;
    return true;
}

static void measure_user(const UserWork *work, Users *users, User *user, Buffer *yield) {
    (void)work;
    Reach reach = {INT32_MAX, INT32_MAX};
    int64_t since = END_OF_TIME; /* of a new hit, or of the session that one joins */
    for (uint32_t i = 0; i < waiting_count(&user->waiting); i++) {
        PendingHit *pending = waiting_hit_at(users, user, i);
        if (pending->is_thawed) continue;
        leave_outlasted_session(users, user, pending);
        const Session *session = session_for(users, user, &pending->hit);
        since = LESSER(since, LESSER(pending->hit.time, session ? session_start(session) : END_OF_TIME));
        reach.first_event_date = LESSER(reach.first_event_date, pending->hit.day.date);
    }
    reach.first_row_date = user_unreleased(users, user, since, NO_DATE).first_date;
    buffer_add(yield, &reach, sizeof reach);
}

static ga4_status collect_reach(UserWork *work, Text yield) {
    Reach *all = &((HorizonWork *)work)->reach;
    for (size_t at = 0; at < yield.length; at += sizeof *all) {
        Reach one;
        memcpy(&one, yield.data + at, sizeof one);
        *all = (Reach){LESSER(all->first_event_date, one.first_event_date),
                       LESSER(all->first_row_date, one.first_row_date)};
    }
    return GA4_OK;
}

ga4_status horizon_measure(Schedule *schedule, Reach *reach) {
    HorizonWork measuring = {{schedule, INT64_MIN, pass_by_always, measure_user, collect_reach, NULL},
                             .reach = {INT32_MAX, INT32_MAX}};
    TRY(survey_purchases(schedule, true));
    measuring.reach.first_row_date = schedule->results->shared.displaced_date;
    ga4_status status = sweep_users_with(&measuring.work);
    *reach = measuring.reach;
    return status;
}

/* ---- Advancing. What is yielded is each user's key, a 32-bit length and the frozen bytes. */

enum { KEPT_HEADER_SIZE = 12 };

static size_t begin_kept(Buffer *yield, uint64_t key) {
    char header[KEPT_HEADER_SIZE] = {0};
    store64(header, key);
    buffer_add(yield, header, sizeof header);
    return yield->size;
}

static void end_kept(Buffer *yield, size_t start) {
    if (!yield->failed) store32(yield->data + start - 4, (uint32_t)(yield->size - start));
}

static bool keep_unless_due(const UserWork *work, Record record, const FrozenUser *user, Buffer *yield) {
    int64_t watermark = watermark_of(((const HorizonWork *)work)->date);
    if (user->rows_due <= watermark) return false;
    if (user->forgotten_at <= watermark) return true;
    size_t start = begin_kept(yield, record.key);
    buffer_add_text(yield, record.bytes);
    end_kept(yield, start);
    return true;
}

static ga4_status collect_kept(UserWork *work, Text yield) {
    HorizonWork *advancing = (HorizonWork *)work;
    for (const char *at = yield.data; at != yield.data + yield.length;) {
        Record record = {load64(at), {at + KEPT_HEADER_SIZE, load32(at + 8)}};
        TRY(store_add(&advancing->kept, record, work->schedule->context->error));
        at = record.bytes.data + record.bytes.length;
    }
    return GA4_OK;
}

typedef struct {
    UserWork *work;
    Output *out;
    uint64_t key;
    Buffer *yield;
    size_t start;
} Keeping;

/* A user who has outgrown memory is on the caller's thread, where each piece can go into the store at once. */
static void cut_piece(void *context) {
    Keeping *keeping = context;
    end_kept(keeping->yield, keeping->start);
    Output *out = keeping->out;
    if (out == &keeping->work->schedule->results->own.out && !keeping->yield->failed) {
        if (out->error->status == GA4_OK && collect_kept(keeping->work, buffer_text(keeping->yield)) != GA4_OK)
            *out->error = *keeping->work->schedule->context->error;
        keeping->yield->size = 0;
    }
    keeping->start = begin_kept(keeping->yield, keeping->key);
}

static void advance_user(const UserWork *work, Users *users, User *user, Buffer *yield) {
    int32_t horizon = ((const HorizonWork *)work)->date;
    /* A wrong clock can put an event of a later date before the watermark; its user then waits for that date. */
    int64_t watermark = LESSER(watermark_of(horizon), user_unreleased(users, user, INT64_MIN, horizon).first_time);
    user_advance(users, user, watermark);
    if (user_forgotten_at(users, user) <= watermark) return;
    Keeping keeping = {(UserWork *)work, users->out, user->key, yield, begin_kept(yield, user->key)};
    user_freeze(users, user, yield, cut_piece, &keeping);
    end_kept(yield, keeping.start);
}

ga4_status horizon_advance(Schedule *schedule, int32_t before, int32_t horizon) {
    HorizonWork advancing = {{schedule, watermark_of(before), keep_unless_due, advance_user, collect_kept, NULL},
                             .date = horizon};
    SharedState *shared = &schedule->results->shared;
    TRY(survey_purchases(schedule, true));
    shared->displaced_date = INT32_MAX;
    schedule->horizon = watermark_of(horizon);
    store_init(&advancing.kept, schedule->context->spill, schedule->frozen_users.options);
    ga4_status status = sweep_users_with(&advancing.work);
    store_free(&schedule->hits);
    store_free(&schedule->frozen_users);
    schedule->frozen_users = advancing.kept;
    TRY(status);
    /* Every session that started before this has left. */
    int64_t settled = watermark_of(horizon) - LONGEST_SESSION - 1;
    for (size_t brand = 0; brand < schedule->context->settings->brands.count; brand++) shared->passed[brand] = settled;
    TRY(match_refunds(schedule->results, EVERY_BRAND, settled));
    return results_deliver(schedule->results);
}

/* ---- Saving */

typedef struct {
    const Context *context;
    Store *to;
    int32_t first_date;
} SumCopy;

static ga4_status copy_sum(void *context, Record record) {
    const SumCopy *copy = context;
    Error *error = copy->context->error;
    Total total;
    if (!total_unpack(record.bytes, copy->context->dictionary, &total)) return fail_damaged_state(error);
    return total.key.date >= copy->first_date || total.key.date == NO_DATE ? store_add(copy->to, record, error)
                                                                           : GA4_OK;
}

ga4_status horizon_divide_sums(Results *results, int32_t horizon, int32_t first_date, Store *aside) {
    const Context *context = results->context;
    Store *sums = &results->sums;
    TRY(results_gather(results));
    TRY(store_each(sums, copy_sum, &(SumCopy){context, aside, LESSER(first_date, horizon)}, context->error));
    store_free(sums);
    return store_each(aside, copy_sum, &(SumCopy){context, sums, horizon}, context->error);
}

/* ---- Finishing */

static bool pass_by_if_earlier(const UserWork *work, Record record, const FrozenUser *user, Buffer *yield) {
    (void)record, (void)yield;
    if (needs_any(&work->schedule->context->needs, WHOLE_HISTORY_TABLES)) return user->rows_due == END_OF_TIME;
    return user->last_date < ((const HorizonWork *)work)->date;
}

ga4_status horizon_finish(Schedule *schedule, int32_t horizon, int32_t first_date) {
    HorizonWork finishing = {{schedule, watermark_of(horizon), pass_by_if_earlier, NULL, NULL, NULL},
                             .date = first_date};
    TRY(survey_purchases(schedule, false));
    ga4_status status = sweep_users_with(&finishing.work);
    store_free(&schedule->hits);
    store_free(&schedule->frozen_users);
    return status;
}
