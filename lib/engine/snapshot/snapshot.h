/* The frames of a snapshot that are not records, each with its way there and back. */
#ifndef GA4_ENGINE_SNAPSHOT_SNAPSHOT_H
#define GA4_ENGINE_SNAPSHOT_SNAPSHOT_H

#include "engine/snapshot/snapshot_format.h"

#include <ga4/pipeline.h>

/* What the state was made under. Checking gives GA4_BAD_CONFIG, with the reason, if it does not fit the pipeline. */
void save_rules(const ga4_pipeline *pipeline, Buffer *buffer);
ga4_status check_rules(ga4_pipeline *pipeline, Reader *reader, uint32_t version);

/* The bookmark, the counters, each brand's watermark and how far the current input has come. */
void save_position(const ga4_pipeline *pipeline, Text bookmark, Buffer *buffer);
ga4_status load_position(ga4_pipeline *pipeline, Reader *reader, uint32_t version);

#endif
