/* A pipeline with a watermark. Users live in memory, each with timers for what is due next, and are frozen
 * to disk when they outgrow their budget. All of it runs on the caller's thread, in order of event time. */
#ifndef GA4_ENGINE_SCHEDULE_STREAM_H
#define GA4_ENGINE_SCHEDULE_STREAM_H

#include "engine/deliver/row_buffer.h"
#include "engine/schedule/clock.h"
#include "store/cursor.h"
#include "users/user.h"

typedef struct {
    int32_t day;
    int64_t users;
} DayCount;

/* The last dates whose aggregate rows have left. Those of items need not wait for sessions, unless there is a gate. */
typedef struct {
    int32_t of_items, of_sessions;
} FinishedDates;

typedef struct {
    int64_t reached; /* all due up to here is done: the watermark, unless the item windows are full */
    Clock clock;
    FinishedDates finished;
    Heap timers[DUE_KINDS];     /* apart, so that the few that are near need not climb past the many that are far */
    ARRAY(DayCount) unreleased; /* users, by the day of their oldest rows that have not left */
    uint64_t next_alarm;        /* the key from which alarms are unread */
} BrandStream;

/* Every User of a stream is the start of one of these. */
typedef struct {
    User user;
    HeapNode timers[DUE_KINDS];
    HashNode by_key;
    int32_t unreleased_day;
    bool shadows_frozen_copy;
} LiveUser;

static inline LiveUser *live_user(User *user) {
    return (LiveUser *)user;
}

typedef struct {
    const Context *context;
    Results *results;
    Store *frozen_users;
    bool is_on;
    int64_t *watermarks; /* by brand */
    BrandStream *brands;
    Users users;
    HashTable by_key;
    size_t extra_room; /* beyond the budget, for very large users that were thawed */
    Store alarms;      /* when frozen users have rows due */
    Cursor alarm_search, user_search;
    Buffer scratch;
} Stream;

/* False when memory runs out; it can still be freed. */
bool stream_init(Stream *stream, const Context *context, Results *results, Store *frozen_users);
void stream_free(Stream *stream);

typedef enum { HIT_ON_TIME, HIT_LATE, HIT_SURVEYED } HitArrival;
ga4_status stream_admit(Stream *stream, Record record, HitArrival arrival);

/* Raises the brand's watermark and does what is due. Full item windows become the notice, and are not returned. */
ga4_status stream_advance(Stream *stream, int brand, int64_t watermark);

/* ---- stream_users.c: finding users, in memory or on disk */

/* The user in memory, thawed or made if need be. */
ga4_status stream_user(Stream *stream, uint64_t key, int brand, Text id, User **user);

/* The user whose timer goes off first, and when; NULL and END_OF_TIME if there is none. */
User *stream_first_due(const BrandStream *brand, int64_t *due);

/* After any change to a user: sets its timers, or frees it if it holds nothing. */
void stream_reschedule(Stream *stream, User *user);

/* When the next frozen user of the brand may have rows due, and thawing the next few. */
int64_t stream_next_alarm(const BrandStream *brand);
ga4_status stream_thaw_due_users(Stream *stream, int brand);

/* Reports any failure of the models, and freezes every user if they are past their budget. */
ga4_status stream_check(Stream *stream);

/* Moves every user into the store of frozen users. */
ga4_status stream_freeze_users(Stream *stream);

/* For snapshots: every user that holds anything, frozen, and the way back. */
ga4_status stream_each_user(Stream *stream, RecordTaker take, void *context);
ga4_status stream_restore_user(Stream *stream, Record record, bool is_surveyed);

/* For `alarms`. */
bool alarm_has_passed(void *stream, Record alarm);

/* ---- finished_dates.c */

/* Keeps count of the user in `unreleased`; one that is thawed is counted already. */
void note_unreleased_day(Stream *stream, User *user, bool is_counted);

/* Delivers the aggregate rows of the brand's dates that nothing on time can add to any more. */
ga4_status release_finished_dates(Stream *stream, int brand);

#endif
