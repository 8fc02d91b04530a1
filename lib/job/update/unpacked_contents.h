/* Knowing an export that has been compressed since it was read. */
#ifndef GA4_JOB_UPDATE_UNPACKED_CONTENTS_H
#define GA4_JOB_UPDATE_UNPACKED_CONTENTS_H

#include "job/job.h"

/* What `hash_contents` gives for the file once it is unpacked. */
ga4_status hash_unpacked_contents(Job *job, const char *path, uint64_t *hash);

#endif
