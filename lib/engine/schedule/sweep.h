/* The end of a run: every user in turn, then every total, each a range of keys per task. */
#ifndef GA4_ENGINE_SCHEDULE_SWEEP_H
#define GA4_ENGINE_SCHEDULE_SWEEP_H

#include "engine/schedule/schedule.h"
#include "users/frozen_user.h"

/* Takes the waiting hits and the frozen users to the end of time, and empties their stores. */
ga4_status sweep_users(Schedule *schedule);

/* Other work for a sweep of the users. Each function may be NULL. The first two run on any thread and append to
 * `yield`, which `collect` then gets on the caller's. */
typedef struct UserWork {
    Schedule *schedule;
    int64_t late_before; /* an earlier hit is late */
    /* For a frozen user whose key has no hits: true if that was all, and it need not be thawed. */
    bool (*pass_by)(const struct UserWork *work, Record record, const FrozenUser *user, Buffer *yield);
    /* In place of taking the user to the end of time. */
    void (*visit)(const struct UserWork *work, Users *users, User *user, Buffer *yield);
    ga4_status (*collect)(struct UserWork *work, Text yield);
    const KeyFilter *only; /* NULL for every user */
} UserWork;

/* Leaves the stores as they are. */
ga4_status sweep_users_with(UserWork *work);

/* Delivers the aggregate rows of all that the store of sums holds, with the threads or on the caller's alone. */
ga4_status sweep_sums(Results *results);
ga4_status report_sums_here(Results *results);

#endif
