/* What `ga4_pipeline_cause` adds to a status, and the calls that it came with. */
#include "support/collect.h"

#include <stdio.h>

#define EVENT "{\"event_name\":\"a\",\"event_timestamp\":1772481600000000}\n"
#define PATH BUILD_DIR "/test_causes.tmp"

static void expect(Collector *run, ga4_status got, ga4_status status, ga4_cause cause) {
    assert_status(run, got, status);
    assert_int_equal(ga4_pipeline_cause(run->pipeline), cause);
}

static void write_file(const char *text) {
    FILE *file = fopen(PATH, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int64_t fail_to_read(void *context, void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return -1;
}

static int fail_to_write(void *context, const void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return 1;
}

static void rejects_are_told_from_nothing_taken(void **state) {
    (void)state;
    Collector *run = collect(NULL, "events");
    expect(run, ga4_push_json(run->pipeline, "{", 1), GA4_BAD_INPUT, GA4_CAUSE_REJECTS);
    expect(run, ga4_push_part(run->pipeline, "junk", 4), GA4_BAD_INPUT, GA4_CAUSE_UNUSABLE);
    expect(run, ga4_flush(run->pipeline), GA4_OK, GA4_CAUSE_NONE);
    collect_free(run);
}

static void a_snapshot_is_missing_damaged_or_unreadable(void **state) {
    (void)state;
    Collector *run = collect(NULL, "sessions");
    write_file("GA4SNAP\n");
    expect(run, ga4_restore_file(run->pipeline, PATH "-not", NULL), GA4_BAD_INPUT, GA4_CAUSE_MISSING);
    expect(run, ga4_restore_file(run->pipeline, PATH, NULL), GA4_BAD_INPUT, GA4_CAUSE_UNUSABLE);
    expect(run, ga4_restore(run->pipeline, fail_to_read, NULL, NULL), GA4_BAD_INPUT, GA4_CAUSE_IO);
    collect_free(run);
}

static void a_failed_write_is_harmless_or_fatal(void **state) {
    (void)state;
    Collector *run = collect(NULL, "sessions");
    assert_ok(run, ga4_on_bytes(run->pipeline, "events", "csv", fail_to_write, NULL));
    expect(run, ga4_save(run->pipeline, NULL, 0, fail_to_write, NULL), GA4_IO_ERROR, GA4_CAUSE_IO);
    assert_int_not_equal(ga4_finish(run->pipeline), GA4_OK);
    assert_int_equal(ga4_pipeline_cause(run->pipeline), GA4_CAUSE_FATAL);
    collect_free(run);
}

static void a_file_is_an_input_of_its_own(void **state) {
    (void)state;
    Collector *run = collect("{'threads': 2, 'brands': [{'name': 'a'}, {'name': 'b'}]}", "events,rejects");
    write_file(EVENT "{\n" EVENT);
    assert_ok(run, ga4_begin_input(run->pipeline, "b", NULL));
    expect(run, ga4_push_file(run->pipeline, PATH), GA4_BAD_INPUT, GA4_CAUSE_REJECTS);
    assert_string_equal(rows_of(run, "events", "brand"), "b\nb\n");
    assert_string_equal(rows_of(run, "rejects", "input,line"), PATH "|2\n");
    expect(run, ga4_push_file(run->pipeline, PATH "-not"), GA4_BAD_INPUT, GA4_CAUSE_MISSING);
    expect(run, ga4_push_file(run->pipeline, BUILD_DIR), GA4_BAD_INPUT, GA4_CAUSE_UNUSABLE);
    collect_free(run);
}

/* A worker may be done by any one switch, but a caller that waited would never be ahead of it. */
static void switching_brands_waits_only_for_an_input_that_is_cut_short(void **state) {
    (void)state;
    Collector *run = collect("{'threads': 2, 'brands': [{'name': 'a'}, {'name': 'b'}]}", "events");
    bool was_ahead = false;
    for (int64_t pushed = 1; pushed <= 1000 && !was_ahead; pushed++) {
        assert_ok(run, ga4_push_bytes(run->pipeline, EVENT, strlen(EVENT)));
        assert_ok(run, ga4_begin_input(run->pipeline, pushed % 2 ? "b" : "a", NULL));
        was_ahead = (int64_t)ga4_counter(run->pipeline, "events") < pushed;
    }
    assert_true(was_ahead);
    collect_free(run);

    run = collect("{'threads': 2, 'brands': [{'name': 'a'}, {'name': 'b'}]}", "events");
    assert_ok(run, ga4_push_bytes(run->pipeline, EVENT, strlen(EVENT)));
    assert_ok(run, ga4_begin_input(run->pipeline, "b", NULL));
    assert_ok(run, ga4_push_bytes(run->pipeline, EVENT EVENT, strlen(EVENT) + 5));
    expect(run, ga4_begin_input(run->pipeline, "a", NULL), GA4_BAD_INPUT, GA4_CAUSE_REJECTS);
    assert_string_equal(rows_of(run, "events", "brand"), "a\nb\n");
    collect_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rejects_are_told_from_nothing_taken),
        cmocka_unit_test(a_snapshot_is_missing_damaged_or_unreadable),
        cmocka_unit_test(a_failed_write_is_harmless_or_fatal),
        cmocka_unit_test(a_file_is_an_input_of_its_own),
        cmocka_unit_test(switching_brands_waits_only_for_an_input_that_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
