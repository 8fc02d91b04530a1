/* Moving drafts into their places in the output folder. */
#ifndef GA4_JOB_PUBLISH_H
#define GA4_JOB_PUBLISH_H

#include "job/out_folder.h"

typedef struct {
    const char *draft; /* null removes the file */
    const char *path;  /* within the output folder */
    bool has_replaced;
} Move;

typedef ARRAY(Move) Moves;

/* Copies the names. */
ga4_status moves_add(Job *job, Moves *moves, const char *draft, const char *path);

/* Makes the folders that are missing, and gives each draft the permissions of the file that it replaces.
 *
 * In a durable folder the moves are synced, and after a failure or a crash the same call completes them. In any other
 * a failure takes back those that were made. */
ga4_status publish(const OutFolder *out, Moves *moves);

/* Of a file or folder named within `folder`. */
ga4_status sync_at(const OutFolder *out, int folder, const char *name);

#endif
