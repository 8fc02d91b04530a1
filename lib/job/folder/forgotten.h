/* The ids that `forget` has erased, as salted hashes. */
#ifndef GA4_JOB_FOLDER_FORGOTTEN_H
#define GA4_JOB_FOLDER_FORGOTTEN_H

#include "job/out_folder.h"

#define FORGOTTEN_NAME "forgotten"

/* All zeros is empty. Any number of threads may read it at once. */
typedef struct {
    uint64_t salt;
    ARRAY(uint64_t) hashes; /* rising */
} Forgotten;

ga4_status forgotten_load(Job *job, Forgotten *forgotten);
/* As a draft. */
ga4_status forgotten_save(const OutFolder *out, const Forgotten *forgotten);

/* False when memory runs out. */
bool forgotten_add(const Memory *memory, Forgotten *forgotten, const Text *ids, size_t count);

/* False for null. */
bool is_forgotten(const Forgotten *forgotten, Text id);

/* For a UserFilter whose context is a Forgotten. */
bool is_forgotten_user(const void *forgotten, Text user_pseudo_id, Text user_id);

/* Whether text that may not be sound JSON has such an id between its quotes or punctuation. */
bool mentions_forgotten(const Forgotten *forgotten, Text text);

#endif
