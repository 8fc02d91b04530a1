/* The handle behind the public calls: it owns the parts, and guards them against misuse. */
#ifndef GA4_ENGINE_CALLS_HANDLE_H
#define GA4_ENGINE_CALLS_HANDLE_H

#include "engine/calls/division.h"
#include "engine/ingest/ingest.h"

#include <ga4/pipeline.h>

struct ga4_pipeline {
    Context context;
    /* What the context points to. */
    BatchStock stock;
    Spill spill;
    Dictionary dictionary;
    TableSet restored_tables; /* those that its snapshot was made for */
    Error error, notice;
    Counters counters;

    Ingest ingest;
    Sinks sinks;
    Schedule schedule; /* these two once it has started */
    Results results;

    ga4_cause cause;
    ga4_status broken; /* the fatal status, if there was one */
    bool is_busy, has_started, has_restored, has_finished;
    bool takes_any_rules; /* from a snapshot */
    Division division;
    Buffer bookmark;
};

/* Every call from outside starts with one of these and, if that gave GA4_OK, ends with `pipeline_leave`. The second
 * also fixes the subscriptions. */
ga4_status pipeline_enter(ga4_pipeline *pipeline, bool arguments_are_given);
ga4_status pipeline_enter_to_push(ga4_pipeline *pipeline, bool arguments_are_given);
ga4_status pipeline_leave(ga4_pipeline *pipeline, ga4_status status);

/* Forgets all events, and starts again within the context's budget. No task may be running. */
ga4_status pipeline_reset(ga4_pipeline *pipeline);

/* Finishes all that was pushed and delivers every row that is ready. */
ga4_status pipeline_flush(ga4_pipeline *pipeline);

/* Opens a file to read. A failure is GA4_BAD_INPUT, with its cause. */
ga4_status pipeline_open_file(ga4_pipeline *pipeline, const char *path, int *descriptor);

#endif
