/* What a job may do with a pipeline beyond the public calls. calls/sources.h and calls/updating.h have more. */
#ifndef GA4_ENGINE_PIPELINE_H
#define GA4_ENGINE_PIPELINE_H

#include "engine/deliver/sinks.h"

#include <ga4/pipeline.h>

/* For export files, which are not in time order: `stream.max_lateness_seconds` does not apply. Takes a reference of
 * its own to the settings. */
ga4_status pipeline_new_for_files(const Settings *settings, ga4_pipeline **pipeline);

/* Rows of this date will not be marked final. False when memory runs out. */
bool pipeline_note_provisional(ga4_pipeline *pipeline, int brand, int32_t date);

/* Before the first push: events for which `skips` is true reach no table and no state, and nor does what a snapshot
 * holds of those users. It is called on any thread. */
void pipeline_skip_users(ga4_pipeline *pipeline, UserFilter filter);

/* Subscribes a kind of sink of the job's own, as `sinks_add` does. */
ga4_status pipeline_subscribe(ga4_pipeline *pipeline, TableId table, const SinkKind *kind, size_t size, Sink **sink);

/* For TableFiles of the job's own, which can be used from a sink or between calls once the pipeline has started. */
Files *pipeline_files(ga4_pipeline *pipeline);

/* For rows and sums of the job's own, between calls once the pipeline has started. They leave with `ga4_finish`. */
Output *pipeline_output(ga4_pipeline *pipeline);

/* `ga4_restore_file`, whatever rules, tables and hostnames the snapshot was made under. */
ga4_status pipeline_restore_under_any_rules(ga4_pipeline *pipeline, const char *path, ga4_text *bookmark);

/* Whether it was restored from a snapshot that was made for the whole-history tables. */
bool pipeline_has_history(const ga4_pipeline *pipeline);

/* From now on, sessions and transactions of earlier dates stay out of those tables. Snapshots keep this. */
void pipeline_begin_history_at(ga4_pipeline *pipeline, int32_t date);

#endif
