/* gzip or zstd at work in a child process, started without a shell. */
#ifndef GA4_JOB_INPUTS_DECOMPRESSOR_H
#define GA4_JOB_INPUTS_DECOMPRESSOR_H

#include "base/error.h"
#include "base/text.h"

#include <sys/types.h>

typedef struct {
    const char *program;
    pid_t process; /* 0 when there is none */
    int output, complaints;
} Decompressor;

/* The program that unpacks a file with these first bytes, or NULL. */
const char *decompressor_for(Text head);

/* The child reads `input`, which stays the caller's. `name` is what messages call it. */
ga4_status decompressor_start(Decompressor *child, const char *program, int input, const char *name, Error *error);

/* Once `output` has ended: GA4_BAD_INPUT if the stream was cut short or damaged. */
ga4_status decompressor_end(Decompressor *child, const char *name, Error *error);

/* Ends the child if there still is one. */
void decompressor_abandon(Decompressor *child);

/* Asks for a pipe that holds a whole turn's bytes, so that its writer need not wait for us. */
void widen_pipe(int descriptor);

#endif
