/* Writers of every format when memory or writes fail, and the memory that they use. */
#include "support/sample_table.h"
#include "support/testing.h"

/* Enough row groups for the footer to pass 1 MiB. */
enum { MANY_PIECES = 4000 };

static ga4_status try_writing(const Batch *batch, int pieces, Format format, const char *folder, Sink *sink) {
    ga4_status status = write_pieces(batch, pieces, format, folder, sink);
    buffer_free(&sink->bytes);
    return status;
}

static void fail_each_allocation(Format format, int rows, int pieces) {
    Sample sample;
    sample_start(&sample);
    Batch *batch = sample_batch(&sample, 0, rows);
    long live = sample.live;
    ga4_status status = GA4_NO_MEMORY;
    for (long failing = 1; status != GA4_OK; failing++) {
        sample.failing_allocation = sample.allocations + failing;
        Sink sink = sink_new();
        status = try_writing(batch, pieces, format, BUILD_DIR, &sink);
        assert_int_equal(status, sample.allocations < sample.failing_allocation ? GA4_OK : GA4_NO_MEMORY);
        assert_int_equal(sample.live, live);
    }
    batch_free(batch);
}

static void every_failed_allocation_is_reported(void **state) {
    (void)state;
    for (Format format = 0; format < FORMAT_COUNT; format++) fail_each_allocation(format, 5000, 2);
    fail_each_allocation(FORMAT_PARQUET, 1, MANY_PIECES);
}

static void fail_the_last_writes(const Batch *batch, int pieces, Format format) {
    Sink whole = sink_new();
    assert_int_equal(try_writing(batch, pieces, format, BUILD_DIR, &whole), GA4_OK);
    assert_true(whole.writes >= pieces);
    for (long failing = GREATER(whole.writes - 6, 1); failing <= whole.writes; failing++) {
        Sink sink = sink_new();
        sink.failing_write = failing;
        assert_int_equal(try_writing(batch, pieces, format, BUILD_DIR, &sink), GA4_STOPPED);
        assert_int_equal(sink.writes, failing);
    }
}

static void every_failed_write_is_reported(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    Batch *batch = sample_batch(&sample, 0, 10);
    for (Format format = 0; format < FORMAT_COUNT; format++) fail_the_last_writes(batch, 2, format);
    fail_the_last_writes(batch, MANY_PIECES, FORMAT_PARQUET);
    batch_free(batch);
    assert_int_equal(sample.live, 0);
}

static void only_a_large_footer_needs_the_temporary_folder(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    Batch *batch = sample_batch(&sample, 0, 10);
    Sink sink = sink_new();
    assert_int_equal(try_writing(batch, 100, FORMAT_PARQUET, BUILD_DIR "/missing", &sink), GA4_OK);
    assert_int_equal(try_writing(batch, MANY_PIECES, FORMAT_PARQUET, BUILD_DIR "/missing", &sink), GA4_IO_ERROR);
    batch_free(batch);
}

static void a_warm_encoder_allocates_nothing_and_repeats_its_bytes(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    const Batch *batch = sample_batch(&sample, 0, 5000);
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        Encoder *encoder = encoder_new(&sample.memory);
        Piece piece = {.bytes.memory = &sample.memory, .layout.memory = &sample.memory};
        for (int round = 0; round < 2; round++) assert_true(encode_piece(encoder, format, &batch, 1, &piece));
        long allocations = sample.allocations;
        assert_true(encode_piece(encoder, format, &batch, 1, &piece));
        assert_int_equal(sample.allocations, allocations);

        Sink by_another = sink_new();
        assert_int_equal(write_pieces(batch, 1, format, NULL, &by_another), GA4_OK);
        assert_true(text_contains(buffer_text(&by_another.bytes), buffer_text(&piece.bytes)));
        buffer_free(&by_another.bytes);
        buffer_free(&piece.bytes);
        buffer_free(&piece.layout);
        encoder_free(encoder);
    }
    batch_free((Batch *)batch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failed_allocation_is_reported),
        cmocka_unit_test(every_failed_write_is_reported),
        cmocka_unit_test(only_a_large_footer_needs_the_temporary_folder),
        cmocka_unit_test(a_warm_encoder_allocates_nothing_and_repeats_its_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
