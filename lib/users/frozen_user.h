/* A user's whole state as bytes, for spilling and for snapshots. */
#ifndef GA4_USERS_FROZEN_USER_H
#define GA4_USERS_FROZEN_USER_H

#include "users/user.h"

/* What can be read without thawing it. */
typedef struct {
    int brand;
    Text id;
    int64_t rows_due, forgotten_at;
    int64_t last_date; /* of the rows that it has yet to give, or to have a say in */
    Reader rest;
} FrozenUser;

/* After the header comes one entry after another. Snapshots hold these numbers. */
typedef enum { REMEMBERED_SESSION, OPEN_SESSION, HIT_OF_THAT_SESSION, WAITING_HIT, OUTCOME, CLICK, NOTE } FrozenKind;

typedef struct {
    FrozenKind kind;
    int64_t session_id, time, last_time;
    uint64_t flags;
    Text key;
    Text packed; /* a session's memory, a hit, a click or a note */
    Text credited_items;
} FrozenEntry;

static inline bool is_frozen_hit(const FrozenEntry *entry) {
    return entry->kind >= HIT_OF_THAT_SESSION && entry->kind <= OUTCOME;
}

/* A user can be frozen in pieces, each with the header, so that a bot is never in memory at once. */
enum { FROZEN_PIECE_SIZE = 128 * KIB };

/* Told that what the buffer holds is a whole piece, and that another is about to be appended. */
typedef void (*PieceCutter)(void *context);

/* Appends it, whole if `cut` is NULL, and leaves the user as it is. */
void user_freeze(const Users *users, const User *user, Buffer *buffer, PieceCutter cut, void *context);

/* False if it is damaged. */
bool frozen_user_open(Text bytes, const Settings *settings, FrozenUser *frozen);

/* False at the end, and for damage, which fails the reader. */
bool frozen_next_entry(Reader *rest, FrozenEntry *entry);

/* Into a new user, or one that holds the pieces before. False if it is damaged or memory runs out. The item windows
 * take its clicks even past their capacity. */
bool user_thaw(Users *users, User *user, FrozenUser frozen);

/* Appends a copy for a snapshot: its texts renumbered, and without what has expired by its brand's watermark. False if
 * it is damaged. */
bool frozen_user_copy(const Output *out, Text bytes, const int64_t *watermarks, Excerpt *excerpt, Buffer *copy);

#endif
