/* Hashes of what is in a file, to know a copy or a mere touch from a change. */
#ifndef GA4_JOB_INPUTS_CONTENTS_H
#define GA4_JOB_INPUTS_CONTENTS_H

#include "job/job.h"

/* Of the first `limit` bytes at most. Manifests hold these values. */
ga4_status hash_contents(Job *job, const char *path, int64_t limit, uint64_t *hash);

/* A failure to read an input is bad input, with the text of `errno`. */
ga4_status cannot_read(Job *job, const char *path);

#endif
