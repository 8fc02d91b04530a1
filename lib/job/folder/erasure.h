/* Telling the rows of forgotten users from the rest. */
#ifndef GA4_JOB_FOLDER_ERASURE_H
#define GA4_JOB_FOLDER_ERASURE_H

#include "base/text_map.h"
#include "job/folder/forgotten.h"

/* Start one with `forgotten` and the arena's `memory`, and check `event_ids.failed` at the end. */
typedef struct {
    const Forgotten *forgotten;
    const Forgotten *owners; /* the user_ids whose rows of `users` count a forgotten device; may be NULL */
    Arena event_ids;
    TextMap events; /* those of the rows that were erased: parameters and items name nothing else */
    const Table *table;
    int device, user, session, person, event, item; /* the columns of `table`, or -1 */
} Erasure;

/* Whether a column of this name can show whose row it is. */
bool is_identifying(const char *column);
bool has_rows_of_users(const Table *table);

/* A RowFilter. It must meet a day's `events` before the other flat tables. */
bool is_erased_row(void *erasure, const ga4_row *row);

void erasure_free(Erasure *erasure);

#endif
