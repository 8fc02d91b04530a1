/* Every user in turn: gathers their hits and frozen state, and lets the models finish them. */
#include "engine/schedule/key_range.h"
#include "engine/schedule/user_steps.h"

/* A user with more than this is finished on the caller's thread, where rows can leave as they are made. */
enum { MANY_HITS = 1000, MANY_ROW_BYTES = 4 * MIB, LARGE_FROZEN_USER = FROZEN_PIECE_SIZE / 4 };
enum { LARGE_YIELD = 256 * KIB };

/* Each item's row repeats its event's texts, so a large hit's rows can take about the square of its size. */
static size_t row_bytes_of(Record record) {
    size_t size = record.bytes.length;
    return size < 2 * KIB ? 0 : size * size / 16;
}

static ga4_status fail_to_add(KeyRange *range) {
    TRY(range->error.status);
    return range->users.pool.arena.failed ? fail_memory(&range->error) : fail_damaged_state(&range->error);
}

/* NULL when memory runs out. */
static User *user_of_key(KeyRange *range, int brand, Text id) {
    for (uint32_t i = 0; i < range->of_key.count; i++) {
        User *other = range->of_key.items[i];
        if (other->brand == brand && text_equals(other->id, id)) return other;
    }
    User *user = user_new(&range->users, range->key, brand, id);
    return user && list_push(&range->users.pool, &range->of_key, user) ? user : NULL;
}

static ga4_status admit_hit(KeyRange *range, Text packed, bool is_lasting) {
    Users *users = &range->users;
    Hit hit;
    if (!hit_unpack(packed, range->context->settings, &hit)) return fail_damaged_state(&range->error);
    User *user = user_of_key(range, hit.day.brand, hit.user);
    if (!user) return fail_to_add(range);
    PendingHit *pending = pending_hit_new(users, &hit, packed, !is_lasting);
    if (!pending) return fail_to_add(range);
    pending->is_late = hit.time < range->work->late_before && !hit_is(&hit, LACKS_TIMESTAMP);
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

static bool has_outgrown_memory(const KeyRange *range) {
    return range->users.pool.arena.size > range->context->budget.hits / 4;
}

static ga4_status go_on_in_a_file(KeyRange *range) {
    if (range->overflow.arena) return GA4_OK;
    const char *folder = range->context->settings->temp_folder;
    TRY(overflow_start(&range->overflow, &range->users.pool.arena, folder, &range->error));
    range->results->own.out.overflow = &range->overflow;
    range->results->own.out.scratch.memory = &range->overflow.memory; /* for what is tallied of its pages */
    return GA4_OK;
}

/* On the caller's thread, for the rest of a user whose hits have outgrown their share of memory. */
static ga4_status gather_oversized_user(KeyRange *range) {
    const Context *context = range->context;
    TRY(go_on_in_a_file(range));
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

static ga4_status thaw_unless_passed_by(KeyRange *range, const FrozenUser *frozen) {
    const UserWork *work = range->work;
    bool is_idle = work->pass_by && !cursor_has_key(&range->records, range->key);
    if (is_idle && work->pass_by(work, range->frozen.record, frozen, &range->yield)) return GA4_OK;
    User *user = user_of_key(range, frozen->brand, frozen->id);
    return user && user_thaw(&range->users, user, *frozen) ? GA4_OK : fail_to_add(range);
}

static ga4_status gather_users(KeyRange *range, bool may_pause) {
    while (cursor_has_key(&range->frozen, range->key)) {
        range->needs_caller = may_pause && range->frozen.record.bytes.length > LARGE_FROZEN_USER;
        if (range->needs_caller) return GA4_OK;
        if (!may_pause && has_outgrown_memory(range)) TRY(go_on_in_a_file(range));
        if (!may_pause && range->yield.size > LARGE_YIELD) TRY(range_collect_yield(range));
        FrozenUser frozen;
        if (!frozen_user_open(range->frozen.record.bytes, range->context->settings, &frozen))
            return fail_damaged_state(&range->error);
        TRY(thaw_unless_passed_by(range, &frozen));
        TRY(cursor_next(&range->frozen, &range->error));
    }
    size_t row_bytes = 0;
    for (int count = 0; cursor_has_key(&range->records, range->key); count++) {
        row_bytes += row_bytes_of(range->records.record);
        range->needs_caller = may_pause && (count == MANY_HITS || row_bytes > MANY_ROW_BYTES);
        if (range->needs_caller) return GA4_OK;
        if (!may_pause && has_outgrown_memory(range)) return gather_oversized_user(range);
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
        if (range->overflow.arena) arena_free(&rows->out.scratch);
        rows->out.scratch.memory = range->context->memory;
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
