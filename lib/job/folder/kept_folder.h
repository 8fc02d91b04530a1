/* A folder that `update` keeps, while a job holds it. */
#ifndef GA4_JOB_FOLDER_KEPT_FOLDER_H
#define GA4_JOB_FOLDER_KEPT_FOLDER_H

#include "job/folder/forgotten.h"
#include "job/folder/manifest.h"

typedef struct {
    OutFolder out;
    Manifest manifest;
    Forgotten forgotten;
    bool was_interrupted;
} KeptFolder;

/* Locks it, completes what was interrupted, and reads the manifest. Close it whatever the status. */
ga4_status kept_folder_open(Job *job, KeptFolder *folder);

/* Before the first draft. `is_new_run` unless nothing that a loader sees is going to change. */
ga4_status kept_folder_begin(KeptFolder *folder, bool is_new_run);

void kept_folder_close(KeptFolder *folder);

/* Into the job's pipeline, whatever rules it was made under. One that is missing or damaged gives a notice. */
ga4_status restore_checkpoint(Job *job, const char *brand, CheckpointRecord checkpoint, bool *is_sound);

/* The job's settings narrowed to one brand, which they need not have, so that no other has a say in its checkpoints.
 * They own nothing, and have no spend. */
ga4_status narrow_settings(Job *job, const char *brand, Settings *narrow);

#endif
