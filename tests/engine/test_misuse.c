/* Null arguments, calls out of order, calls from a callback and callbacks that fail. */
#include "support/deliver.h"

#define EVENT "{\"event_name\":\"a\",\"event_timestamp\":1772481600000000}\n"
#define assert_misuse(call) assert_int_equal(call, GA4_MISUSE)

static int take_row(void *context, const ga4_row *row) {
    (void)row;
    return context != NULL;
}

static int take_batch(void *context, const struct ArrowSchema *schema, struct ArrowArray *batch) {
    (void)schema, (void)batch;
    return context != NULL;
}

static int take_bytes(void *context, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    return context != NULL;
}

static int64_t give_nothing(void *context, void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return 0;
}

static void assert_every_call_gives(ga4_pipeline *pipeline, ga4_status status) {
    const ga4_status got[] = {
        ga4_on_row(pipeline, "events", take_row, NULL),
        ga4_on_batch(pipeline, "events", take_batch, NULL),
        ga4_on_bytes(pipeline, "events", "csv", take_bytes, NULL),
        ga4_on_part(pipeline, take_bytes, NULL),
        ga4_begin_input(pipeline, NULL, NULL),
        ga4_push_json(pipeline, EVENT, strlen(EVENT)),
        ga4_push_bytes(pipeline, EVENT, strlen(EVENT)),
        ga4_push_event(pipeline, NULL),
        ga4_push_arrow(pipeline, NULL, NULL),
        ga4_push_arrow_stream(pipeline, NULL),
        ga4_push_part(pipeline, "", 0),
        ga4_advance(pipeline, 0),
        ga4_flush(pipeline),
        ga4_save(pipeline, NULL, 0, take_bytes, NULL),
        ga4_save_file(pipeline, NULL, 0, BUILD_DIR "/never-written"),
        ga4_restore(pipeline, give_nothing, NULL, NULL),
        ga4_restore_file(pipeline, BUILD_DIR "/never-written", NULL),
        ga4_finish(pipeline),
    };
    for (size_t i = 0; i < COUNT_OF(got); i++) {
        if (got[i] != status) fail_msg("call %zu gives %d, not %d", i, got[i], status);
    }
}

static void null_handles(void **state) {
    (void)state;
    ga4_pipeline *pipeline;
    ga4_event *event;
    ga4_job *job;
    const char *label;
    struct ArrowSchema schema;
    assert_every_call_gives(NULL, GA4_MISUSE);
    const ga4_status got[] = {
        ga4_config_new(NULL, NULL, NULL),
        ga4_config_set(NULL, "threads", "1"),
        ga4_config_load_file(NULL, "a"),
        ga4_config_load_json(NULL, "{}", 2),
        ga4_classify(NULL, "a", "b", NULL, NULL, GA4_LABEL_CHANNEL, &label),
        ga4_pipeline_new(NULL, &pipeline),
        ga4_event_new(NULL, &event),
        ga4_event_add(NULL, 0),
        ga4_event_set_text(NULL, 0, "", 0),
        ga4_event_set_int(NULL, 0, 0),
        ga4_event_set_double(NULL, 0, 0),
        ga4_table_arrow_schema(NULL, &schema),
        ga4_table_sql(NULL, "duckdb", take_bytes, NULL),
        ga4_job_new(NULL, &job),
        ga4_job_set(NULL, "out", "a"),
        ga4_job_add_path(NULL, "a"),
        ga4_job_add_feed(NULL, NULL, "a"),
        ga4_job_on_read(NULL, NULL, NULL),
        ga4_job_on_start(NULL, NULL, NULL),
        ga4_job_on_notice(NULL, NULL, NULL),
        ga4_job_on_progress(NULL, NULL, NULL),
        ga4_job_run(NULL),
        ga4_job_update(NULL),
    };
    for (size_t i = 0; i < COUNT_OF(got); i++) assert_misuse(got[i]);
    assert_false(pipeline || event || job);
    assert_false(ga4_pipeline_message(NULL) || ga4_unknown_field(NULL, 0) || ga4_needed_field(NULL, 0));
    assert_false(ga4_config_table(NULL, 0) || ga4_table_name(NULL) || ga4_table_description(NULL));
    assert_false(ga4_column_count(NULL) || ga4_column_name(NULL, 0) || ga4_column_description(NULL, 0));
    assert_false(ga4_row_table(NULL) || ga4_row_text(NULL, 0).data || ga4_row_int(NULL, 0) ||
                 ga4_row_double(NULL, 0) != 0);
    assert_true(ga4_counter(NULL, "events") < 0 && ga4_job_counter(NULL, "events") < 0);
    assert_true(ga4_field(NULL) < 0 && ga4_column_index(NULL, "brand") < 0);
    ga4_event_clear(NULL);
    ga4_event_free(NULL);
    ga4_job_free(NULL);
    ga4_pipeline_free(NULL);
    ga4_config_free(NULL);
}

static void null_arguments_change_nothing(void **state) {
    (void)state;
    Collector *run = collect(NULL, "events");
    ga4_pipeline *pipeline = run->pipeline;
    ga4_job *job;
    assert_int_equal(ga4_job_new(run->config, &job), GA4_OK);
    struct ArrowSchema released_schema = {0};
    struct ArrowArray released_array = {0};
    const ga4_status got[] = {
        ga4_config_set(run->config, NULL, "1"),
        ga4_config_set(run->config, "threads", NULL),
        ga4_config_load_file(run->config, NULL),
        ga4_config_load_json(run->config, NULL, 2),
        ga4_classify(run->config, "a", "b", NULL, NULL, GA4_LABEL_CHANNEL, NULL),
        ga4_pipeline_new(run->config, NULL),
        ga4_event_new(run->config, NULL),
        ga4_job_new(run->config, NULL),
        ga4_job_set(job, NULL, "a"),
        ga4_job_set(job, "out", NULL),
        ga4_job_add_path(job, NULL),
        ga4_job_add_feed(job, NULL, NULL),
        ga4_on_row(pipeline, NULL, take_row, NULL),
        ga4_on_row(pipeline, "events", NULL, NULL),
        ga4_on_batch(pipeline, "events", NULL, NULL),
        ga4_on_bytes(pipeline, "events", NULL, take_bytes, NULL),
        ga4_on_bytes(pipeline, "events", "csv", NULL, NULL),
        ga4_on_part(pipeline, NULL, NULL),
        ga4_push_json(pipeline, NULL, 0),
        ga4_push_bytes(pipeline, NULL, 1),
        ga4_push_event(pipeline, NULL),
        ga4_push_arrow(pipeline, &released_schema, &released_array),
        ga4_push_part(pipeline, NULL, 1),
        ga4_save(pipeline, NULL, 1, take_bytes, NULL),
        ga4_save(pipeline, NULL, 0, NULL, NULL),
        ga4_save_file(pipeline, NULL, 0, NULL),
        ga4_restore(pipeline, NULL, NULL, NULL),
        ga4_restore_file(pipeline, NULL, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(got); i++) {
        if (got[i] != GA4_MISUSE) fail_msg("call %zu gives %d", i, got[i]);
    }
    assert_status(run, ga4_on_row(pipeline, "sesions", take_row, NULL), GA4_BAD_CONFIG);
    assert_status(run, ga4_on_bytes(pipeline, "events", "xlsx", take_bytes, NULL), GA4_BAD_CONFIG);
    assert_status(run, ga4_begin_input(pipeline, "no such brand", NULL), GA4_BAD_CONFIG);
    assert_ok(run, ga4_on_row(pipeline, "items", take_row, NULL));
    assert_ok(run, ga4_push_bytes(pipeline, NULL, 0));
    assert_ok(run, ga4_push_json(pipeline, EVENT, strlen(EVENT)));
    assert_int_equal(row_count(run, "events"), 1);
    ga4_job_free(job);
    collect_free(run);
}

static void calls_out_of_order(void **state) {
    (void)state;
    Collector *run = collect(NULL, "events");
    assert_ok(run, ga4_push_json(run->pipeline, EVENT, strlen(EVENT)));
    assert_misuse(ga4_on_row(run->pipeline, "items", take_row, NULL));
    assert_holds(ga4_pipeline_message(run->pipeline), "before the first push");
    assert_misuse(ga4_restore(run->pipeline, give_nothing, NULL, NULL));
    collect_finish(run);
    assert_every_call_gives(run->pipeline, GA4_MISUSE);
    assert_holds(ga4_pipeline_message(run->pipeline), "has finished");
    assert_int_equal(row_count(run, "events"), 1);
    collect_free(run);
}

typedef struct {
    ga4_pipeline *pipeline;
    ga4_job *job;
    int calls;
} Intruder;

static int intrude(Intruder *intruder) {
    assert_every_call_gives(intruder->pipeline, GA4_MISUSE);
    ga4_pipeline_free(intruder->pipeline);
    assert_int_equal(ga4_counter(intruder->pipeline, "events"), 1);
    if (intruder->job) {
        assert_misuse(ga4_job_run(intruder->job));
        assert_misuse(ga4_job_set(intruder->job, "format", "csv"));
        ga4_job_free(intruder->job);
    }
    intruder->calls++;
    return 0;
}

static int intrude_on_row(void *intruder, const ga4_row *row) {
    assert_true(ga4_row_is_null(row, -1) && !ga4_row_text(row, 1000).data);
    return intrude(intruder);
}

static int intrude_on_batch(void *intruder, const struct ArrowSchema *schema, struct ArrowArray *batch) {
    (void)schema, (void)batch;
    return intrude(intruder);
}

static int intrude_on_bytes(void *intruder, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    return intrude(intruder);
}

static int read_as_intruder(void *context, ga4_pipeline *pipeline, const char *name) {
    (void)name;
    ((Intruder *)context)->pipeline = pipeline;
    return (int)ga4_push_json(pipeline, EVENT, strlen(EVENT));
}

static int start_as_intruder(void *intruder, ga4_pipeline *pipeline) {
    return (int)ga4_on_row(pipeline, "events", intrude_on_row, intruder);
}

static void calls_from_a_callback(void **state) {
    (void)state;
    Collector *run = collect(NULL, "events");
    Intruder rows = {run->pipeline, NULL, 0}, batches = rows, bytes = rows, saving = rows, in_job = rows;
    assert_ok(run, ga4_on_row(run->pipeline, "events", intrude_on_row, &rows));
    assert_ok(run, ga4_on_batch(run->pipeline, "events", intrude_on_batch, &batches));
    assert_ok(run, ga4_on_bytes(run->pipeline, "events", "ndjson", intrude_on_bytes, &bytes));
    assert_ok(run, ga4_push_json(run->pipeline, EVENT, strlen(EVENT)));
    assert_ok(run, ga4_save(run->pipeline, NULL, 0, intrude_on_bytes, &saving));
    collect_finish(run);
    assert_int_equal(row_count(run, "events"), 1);

    assert_int_equal(ga4_job_new(run->config, &in_job.job), GA4_OK);
    ga4_job_add_feed(in_job.job, NULL, "feed");
    ga4_job_on_start(in_job.job, start_as_intruder, &in_job);
    ga4_job_on_read(in_job.job, read_as_intruder, &in_job);
    assert_int_equal(ga4_job_run(in_job.job), GA4_OK);
    assert_true(rows.calls && batches.calls && bytes.calls && saving.calls && in_job.calls);
    ga4_job_free(in_job.job);
    collect_free(run);
}

static void a_failing_callback_ends_the_pipeline(void **state) {
    for (int kind = 0; kind < 12; kind++) {
        Collector *run = collect(kind % 2 ? "{'threads': 2}" : NULL, "items");
        const char *table = kind / 2 % 2 ? "checks" : "events";
        assert_ok(run, kind / 4 == 0   ? ga4_on_row(run->pipeline, table, take_row, state)
                       : kind / 4 == 1 ? ga4_on_batch(run->pipeline, table, take_batch, state)
                                       : ga4_on_bytes(run->pipeline, table, "parquet", take_bytes, state));
        ga4_push_bytes(run->pipeline, EVENT, strlen(EVENT));
        assert_status(run, ga4_finish(run->pipeline), GA4_STOPPED);
        assert_every_call_gives(run->pipeline, GA4_STOPPED);
        assert_holds(ga4_pipeline_message(run->pipeline), table);
        collect_free(run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_handles),
        cmocka_unit_test(null_arguments_change_nothing),
        cmocka_unit_test(calls_out_of_order),
        cmocka_unit_test(calls_from_a_callback),
        cmocka_unit_test(a_failing_callback_ends_the_pipeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
