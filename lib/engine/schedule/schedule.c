#include "engine/schedule/schedule.h"

#include "engine/schedule/survey.h"
#include "users/frozen_user.h"

static bool user_is_forgotten(void *context, Record record) {
    const Schedule *schedule = context;
    FrozenUser user;
    return frozen_user_open(record.bytes, schedule->context->settings, &user) &&
           user.forgotten_at < schedule->stream.brands[user.brand].reached;
}

bool schedule_init(Schedule *schedule, const Context *context, Results *results) {
    size_t budget = context->budget.hits;
    *schedule = (Schedule){.context = context,
                           .results = results,
                           .spill.table.arena.memory = context->memory,
                           .horizon = NO_WATERMARK,
                           .spill_line.takes_long = true};
    store_init(&schedule->hits, context->spill, (StoreOptions){.budget = budget / 2});
    store_init(
        &schedule->frozen_users, context->spill,
        (StoreOptions){budget / 6, true, context->max_lateness >= 0, budget / 128 * 8, user_is_forgotten, schedule});
    return stream_init(&schedule->stream, context, results, &schedule->frozen_users);
}

void schedule_free(Schedule *schedule) {
    stream_free(&schedule->stream);
    memtable_free(&schedule->spill.table);
    store_free(&schedule->hits);
    store_free(&schedule->frozen_users);
}

static void spill_hits(Task *task, int thread) {
    (void)thread;
    HitSpill *spill = (HitSpill *)task;
    store_spill(spill->store, &spill->table, &spill->error);
}

ga4_status schedule_wait(Schedule *schedule) {
    bool has_spilled = threads_collect(schedule->context->threads, &schedule->spill_line, true);
    return has_spilled && schedule->spill.error.status != GA4_OK ? fail_as(schedule->context, &schedule->spill.error)
                                                                 : GA4_OK;
}

ga4_status schedule_spill_hits_if_full(Schedule *schedule) {
    const Context *context = schedule->context;
    if (LIKELY(schedule->hits.table.size <= schedule->hits.options.budget)) return GA4_OK;
    TRY(schedule_wait(schedule));
    schedule->spill.task.run = spill_hits;
    schedule->spill.store = &schedule->hits;
    schedule->spill.table = schedule->hits.table;
    schedule->hits.table = (Memtable){.arena.memory = context->memory};
    threads_submit(context->threads, &schedule->spill_line, &schedule->spill.task);
    return context->budget.tasks ? GA4_OK : schedule_wait(schedule);
}

static ga4_status admit_waiting(void *stream, Record hit) {
    return stream_admit(stream, hit, HIT_SURVEYED);
}

/* A stream freezes a user over the older copy; elsewhere the records of one user are pieces. */
void schedule_become_stream(Schedule *schedule) {
    schedule->stream.is_on = schedule->frozen_users.options.newest_wins = true;
}

ga4_status schedule_start_stream(Schedule *schedule) {
    if (schedule->stream.is_on) return GA4_OK;
    schedule_become_stream(schedule);
    TRY(schedule_wait(schedule));
    TRY(survey_purchases(schedule, true));
    Store *hits = &schedule->hits;
    /* The users are about to take the memory that these hold. */
    if (hits->table.size > hits->options.budget / 4) TRY(store_spill(hits, &hits->table, schedule->context->error));
    TRY(store_each(hits, admit_waiting, &schedule->stream, schedule->context->error));
    store_free(hits);
    return GA4_OK;
}
