/* A run: records in order of their keys, in a stretch of a temporary file. */
#ifndef GA4_STORE_RUN_H
#define GA4_STORE_RUN_H

#include "base/file.h"

typedef struct {
    uint64_t key;
    Text bytes;
} Record;

/* The top byte of a key is its slice, by which the work is divided among threads. */
enum { SLICE_COUNT = 256, SLICE_SHIFT = 56 };

typedef struct {
    uint64_t key, offset; /* of the first record with that key */
} Landmark;

typedef struct {
    int descriptor, level;
    uint64_t end;
    ARRAY(Landmark) landmarks; /* at each slice's start, and every so often between */
} Run;

typedef struct {
    Run run;
    uint64_t stride, last_key;
    Buffer unwritten; /* it follows `run.end` */
} RunWriter;

/* Starts at `offset`, with a landmark about every `stride` bytes. */
RunWriter run_writer(const Memory *memory, int descriptor, uint64_t offset, uint64_t stride);
ga4_status run_append(RunWriter *writer, Record record, Error *error);
/* On success the caller owns `run`; after `status`, an earlier failure, it only cleans up. */
ga4_status run_finish(RunWriter *writer, ga4_status status, Error *error);

typedef struct {
    int descriptor;
    uint64_t offset, end; /* of what is not read yet */
    size_t step, taken;
    Buffer buffer;
} RunReader;

/* Will read, `step` bytes at a time, a stretch that holds all keys from `low` to `high`. Keeps the reader's buffer. */
void run_seek(RunReader *reader, const Run *run, uint64_t low, uint64_t high, size_t step);

/* The record lasts until the next call. Its bytes are null at the end. */
ga4_status run_next(RunReader *reader, Record *record, Error *error);

#endif
