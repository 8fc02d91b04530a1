/* Reads inputs into the job's pipeline. */
#ifndef GA4_JOB_INPUTS_FEED_H
#define GA4_JOB_INPUTS_FEED_H

#include "job/inputs/inputs.h"

ga4_status feed_inputs(Job *job, const Input *inputs, size_t count);

/* The rest are for a pipeline that has finished. */

/* Keeping going must not turn what is no export into an empty success. */
ga4_status refuse_only_rejects(Job *job);

/* Tells the fields that it did not know, each once. */
ga4_status tell_unknown_fields(Job *job);

#endif
