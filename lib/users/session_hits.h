/* Looks through a session's hits, which are in event order. */
#ifndef GA4_USERS_SESSION_HITS_H
#define GA4_USERS_SESSION_HITS_H

#include "users/user.h"

#define ANY_KIND KIND_COUNT

/* The first or last event of that kind with the field filled; NULL if there is none. */
const PendingHit *first_with(const Output *out, const Session *session, EventKind kind, HitField field);
const PendingHit *last_with(const Output *out, const Session *session, EventKind kind, HitField field);
const PendingHit *first_of_kind(const Output *out, const Session *session, EventKind kind);
const PendingHit *first_with_touch(const Output *out, const Session *session);

static inline bool has_touch(const PendingHit *event) {
    return (hit_field_set(&event->hit) & hit_fields_folded(FOLD_TOUCH)) != 0;
}

/* Makes the `wanted` fields what they are in the event, absent ones included. */
void take_fields(const PendingHit *event, uint64_t wanted, Values *folded);

/* Every field that hit_fields.h folds. */
void fold_fields(const Output *out, const Session *session, Values *folded);

#endif
