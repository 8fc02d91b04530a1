/* The pipeline: subscribe to tables, push events in any order, finish.
 *
 * Callbacks run on the caller's thread, one at a time, inside a call on the pipeline. They return 0 to go on; anything
 * else ends the pipeline with GA4_STOPPED. From a callback only `ga4_counter` and `ga4_pipeline_message` may be called
 * on the same pipeline. Every function that returns a status can also return the fatal ones. */
#ifndef GA4_PIPELINE_H
#define GA4_PIPELINE_H

#include <ga4/arrow.h>
#include <ga4/base.h>
#include <ga4/config.h>
#include <ga4/event.h>
#include <ga4/table.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ga4_pipeline ga4_pipeline;

/* Errors: GA4_NO_MEMORY. */
GA4_API ga4_status ga4_pipeline_new(const ga4_config *config, ga4_pipeline **pipeline);
/* Discards whatever has not been delivered. Does nothing when called from one of the pipeline's callbacks. */
GA4_API void ga4_pipeline_free(ga4_pipeline *pipeline);

/* The place and cause of the last status other than GA4_OK, free of control characters. Valid until the next call. */
GA4_API const char *ga4_pipeline_message(const ga4_pipeline *pipeline);

/* What a status alone does not tell. The numbers are frozen. */
typedef enum ga4_cause {
    GA4_CAUSE_NONE = 0,
    GA4_CAUSE_REJECTS = 1,  /* GA4_BAD_INPUT: the call did all its work, and some records became rejects */
    GA4_CAUSE_UNUSABLE = 2, /* GA4_BAD_INPUT: a snapshot, part or array is damaged or unfit; nothing of it was taken */
    GA4_CAUSE_MISSING = 3,  /* GA4_BAD_INPUT: there is no such file */
    GA4_CAUSE_IO = 4,       /* a read or write failed and nothing changed, so the call can be tried again */
    GA4_CAUSE_FATAL = 5     /* the pipeline can only be freed */
} ga4_cause;

/* That of the last call on the pipeline that returned a status. */
GA4_API ga4_cause ga4_pipeline_cause(const ga4_pipeline *pipeline);

/* ---- Subscribing: before the first push or restore. A table can have any number of subscribers.
 * Errors: GA4_BAD_CONFIG for an unknown table or format. */

typedef int (*ga4_row_fn)(void *context, const ga4_row *row);
GA4_API ga4_status ga4_on_row(ga4_pipeline *pipeline, const char *table, ga4_row_fn callback, void *context);

/* `schema` is borrowed. To keep `batch`, move it: copy the struct and set the original's `release` to NULL; it then
 * outlives the pipeline. Otherwise it is released when the callback returns. Rows are gathered into large batches,
 * which leave when full, at `ga4_flush`, and for tables that wait for the watermark when it moves. */
typedef int (*ga4_batch_fn)(void *context, const struct ArrowSchema *schema, struct ArrowArray *batch);
GA4_API ga4_status ga4_on_batch(ga4_pipeline *pipeline, const char *table, ga4_batch_fn callback, void *context);

/* Delivers the table as the bytes of one file, whole after `ga4_finish`: "parquet", "ndjson", "csv" or "csv-raw". */
GA4_API ga4_status ga4_on_bytes(ga4_pipeline *pipeline, const char *table, const char *format, ga4_write_fn callback,
                                void *context);

/* ---- Pushing. A record that cannot be used becomes a row of `rejects` and never costs its neighbours: the call that
 * meets it does all its other work and returns GA4_BAD_INPUT, with the first such record in the message. With more
 * than one thread bulk input is worked on in the background, so that call can be a later one, `ga4_flush` at the
 * latest. In a stream these calls can also return GA4_WINDOWS_FULL; the events were taken, so do not push them again.
 */

/* Ends the current input and begins another. `brand` says whose events follow (NULL: the first brand) and `name` is
 * what messages and `rejects` call the input (NULL: "input"). Errors: GA4_BAD_CONFIG for an unknown brand,
 * GA4_BAD_INPUT if the bytes before ended inside a record. */
GA4_API ga4_status ga4_begin_input(ga4_pipeline *pipeline, const char *brand, const char *name);

/* One event. Row callbacks of the flat tables have run when these return. */
GA4_API ga4_status ga4_push_json(ga4_pipeline *pipeline, const char *json, size_t length);
GA4_API ga4_status ga4_push_event(ga4_pipeline *pipeline, ga4_event *event);

/* The next bytes of an export, cut anywhere: JSON in any dialect, plain or in gzip or Zstandard, or Avro. An input's
 * first bytes tell which, so call ga4_begin_input before one in another form. */
GA4_API ga4_status ga4_push_bytes(ga4_pipeline *pipeline, const void *bytes, size_t size);

/* A whole export file of the current brand, in any format that the library reads. It is an input of its own, named by
 * its path, and its rejects are reported by this call. GA4_BAD_INPUT also means that it cannot be opened. */
GA4_API ga4_status ga4_push_file(ga4_pipeline *pipeline, const char *path);

/* Nested export rows: a struct array, whose fields are found by name. Both arguments are borrowed.
 * GA4_BAD_INPUT also means a column of a type that cannot be read; then no row was taken. */
GA4_API ga4_status ga4_push_arrow(ga4_pipeline *pipeline, const struct ArrowSchema *schema,
                                  const struct ArrowArray *array);
/* Reads the stream to its end. The caller still releases it. */
GA4_API ga4_status ga4_push_arrow_stream(ga4_pipeline *pipeline, struct ArrowArrayStream *stream);

/* The dotted path of the export's `index`th leaf among those that the subscribed tables read, or NULL past the last,
 * so that a columnar reader can leave out the others. Static. */
GA4_API const char *ga4_needed_field(const ga4_pipeline *pipeline, int index);

/* ---- Getting rows out */

/* Promises that no event of the current brand with an `event_timestamp` before `micros` will follow, and delivers the
 * rows that this completes. A watermark never moves back. Errors: GA4_WINDOWS_FULL. */
GA4_API ga4_status ga4_advance(ga4_pipeline *pipeline, int64_t micros);

/* Waits for background work and delivers every row that is ready, to batch and byte subscribers too. */
GA4_API ga4_status ga4_flush(ga4_pipeline *pipeline);

/* Ends the input and delivers all remaining rows, also when it returns GA4_BAD_INPUT. Nothing can be pushed after. */
GA4_API ga4_status ga4_finish(ga4_pipeline *pipeline);

/* ---- Snapshots */

/* Flushes, then saves the state with the caller's `bookmark` (up to 1 MiB; NULL if `size` is 0). The pipeline goes on
 * as before. `ga4_save_file` replaces the file in one step. A failure to write is GA4_IO_ERROR and, here only, leaves
 * the pipeline usable. */
GA4_API ga4_status ga4_save(ga4_pipeline *pipeline, const void *bookmark, size_t size, ga4_write_fn write,
                            void *context);
GA4_API ga4_status ga4_save_file(ga4_pipeline *pipeline, const void *bookmark, size_t size, const char *path);

/* Loads a snapshot into a pipeline that has its subscriptions and no events yet. `bookmark` (may be NULL) receives
 * bytes that last as long as the pipeline. GA4_BAD_INPUT means a damaged or unreadable snapshot, GA4_BAD_CONFIG one
 * made under other rules or subscriptions; the pipeline is then still empty. */
GA4_API ga4_status ga4_restore(ga4_pipeline *pipeline, ga4_read_fn read, void *context, ga4_text *bookmark);
GA4_API ga4_status ga4_restore_file(ga4_pipeline *pipeline, const char *path, ga4_text *bookmark);

/* ---- Dividing the work among pipelines with the same configuration and subscriptions, and no watermark. Each gets all
 * events of some users, and of those without a user all that share an `event_timestamp`. What crosses users travels
 * between them in parts, which `ga4_finish` gives to a callback, one whole part a call.
 *
 * Together they give the rows that one would if the work is done in these rounds, each with new pipelines that take the
 * parts of the round before. A part goes to the address in its first four bytes, little-endian; one pipeline can serve
 * several. */
typedef enum ga4_round {
    GA4_ROUND_PURCHASES = 0, /* takes the events */
    GA4_ROUND_REPEATS = 1,
    GA4_ROUND_USERS = 2, /* takes the same events again, under the same `address` */
    GA4_ROUND_SHARED = 3,
    GA4_ROUND_SUMS = 4
} ga4_round;

/* The one round in which the table's rows leave, and so the last that it needs. */
GA4_API int ga4_table_round(const ga4_table *table);

/* Before the first push. `address` is any number that tells apart the pipelines which take events. Other parts are
 * spread over the addresses from 0 to `addresses` - 1. `callback` is NULL in the last round that is run.
 * Errors: GA4_BAD_CONFIG if `stream.max_lateness_seconds` is set. */
GA4_API ga4_status ga4_divide(ga4_pipeline *pipeline, ga4_round round, uint32_t address, uint32_t addresses,
                              ga4_write_fn callback, void *context);

/* The same in one round, where repeats and refunds are matched only within each pipeline. `ga4_finish` makes no rows of
 * aggregate tables; for those one more pipeline, which is not divided, takes every part once and finishes. */
GA4_API ga4_status ga4_on_part(ga4_pipeline *pipeline, ga4_write_fn callback, void *context);

/* Errors: GA4_BAD_INPUT for a part that is damaged or was made otherwise; nothing of it was taken. */
GA4_API ga4_status ga4_push_part(ga4_pipeline *pipeline, const void *part, size_t size);

/* ---- Counters */

/* A count so far, or -1 for an unknown name: "records_read", "events", "rejected", "late_events", "bytes_read",
 * "spilled_bytes", "window_entries", "window_capacity", "window_evictions", or "rows." followed by a table's name. */
GA4_API int64_t ga4_counter(const ga4_pipeline *pipeline, const char *name);

/* The `index`th field name met in the input that this version does not know, or NULL past the last. At most 64 are
 * kept; they last as long as the pipeline. */
GA4_API const char *ga4_unknown_field(const ga4_pipeline *pipeline, int index);

#ifdef __cplusplus
}
#endif

#endif
