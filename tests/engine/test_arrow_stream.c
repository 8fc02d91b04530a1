/* ga4_push_arrow_stream against the rules of the C stream interface, on a stream of empty rows. */
#include "support/collect.h"

#include <errno.h>

typedef struct {
    int batches, code; /* after the batches, `get_next` gives this */
    const char *reason;
    int unreleased;
} Producer;

static void release_schema(struct ArrowSchema *schema) {
    ((Producer *)schema->private_data)->unreleased--;
    schema->release = NULL;
}

static void release_array(struct ArrowArray *array) {
    ((Producer *)array->private_data)->unreleased--;
    array->release = NULL;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    Producer *producer = stream->private_data;
    *out = (struct ArrowSchema){.format = "+s", .release = release_schema, .private_data = producer};
    producer->unreleased++;
    return 0;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    static const void *no_validity[1];
    Producer *producer = stream->private_data;
    out->release = NULL;
    if (producer->batches == 0) return producer->code;
    *out = (struct ArrowArray){
        .length = 1, .n_buffers = 1, .buffers = no_validity, .release = release_array, .private_data = producer};
    producer->batches--;
    producer->unreleased++;
    return 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    const Producer *producer = stream->private_data;
    assert_int_not_equal(producer->code, 0);
    return producer->reason;
}

static void keep_stream(struct ArrowArrayStream *stream) {
    fail_msg("the caller's stream %p was released", (void *)stream);
}

static void expect_stream(Producer producer, ga4_status status, const char *words) {
    Collector *collector = collect(NULL, "rejects");
    size_t rows = (size_t)producer.batches;
    struct ArrowArrayStream stream = {get_schema, get_next, get_last_error, keep_stream, &producer};
    assert_status(collector, ga4_push_arrow_stream(collector->pipeline, &stream), status);
    const char *message = ga4_pipeline_message(collector->pipeline);
    if (!strstr(message, words)) fail_msg("\"%s\" lacks \"%s\"", message, words);
    assert_int_equal(producer.batches, 0);
    assert_int_equal(producer.unreleased, 0);
    if (status == GA4_BAD_INPUT) {
        collect_finish(collector);
        assert_int_equal(row_count(collector, "rejects"), rows);
    }
    collect_free(collector);
}

static void a_stream_is_read_past_its_rejects_and_what_it_gave_is_released(void **state) {
    (void)state;
    expect_stream((Producer){.batches = 3}, GA4_BAD_INPUT, "record 1");
}

static void a_failure_gives_the_reason_or_else_the_meaning_of_its_code(void **state) {
    (void)state;
    expect_stream((Producer){.code = EIO, .reason = "the link is down"}, GA4_IO_ERROR, "the link is down");
    expect_stream((Producer){.code = EACCES}, GA4_IO_ERROR, "Permission denied");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_is_read_past_its_rejects_and_what_it_gave_is_released),
        cmocka_unit_test(a_failure_gives_the_reason_or_else_the_meaning_of_its_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
