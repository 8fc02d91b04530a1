/* The state that crosses users. All of it spills, and none of it depends on the order in which it was added. */
#ifndef GA4_ENGINE_DELIVER_SHARED_STATE_H
#define GA4_ENGINE_DELIVER_SHARED_STATE_H

#include "engine/context.h"
#include "store/record_map.h"

#include <pthread.h>

typedef struct {
    const Context *context;
    pthread_mutex_t lock; /* for adding to the stores */
    Store records[SHARED_KINDS];
    /* Whose the purchases are that are not in `chains` yet: the user's key, by transaction id. Or, in the round that
     * merges the chains of other pipelines, the sender's address by the chain's key. */
    Store buyers;

    /* Any thread can look up in this during a sweep; only the caller's changes it, and never then. */
    RecordMap chains;
    int64_t *passed;        /* by brand: how far hits have passed */
    int32_t displaced_date; /* the earliest of a purchase that a later entry has made a repeat */
    Cursor search;
    Buffer merged;
} SharedState;

/* False when memory runs out; it can still be freed. It must not be moved. */
bool shared_state_init(SharedState *shared, const Context *context);
void shared_state_free(SharedState *shared);

/* These two are for any thread. The second passes over any hit but a purchase with an id. */
ga4_status shared_add(SharedState *shared, SharedKind kind, Record record, Error *error);
ga4_status shared_note_buyer(SharedState *shared, Record record, Error *error);

/* These two give GA4_BAD_INPUT, without a message, for what is damaged. The second merges packed chains into those of
 * their key. */
ga4_status shared_take(SharedState *shared, SharedKind kind, Record record);
ga4_status shared_merge_chains(SharedState *shared, Record chains, int64_t judged_before);

/* Empties the store of that kind into `take`, which may add to it: subject by subject, each in order. */
typedef ga4_status (*SharedTaker)(void *context, const SharedRecord *record, Record packed, bool is_first_of_subject);
ga4_status shared_drain(SharedState *shared, SharedKind kind, SharedTaker take, void *context);

#endif
