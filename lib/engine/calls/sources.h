/* For jobs: inputs of bytes that are open side by side. The statuses are those of `ga4_push_bytes`, with the message
 * on the pipeline. */
#ifndef GA4_ENGINE_CALLS_SOURCES_H
#define GA4_ENGINE_CALLS_SOURCES_H

#include <ga4/pipeline.h>
#include <stdbool.h>

typedef struct Source Source;

/* `brand` is a position in the settings' list. */
ga4_status source_open(ga4_pipeline *pipeline, int brand, const char *name, Source **source);

ga4_status source_push(Source *source, const void *bytes, size_t size);

/* As `source_read_on`. */
ga4_status source_read(Source *source, int descriptor, bool *ended);

/* Ends the input and gives up the source, whatever the status. Its last rejects may come from a later call. */
ga4_status source_close(Source *source);

#endif
