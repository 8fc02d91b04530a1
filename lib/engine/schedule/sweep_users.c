/* Every user in turn: gathers their hits and frozen state, and lets the models finish them. */
#include "engine/schedule/range.h"

/* A user with more than this is finished on the caller's thread, where rows can leave as they are made. */
enum { MANY_HITS = 1000, LARGE_FROZEN_USER = 128 * KIB };
enum { LARGE_YIELD = 256 * KIB };

static ga4_status add_user(Range *range, User *user) {
    if (user && list_push(&range->users.pool, &range->of_key, user)) return GA4_OK;
    TRY(range->error.status);
    return range->users.pool.arena.failed ? fail_memory(&range->error) : fail_damaged_state(&range->error);
}

static ga4_status admit_hit(Range *range, Text packed, bool is_lasting) {
    Users *users = &range->users;
    Hit hit;
    if (!hit_unpack(packed, range->pipeline->settings, &hit)) return fail_damaged_state(&range->error);
    User *user = NULL;
    for (uint32_t i = 0; !user && i < range->of_key.count; i++) {
        User *other = range->of_key.items[i];
        if (other->brand == hit.day.brand && text_equals(other->id, hit.user)) user = other;
    }
    if (!user) TRY(add_user(range, user = user_new(users, range->key, hit.day.brand, hit.user)));
    PendingHit *pending = pending_hit_new(users, &hit, packed, !is_lasting);
    if (!pending) return range->error.status ? range->error.status : fail_memory(&range->error);
    pending->is_late = hit.time < range->work->late_before;
    user_admit(users, user, pending);
    return GA4_OK;
}

/* Takes the hits of a bot in order of time, and passes each before the next, so that its memory is walked in order. */
static ga4_status admit_and_pass(void *context, Record record) {
    Range *range = context;
    TRY(admit_hit(range, record.bytes, false));
    for (uint32_t i = 0; !range->work->visit && i < range->of_key.count; i++) {
        user_pass(&range->users, range->of_key.items[i], (int64_t)(record.key ^ (uint64_t)INT64_MIN));
    }
    overflow_step(&range->overflow);
    return range_status(range, &range->pipeline->desk);
}

/* On the caller's thread, for the rest of a user whose hits have outgrown their share of memory. */
static ga4_status gather_oversized_user(Range *range) {
    ga4_pipeline *pipeline = range->pipeline;
    TRY(overflow_start(&range->overflow, &range->users.pool.arena, pipeline->settings->temp_folder, &range->error));
    pipeline->desk.out.overflow = &range->overflow;
    Store by_time;
    store_init(&by_time, &pipeline->spill, (StoreOptions){.budget = pipeline->budget.hits / 8});
    ga4_status status = GA4_OK;
    while (status == GA4_OK && cursor_has_key(&range->records, range->key)) {
        Text packed = range->records.record.bytes;
        status = store_add(&by_time, (Record){(uint64_t)packed_hit_time(packed) ^ (uint64_t)INT64_MIN, packed},
                           &range->error);
        if (status == GA4_OK) status = cursor_next(&range->records, &range->error);
    }
    if (status == GA4_OK) status = store_each(&by_time, admit_and_pass, range, &range->error);
    store_free(&by_time);
    return status;
}

static ga4_status gather_users(Range *range, bool may_pause) {
    while (cursor_has_key(&range->frozen, range->key)) {
        range->needs_caller = may_pause && range->frozen.record.bytes.length > LARGE_FROZEN_USER;
        if (range->needs_caller) return GA4_OK;
        FrozenUser frozen;
        bool is_sound = frozen_user_open(range->frozen.record.bytes, range->pipeline->settings, &frozen);
        const UserWork *work = range->work;
        bool is_idle = is_sound && work->pass_by && !cursor_has_key(&range->records, range->key);
        if (!is_idle || !work->pass_by(work, range->frozen.record, &frozen, &range->yield)) {
            TRY(add_user(range, is_sound ? user_thaw(&range->users, range->key, frozen) : NULL));
        }
        TRY(cursor_next(&range->frozen, &range->error));
    }
    for (int count = 0; cursor_has_key(&range->records, range->key); count++) {
        range->needs_caller = may_pause && count == MANY_HITS;
        if (range->needs_caller) return GA4_OK;
        if (!may_pause && range->users.pool.arena.size > range->pipeline->budget.hits / 4)
            return gather_oversized_user(range);
        TRY(admit_hit(range, range->records.record.bytes, range->records.is_lasting));
        TRY(cursor_next(&range->records, &range->error));
    }
    return GA4_OK;
}

static ga4_status finish_key(Range *range, Desk *desk, bool may_pause) {
    TRY(gather_users(range, may_pause));
    if (range->needs_caller) return GA4_OK;
    TRY(range_status(range, desk));
    for (uint32_t i = 0; i < range->of_key.count; i++) {
        if (range->work->visit) {
            range->work->visit(range->work, &range->users, range->of_key.items[i], &range->yield);
        } else {
            user_advance(&range->users, range->of_key.items[i], END_OF_TIME);
        }
    }
    return range_status(range, desk);
}

static ga4_status step_users(Range *range, Desk *desk, bool may_pause) {
    State *state = &range->pipeline->state;
    if (!range->is_open) {
        TRY(range_open(range, &state->hits, &range->records));
        TRY(range_open(range, &state->frozen_users, &range->frozen));
    }
    if (range->needs_caller) {
        range->needs_caller = false;
        ga4_status status = finish_key(range, desk, false);
        desk->out.overflow = NULL;
        overflow_end(&range->overflow);
        return status;
    }
    while (!range->needs_caller && desk->out.rows < range->pipeline->budget.rows && range->yield.size < LARGE_YIELD) {
        const Record *hit = &range->records.record, *frozen = &range->frozen.record;
        range->is_done = !hit->bytes.data && !frozen->bytes.data;
        if (range->is_done) break;
        range_start_key(range,
                        !frozen->bytes.data || (hit->bytes.data && hit->key < frozen->key) ? hit->key : frozen->key);
        TRY(finish_key(range, desk, may_pause));
    }
    return GA4_OK;
}

ga4_status sweep_users_with(ga4_pipeline *pipeline, UserWork *work) {
    const State *state = &pipeline->state;
    return store_is_empty(&state->hits) && store_is_empty(&state->frozen_users)
               ? GA4_OK
               : sweep_ranges(pipeline, step_users, work);
}

ga4_status sweep_users(ga4_pipeline *pipeline) {
    State *state = &pipeline->state;
    TRY(sweep_users_with(pipeline, &(UserWork){.late_before = INT64_MIN}));
    store_free(&state->hits);
    store_free(&state->frozen_users);
    return GA4_OK;
}
