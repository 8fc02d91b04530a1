/* gzip, Zstandard and Avro, however their bytes reach a pipeline. The files were written by gzip, zstd and fastavro. */
#include "base/file.h"
#include "formats/codecs/decompress.h"
#include "support/deliver.h"
#include "support/traffic.h"

#include <fcntl.h>
#include <unistd.h>

#define CORPUS SOURCE_DIR "/tests/fuzz/corpus/"
#define CHOSEN "events,event_params,items,sessions,rejects"
#define COMPARED (TABLE_BIT(TABLE_EVENTS) | TABLE_BIT(TABLE_EVENT_PARAMS) | TABLE_BIT(TABLE_SESSIONS))

static const Memory MALLOC;

static Buffer contents_of(const char *path) {
    Buffer bytes = {.memory = &MALLOC};
    int descriptor = open(path, O_RDONLY);
    int64_t size = file_read(descriptor, buffer_room(&bytes, MIB), MIB);
    assert_in_range(size, 1, MIB - 1);
    close(descriptor);
    bytes.size = (size_t)size;
    return bytes;
}

static Collector *rows_of_plain(Compression compression, Text packed) {
    Buffer plain = {.memory = &MALLOC};
    Error error;
    assert_int_equal(decompress_block(compression, packed, 64 * MIB, &plain, &error), GA4_OK);
    Delivery delivery = deliver(buffer_text(&plain), PUSHED_WHOLE, CHOSEN);
    buffer_free(&plain);
    assert_true(row_count(delivery.rows, "events") > 0);
    return delivery.rows;
}

static void expect_every_way(Text bytes, Collector *expected) {
    for (Way way = 0; way < WAY_COUNT; way++) {
        Delivery delivery = deliver(bytes, way, CHOSEN);
        assert_string_equal(delivery.message, "");
        assert_same_tables(delivery.rows, expected, COMPARED);
        collect_free(delivery.rows);
    }
    collect_free(expected);
}

static void every_way_gives_the_rows_of_the_plain_text(void **state) {
    (void)state;
    Buffer day = contents_of(SOURCE_DIR "/examples/data/events_20260302.json.gz");
    expect_every_way(buffer_text(&day), rows_of_plain(COMPRESSION_GZIP, buffer_text(&day)));
    buffer_free(&day);
    Buffer frame = contents_of(CORPUS "zstd/events"), frames = {.memory = &MALLOC};
    for (int i = 0; i < 60; i++) buffer_add_text(&frames, buffer_text(&frame));
    expect_every_way(buffer_text(&frames), rows_of_plain(COMPRESSION_ZSTD, buffer_text(&frames)));
    buffer_free(&frame);
    buffer_free(&frames);
}

static void every_avro_codec_gives_the_same_rows(void **state) {
    (void)state;
    const char *const paths[] = {CORPUS "avro/deflate", CORPUS "avro/snappy", CORPUS "avro/envelope"};
    Buffer plain = contents_of(CORPUS "avro/null");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Collector *expected = deliver(buffer_text(&plain), PUSHED_WHOLE, CHOSEN).rows;
        assert_string_equal(rows_of(expected, "items", "item_id,price"), "A|1.5\n");
        Buffer bytes = contents_of(paths[i]);
        expect_every_way(buffer_text(&bytes), expected);
        buffer_free(&bytes);
    }
    buffer_free(&plain);
}

static void a_cut_is_told_whichever_way_it_comes(void **state) {
    (void)state;
    const char *const paths[] = {CORPUS "gzip/events", CORPUS "zstd/events", CORPUS "avro/snappy"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Buffer bytes = contents_of(paths[i]);
        for (size_t size = bytes.size - 1; size >= 4; size = size * 2 / 3) {
            for (Way way = 0; way < WAY_COUNT; way++) {
                Delivery delivery = deliver((Text){bytes.data, size}, way, CHOSEN);
                assert_holds(delivery.message, "data is cut short");
                assert_int_equal(row_count(delivery.rows, "rejects"), 1);
                collect_free(delivery.rows);
            }
        }
        buffer_free(&bytes);
    }
}

static int refuse_bytes(void *context, const void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    fail_msg("part of a snapshot was written");
    return 1;
}

static void a_snapshot_waits_for_the_end_of_a_member(void **state) {
    (void)state;
    const struct {
        const char *path;
        Compression compression;
    } files[] = {{CORPUS "gzip/events", COMPRESSION_GZIP}, {CORPUS "zstd/events", COMPRESSION_ZSTD}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Buffer member = contents_of(files[i].path), both = contents_of(files[i].path);
        buffer_add_text(&both, buffer_text(&member));
        Collector *run = collect(NULL, CHOSEN), *expected = rows_of_plain(files[i].compression, buffer_text(&both));
        assert_ok(run, ga4_push_bytes(run->pipeline, member.data, 100));
        assert_status(run, ga4_save(run->pipeline, NULL, 0, refuse_bytes, NULL), GA4_MISUSE);
        assert_holds(ga4_pipeline_message(run->pipeline), "push the rest");
        assert_ok(run, ga4_push_bytes(run->pipeline, member.data + 100, member.size - 100));
        restart(run, NULL, CHOSEN);
        assert_ok(run, ga4_push_bytes(run->pipeline, member.data, member.size));
        collect_finish(run);
        assert_same_tables(run, expected, COMPARED);
        collect_free(run);
        collect_free(expected);
        buffer_free(&member);
        buffer_free(&both);
    }
}

static void a_snapshot_waits_for_the_input_after_avro(void **state) {
    (void)state;
    Buffer file = contents_of(CORPUS "avro/null");
    Collector *run = collect(NULL, CHOSEN);
    for (int i = 0; i < 2; i++) {
        assert_ok(run, ga4_push_bytes(run->pipeline, file.data, file.size));
        assert_status(run, ga4_save(run->pipeline, NULL, 0, refuse_bytes, NULL), GA4_MISUSE);
        assert_ok(run, ga4_begin_input(run->pipeline, NULL, "next"));
        restart(run, NULL, CHOSEN);
    }
    collect_finish(run);
    assert_string_equal(rows_of(run, "sessions", "events"), "4\n");
    collect_free(run);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_gives_the_rows_of_the_plain_text),
        cmocka_unit_test(every_avro_codec_gives_the_same_rows),
        cmocka_unit_test(a_cut_is_told_whichever_way_it_comes),
        cmocka_unit_test(a_snapshot_waits_for_the_end_of_a_member),
        cmocka_unit_test(a_snapshot_waits_for_the_input_after_avro),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
