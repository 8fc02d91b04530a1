/* The output folder, held by one job at a time, with a hidden folder inside where files are written first. */
#ifndef GA4_JOB_OUT_FOLDER_H
#define GA4_JOB_OUT_FOLDER_H

#include "job/job.h"

#include <dirent.h>

#define DRAFTS_NAME ".ga4-drafts"
/* Where `update` keeps its checkpoints. */
#define STATE_NAME ".ga4-state"

typedef struct {
    char text[160];
} FileName;

typedef struct {
    Job *job;
    int folder, drafts; /* descriptors, or -1 */
    bool is_durable;    /* what is published must survive a loss of power */
    size_t made_from;   /* the length of the shortest part of the path that did not exist, or 0 */
} OutFolder;

/* Makes and locks the folder. If another job holds it, waits or fails. Close it whatever the status. */
ga4_status out_folder_open(Job *job, bool waits, OutFolder *out);

/* Opens `drafts`. What a killed job left there is still there. */
ga4_status out_folder_open_drafts(OutFolder *out);
void out_folder_clear_drafts(OutFolder *out);

/* Removes the drafts' folder if it is empty, and the folders that were made if nothing was put into them. */
void out_folder_close(OutFolder *out);

/* NULL on failure. */
DIR *open_listing(int folder, const char *name);

/* A file in the drafts' folder. */
typedef struct {
    Job *job;
    int descriptor;   /* -1 once closed */
    const char *name; /* the final one, within the output folder: for messages */
    size_t unreported;
    bool will_sync;
} Draft;

/* Makes it, or goes on at its end. One whose `name` is STATE_NAME is for its owner only. */
ga4_status draft_open(const OutFolder *out, const char *draft_name, const char *name, Draft *draft);
/* A `ga4_write_fn`. It leaves the cause of a failure on the job. */
int draft_write(void *context, const void *bytes, size_t size);
/* Makes a whole draft, unless the buffer has failed. */
ga4_status draft_save(const OutFolder *out, const char *draft_name, const char *name, const Buffer *bytes);
/* Closes it whatever `status` is, and returns the first failure. */
ga4_status draft_close(Draft *draft, ga4_status status);

#endif
