/* Every user in turn: gathers their hits and frozen state, and lets the models finish them. */
#include "engine/schedule/key_range.h"
#include "engine/schedule/user_steps.h"

/* A user with more than this is finished on the caller's thread, where rows can leave as they are made. */
enum { MANY_HITS = 1000, LARGE_FROZEN_USER = 128 * KIB };
enum { LARGE_YIELD = 256 * KIB };

static ga4_status add_user(KeyRange *range, User *user) {
    if (user && list_push(&range->users.pool, &range->of_key, user)) return GA4_OK;
    TRY(range->error.status);
    return range->users.pool.arena.failed ? fail_memory(&range->error) : fail_damaged_state(&range->error);
}

static ga4_status admit_hit(KeyRange *range, Text packed, bool is_lasting) {
    Users *users = &range->users;
    Hit hit;
    if (!hit_unpack(packed, range->context->settings, &hit)) return fail_damaged_state(&range->error);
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
static ga4_status admit_and_pass(void *argument, Record record) {
    KeyRange *range = argument;
    TRY(admit_hit(range, record.bytes, false));
    for (uint32_t i = 0; !range->work->visit && i < range->of_key.count; i++) {
        user_pass(&range->users, range->of_key.items[i], (int64_t)(record.key ^ (uint64_t)INT64_MIN));
    }
    overflow_step(&range->overflow);
    return range_status(range, &range->results->own);
}

/* On the caller's thread, for the rest of a user whose hits have outgrown their share of memory. */
static ga4_status gather_oversized_user(KeyRange *range) {
    const Context *context = range->context;
    TRY(overflow_start(&range->overflow, &range->users.pool.arena, context->settings->temp_folder, &range->error));
    range->results->own.out.overflow = &range->overflow;
    Store by_time;
    store_init(&by_time, context->spill, (StoreOptions){.budget = context->budget.hits / 8});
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

static ga4_status gather_users(KeyRange *range, bool may_pause) {
    while (cursor_has_key(&range->frozen, range->key)) {
        range->needs_caller = may_pause && range->frozen.record.bytes.length > LARGE_FROZEN_USER;
        if (range->needs_caller) return GA4_OK;
        FrozenUser frozen;
        bool is_sound = frozen_user_open(range->frozen.record.bytes, range->context->settings, &frozen);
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
        if (!may_pause && range->users.pool.arena.size > range->context->budget.hits / 4)
            return gather_oversized_user(range);
        TRY(admit_hit(range, range->records.record.bytes, range->records.is_lasting));
        TRY(cursor_next(&range->records, &range->error));
    }
    return GA4_OK;
}

static ga4_status finish_key(KeyRange *range, RowBuffer *rows, bool may_pause) {
    TRY(gather_users(range, may_pause));
    if (range->needs_caller) return GA4_OK;
    TRY(range_status(range, rows));
    for (uint32_t i = 0; i < range->of_key.count; i++) {
        if (range->work->visit) {
            range->work->visit(range->work, &range->users, range->of_key.items[i], &range->yield);
        } else {
            user_advance(&range->users, range->of_key.items[i], END_OF_TIME);
        }
    }
    return range_status(range, rows);
}

static ga4_status sweep_range_of_users(KeyRange *range, RowBuffer *rows, bool may_pause) {
    Schedule *schedule = range->work->schedule;
    if (!range->is_open) {
        TRY(range_open(range, &schedule->hits, &range->records));
        TRY(range_open(range, &schedule->frozen_users, &range->frozen));
    }
    if (range->needs_caller) {
        range->needs_caller = false;
        ga4_status status = finish_key(range, rows, false);
        rows->out.overflow = NULL;
        overflow_end(&range->overflow);
        return status;
    }
    while (!range->needs_caller && rows->out.rows < range->context->budget.rows && range->yield.size < LARGE_YIELD) {
        const Record *hit = &range->records.record, *frozen = &range->frozen.record;
        range->is_done = !hit->bytes.data && !frozen->bytes.data;
        if (range->is_done) break;
        range_start_key(range,
                        !frozen->bytes.data || (hit->bytes.data && hit->key < frozen->key) ? hit->key : frozen->key);
        TRY(finish_key(range, rows, may_pause));
    }
    return GA4_OK;
}

ga4_status sweep_users_with(UserWork *work) {
    const Schedule *schedule = work->schedule;
    if (store_is_empty(&schedule->hits) && store_is_empty(&schedule->frozen_users)) return GA4_OK;
    return sweep_ranges(schedule->results, sweep_range_of_users, work);
}

ga4_status sweep_users(Schedule *schedule) {
    TRY(sweep_users_with(&(UserWork){schedule, .late_before = INT64_MIN}));
    store_free(&schedule->hits);
    store_free(&schedule->frozen_users);
    return GA4_OK;
}
