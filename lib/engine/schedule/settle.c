#include "engine/schedule/settle.h"

#include "engine/pipeline.h"
#include "engine/schedule/sweep.h"

typedef struct {
    UserWork work;
    ga4_pipeline *pipeline;
    int32_t date; /* the horizon, or the first date that is wanted */
    Store kept;
    Reach reach;
} Settling;

/* When the date begins in the time zone that is furthest ahead. */
static int64_t watermark_of(int32_t horizon) {
    return horizon == NO_DATE ? INT64_MIN : horizon * MICROS_PER_DAY - 14 * MICROS_PER_HOUR;
}

static ga4_status sweep_with(Settling *settling) {
    TRY(pipeline_flush(settling->pipeline));
    return sweep_users_with(settling->pipeline, &settling->work);
}

/* ---- Measuring */

static bool pass_by_always(const UserWork *work, Record record, const FrozenUser *user, Buffer *yield) {
    (void)work, (void)record, (void)user, (void)yield;
    return true;
}

static void measure_user(const UserWork *work, Users *users, User *user, Buffer *yield) {
    (void)work, (void)users;
    Reach reach = {user->first_admitted_date, user_unreleased(user, user->admitted_since, NO_DATE).first_date};
    buffer_add(yield, &reach, sizeof reach);
}

static ga4_status collect_reach(UserWork *work, Text yield) {
    Reach *all = &((Settling *)work)->reach;
    for (size_t at = 0; at < yield.length; at += sizeof *all) {
        Reach one;
        memcpy(&one, yield.data + at, sizeof one);
        *all = (Reach){LESSER(all->first_event_date, one.first_event_date),
                       LESSER(all->first_row_date, one.first_row_date)};
    }
    return GA4_OK;
}

ga4_status settle_measure(ga4_pipeline *pipeline, Reach *reach) {
    TRY(pipeline_enter_to_push(pipeline, true));
    Settling settling = {
        {INT64_MIN, pass_by_always, measure_user, collect_reach}, pipeline, .reach = {INT32_MAX, INT32_MAX}};
    ga4_status status = sweep_with(&settling);
    *reach = settling.reach;
    return pipeline_leave(pipeline, status);
}

/* ---- Settling. What is yielded is each user's key, a 32-bit length and the frozen bytes. */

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
    int64_t watermark = watermark_of(((const Settling *)work)->date);
    if (user->rows_due <= watermark) return false;
    if (user->forgotten_at <= watermark) return true;
    size_t start = begin_kept(yield, record.key);
    buffer_add_text(yield, record.bytes);
    end_kept(yield, start);
    return true;
}

static void settle_user(const UserWork *work, Users *users, User *user, Buffer *yield) {
    int32_t horizon = ((const Settling *)work)->date;
    /* A wrong clock can put an event of a later date before the watermark; its user then waits for that date. */
    int64_t watermark = LESSER(watermark_of(horizon), user_unreleased(user, INT64_MIN, horizon).first_time);
    user_advance(users, user, watermark);
    if (user_forgotten_at(users, user) <= watermark) return;
    size_t start = begin_kept(yield, user->key);
    user_freeze(users, user, yield);
    end_kept(yield, start);
}

static ga4_status collect_kept(UserWork *work, Text yield) {
    Settling *settling = (Settling *)work;
    for (const char *at = yield.data; at != yield.data + yield.length;) {
        Record record = {load64(at), {at + KEPT_HEADER_SIZE, load32(at + 8)}};
        TRY(store_add(&settling->kept, record, &settling->pipeline->error));
        at = record.bytes.data + record.bytes.length;
    }
    return GA4_OK;
}

ga4_status settle(ga4_pipeline *pipeline, int32_t settled, int32_t horizon) {
    TRY(pipeline_enter_to_push(pipeline, true));
    State *state = &pipeline->state;
    Settling settling = {
        {watermark_of(settled), keep_unless_due, settle_user, collect_kept}, pipeline, .date = horizon};
    store_init(&settling.kept, &pipeline->spill, state->frozen_users.options);
    ga4_status status = sweep_with(&settling);
    store_free(&state->hits);
    store_free(&state->frozen_users);
    state->frozen_users = settling.kept;
    /* Identical events are in the same day's export. */
    seen_free(&state->seen);
    seen_init(&state->seen, &pipeline->spill, pipeline->budget.seen, state->watermarks);
    return pipeline_leave(pipeline, status);
}

/* ---- Saving */

typedef struct {
    ga4_pipeline *pipeline;
    Store *to;
    int32_t first_date;
} SumCopy;

static ga4_status copy_sum(void *context, Record record) {
    const SumCopy *copy = context;
    Error *error = &copy->pipeline->error;
    Total total;
    if (!total_unpack(record.bytes, &copy->pipeline->state.dictionary, &total)) return fail_damaged_state(error);
    return total.key.date >= copy->first_date ? store_add(copy->to, record, error) : GA4_OK;
}

/* Leaves the pipeline the sums from `horizon` on, and puts those from `first_date` on aside. */
static ga4_status divide_sums(ga4_pipeline *pipeline, int32_t horizon, int32_t first_date, Store *aside) {
    Store *sums = &pipeline->state.sums;
    TRY(state_gather_sums(pipeline));
    TRY(store_each(sums, copy_sum, &(SumCopy){pipeline, aside, LESSER(first_date, horizon)}, &pipeline->error));
    store_free(sums);
    return store_each(aside, copy_sum, &(SumCopy){pipeline, sums, horizon}, &pipeline->error);
}

ga4_status settle_save(ga4_pipeline *pipeline, int32_t horizon, int32_t first_date, ga4_text bookmark,
                       ga4_write_fn write, void *context) {
    TRY(pipeline_enter_to_push(pipeline, true));
    Store aside;
    store_init(&aside, &pipeline->spill, pipeline->state.sums.options);
    ga4_status status = pipeline_leave(pipeline, divide_sums(pipeline, horizon, first_date, &aside));
    if (status == GA4_OK) status = ga4_save(pipeline, bookmark.data, bookmark.length, write, context);
    store_free(&pipeline->state.sums);
    pipeline->state.sums = aside;
    return status;
}

/* ---- Finishing */

static bool pass_by_if_earlier(const UserWork *work, Record record, const FrozenUser *user, Buffer *yield) {
    (void)record, (void)yield;
    return user->last_date < ((const Settling *)work)->date;
}

ga4_status settle_finish(ga4_pipeline *pipeline, int32_t settled, int32_t first_date) {
    TRY(pipeline_enter_to_push(pipeline, true));
    Settling settling = {{watermark_of(settled), pass_by_if_earlier, NULL, NULL}, pipeline, .date = first_date};
    ga4_status status = sweep_with(&settling);
    store_free(&pipeline->state.hits);
    store_free(&pipeline->state.frozen_users);
    TRY(pipeline_leave(pipeline, status));
    return ga4_finish(pipeline);
}
