/* Reading what is no regular file. Waiting for it never keeps the progress callback from stopping the job. */
#ifndef GA4_JOB_INPUTS_PIPE_H
#define GA4_JOB_INPUTS_PIPE_H

#include "job/job.h"

/* Asks for a pipe that holds `size` bytes, so that its writer need not wait for us. Only a hint. */
void widen_pipe(int descriptor, size_t size);

/* Gives fewer than `size` bytes only at the end. */
ga4_status read_pipe(Job *job, int descriptor, const char *path, char *bytes, size_t size, size_t *count);

#endif
