/* All that is kept for one user, and the order in which the models see it.
 *
 * A hit waits until the watermark passes it. It is then checked for being a repeated purchase and its items are
 * credited, and it joins its session. A session's rows leave when it has closed and every earlier one has left; a small
 * memory of it stays for the lookbacks. A run without a watermark is the same with one step to the end of time. */
#ifndef GA4_USERS_USER_H
#define GA4_USERS_USER_H

#include "base/heap.h"
#include "hits/hit.h"
#include "rows/output.h"
#include "users/horizons.h"
#include "users/keyed_history.h"
#include "users/waiting_hits.h"

#define END_OF_TIME INT64_MAX

typedef struct PendingHit {
    HeapNode node;
    Hit hit;
    const Dictionary *dictionary;
    Text packed;
    Text credited_items;     /* while its item rows wait for the gate */
    struct PendingHit *next; /* among the outcomes */
    bool owns_packed, is_late, is_repeat;
    bool is_thawed;
    bool lost_session;  /* it names one that it came too long after */
    bool awaits_source; /* among the outcomes: its transaction has not left */
} PendingHit;

static inline void read_fields(const PendingHit *event, Values *fields) {
    hit_read(&event->hit, ALL_FIELDS, event->dictionary, fields);
}

/* Null if it is not filled, or there is no event. */
static inline Text field_text(const PendingHit *event, HitField field) {
    if (!event || !hit_has(&event->hit, field)) return NO_TEXT;
    Values fields;
    hit_read(&event->hit, BIT(field), event->dictionary, &fields);
    return get_text(&fields, field);
}

static inline Touch touch_of(const PendingHit *event) {
    Values fields;
    hit_read(&event->hit, hit_fields_folded(FOLD_TOUCH), event->dictionary, &fields);
    return touch_in(&fields);
}

typedef struct User User;

typedef struct {
    HeapNode node; /* its time is the session's first */
    HashNode by_id;
    User *user;
    int64_t id, last_time;
    List hits;   /* those that have passed */
    Text memory; /* null until it is released */
} Session;

static inline int64_t session_start(const Session *session) {
    return session->node.time;
}

/* Sessions in the order they started. */
typedef struct {
    List list;
    uint32_t first; /* those before are forgotten */
} Timeline;

/* What can fall due, by how far off it usually is: a hit passes; a session closes or a click expires; a remembered
 * session or order expires. */
enum { DUE_HIT, DUE_VISIT, DUE_HISTORY, DUE_KINDS };

struct User {
    uint64_t key;
    int brand;
    Text id; /* null for hits without a user, which share nothing */
    WaitingHits waiting;
    Heap open_sessions;
    int64_t held_until; /* nothing is due earlier, while a purchase waits out its handicap */
    Session *recent;
    Timeline history, non_direct_history;
    PendingHit *first_outcome, *last_outcome; /* conversions and refunds that wait for the sessions before them */
    KeyedEntries clicks, notes;
};

/* The memory and tables that some users share: those of a stream, or one at a time in a sweep. Must not be moved. */
typedef struct {
    Output *out;
    Pool pool;
    uint64_t seed;
    HashTable sessions;
    KeyedHistory windows; /* keyed by user and item */
    KeyedHistory notes;   /* keyed by user and whatever else the rules remember for the lookback */
    size_t window_capacity;
    size_t user_size; /* more than a User if its owner keeps something after each, zeroed at first */
    bool is_live;     /* hits pass while later ones are still to come */
    int64_t window_evictions, late_events;
    List instant; /* the hits of one event_timestamp */
    Buffer key, note;
} Users;

void users_init(Users *users, const Memory *memory, Output *out, size_t window_capacity);
/* Forgets every user at once. */
void users_reset(Users *users);
void users_free(Users *users);
bool users_failed(const Users *users);

/* The functions below leave a failed allocation for `users_failed` to report; those that return a pointer give NULL. */

User *user_new(Users *users, uint64_t key, int brand, Text id);
/* For one that has nothing due any more. */
void user_free(Users *users, User *user);

/* `hit` is unpacked from `packed`, which is copied unless it outlasts the user. */
PendingHit *pending_hit_new(Users *users, const Hit *hit, Text packed, bool copy);
void pending_hit_free(Users *users, PendingHit *pending);

void user_admit(Users *users, User *user, PendingHit *pending);

/* The hit at a position of a session's list. Every walk over such a list goes through here, to keep a bot's in bounds.
 */
static inline PendingHit *hit_at(const Output *out, const List *hits, uint32_t position) {
    overflow_step(out->overflow);
    return hits->items[position];
}

static inline PendingHit *waiting_hit_at(const Users *users, const User *user, uint32_t position) {
    overflow_step(users->out->overflow);
    return (PendingHit *)waiting_at(&user->waiting, position);
}

/* The hit's session, open or remembered, made or stretched to take it in. NULL if it has none. */
Session *session_for(Users *users, User *user, const Hit *hit);
int64_t first_session_closes_at(const Users *users, const User *user);
void append_outcome(User *user, PendingHit *pending);

/* Drops what has expired. */
void user_forget(Users *users, User *user, int64_t watermark);

/* The least watermark at which it will give rows, and at which each kind of thing is due; END_OF_TIME for never. */
int64_t user_rows_due(const Users *users, const User *user);
void user_dues(const Users *users, const User *user, int64_t dues[DUE_KINDS]);

/* The watermark at which all that it now remembers will have expired. */
int64_t user_forgotten_at(const Users *users, const User *user);

/* The earliest time of anything whose rows have not left; END_OF_TIME if there is none. */
int64_t user_unreleased_since(const User *user);

/* The bounds of the hits whose rows have not all left, among those from a time and a date on. */
typedef struct {
    int64_t first_time;
    int32_t first_date, last_date;
    bool has_purchase;
} HitBounds;

HitBounds user_unreleased(const Users *users, const User *user, int64_t from_time, int32_t from_date);

#endif
