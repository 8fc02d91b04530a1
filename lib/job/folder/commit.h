/* Publishing an update so that a crash loses nothing.
 *
 * New files are written among the drafts and synced. The new manifest then appears there in one step: that is the
 * commit. After it the files are moved into place, the manifest last, and whoever finds a manifest among the drafts
 * goes on moving. Drafts without one are worthless. */
#ifndef GA4_JOB_FOLDER_COMMIT_H
#define GA4_JOB_FOLDER_COMMIT_H

#include "job/folder/manifest.h"
#include "job/out_folder.h"

/* Completes or discards what an earlier update left, then reads the manifest if there is one. */
ga4_status recover(OutFolder *out, Manifest *manifest, bool *has_completed);

/* The manifest's partitions and checkpoints of its own `run` are among the drafts. */
ga4_status commit(OutFolder *out, const Manifest *manifest);

/* Removes the drafts unless they are committed. */
void discard_drafts(OutFolder *out);

#endif
