/* For jobs: inputs of bytes that are open side by side. The statuses are those of `ga4_push_bytes`, with the message
 * on the pipeline. */
#ifndef GA4_ENGINE_CALLS_SOURCES_H
#define GA4_ENGINE_CALLS_SOURCES_H

#include "input/origin.h"

#include <ga4/pipeline.h>

typedef struct Source Source;

/* `brand` is a position in the settings' list. */
ga4_status source_open(ga4_pipeline *pipeline, int brand, const char *name, Source **source);

/* Before its first bytes. */
void source_set_origin(Source *source, const Origin *origin);

ga4_status source_push(Source *source, const void *bytes, size_t size);

/* As `source_read_on`. */
ga4_status source_read(Source *source, int descriptor, bool *ended);

/* Ends the input and gives up the source, whatever the status. Its last rejects may come from a later call. */
ga4_status source_close(Source *source);

/* Commits all that the threads are still decoding. */
ga4_status sources_wait(ga4_pipeline *pipeline);

/* About how much of a regular file has been read. */
uint64_t source_position(const Source *source);

/* Then only one thread at a time can read on in it, so it gains by being read beside others. */
bool source_is_compressed(const Source *source);

/* The message of the first input that could not be read to its end, or NULL. */
const char *first_unreadable_input(const ga4_pipeline *pipeline);

#endif
