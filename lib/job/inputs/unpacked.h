/* The bytes of one input, unpacked. Waiting for them never keeps the progress callback from stopping the job. */
#ifndef GA4_JOB_INPUTS_UNPACKED_H
#define GA4_JOB_INPUTS_UNPACKED_H

#include "job/inputs/decompressor.h"
#include "job/inputs/inputs.h"

typedef struct {
    const Input *input;
    int descriptor;
    bool is_regular, is_parquet;
    Decompressor child;
    /* Bytes taken from a pipe and not handed on yet: to the caller, or through `relay` to the child. */
    char held[16 * KIB];
    size_t held_from, held_to;
    int relay;
} Unpacked;

/* Close it whatever the status. */
ga4_status unpacked_open(Job *job, const Input *input, Unpacked *stream);
void unpacked_close(Unpacked *stream);

/* Whether `descriptor` is a whole file of the very bytes, which can be read in any order. */
static inline bool unpacked_is_plain_file(const Unpacked *stream) {
    return stream->is_regular && !stream->child.program;
}

/* Gives fewer than `size` bytes only at the end. Not for a plain file. */
ga4_status unpacked_read(Job *job, Unpacked *stream, char *bytes, size_t size, size_t *count);

#endif
