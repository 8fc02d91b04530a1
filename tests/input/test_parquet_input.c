/* What tests/python cannot reach of the Parquet reader: every cut and flipped bit, and reading our own tables back. */
#include "base/file.h"
#include "formats/parquet/flat_reader.h"
#include "output/batch.h"
#include "support/traffic.h"

#include <unistd.h>

static const Memory MALLOC;
static ga4_config *config;

static Buffer checksummed_file(void) {
    Buffer file = {.memory = &MALLOC};
    Error error;
    assert_int_equal(file_load(SOURCE_DIR "/tests/fuzz/corpus/parquet/checksums", MIB, &file, &error), GA4_OK);
    return file;
}

static int count_row(void *context, const ga4_row *row) {
    (void)row;
    ++*(int *)context;
    return 0;
}

static ga4_status read_events(const char *bytes, size_t size, int *events) {
    ga4_pipeline *pipeline;
    *events = 0;
    assert_int_equal(ga4_pipeline_new(config, &pipeline), GA4_OK);
    assert_int_equal(ga4_on_row(pipeline, "events", count_row, events), GA4_OK);
    ga4_status pushed = ga4_push_bytes(pipeline, bytes, size), finished = ga4_finish(pipeline);
    ga4_pipeline_free(pipeline);
    return pushed != GA4_OK ? pushed : finished;
}

static void a_file_cut_at_any_byte_is_an_error(void **state) {
    (void)state;
    Buffer file = checksummed_file();
    int events;
    for (size_t size = 1; size < file.size; size++) {
        assert_int_equal(read_events(file.data, size, &events), GA4_BAD_INPUT);
        assert_int_equal(events, 0);
    }
    assert_int_equal(read_events(file.data, file.size, &events), GA4_OK);
    assert_int_equal(events, 6);
    buffer_free(&file);
}

static void a_changed_byte_loses_no_row_in_silence(void **state) {
    (void)state;
    Buffer file = checksummed_file();
    for (size_t at = 0; at < file.size; at++) {
        int events;
        file.data[at] = (char)(file.data[at] ^ 1 << at % 8);
        ga4_status status = read_events(file.data, file.size, &events);
        if (status != GA4_BAD_INPUT && (status != GA4_OK || events != 6))
            fail_msg("byte %zu gives %d events", at, events);
        file.data[at] = (char)(file.data[at] ^ 1 << at % 8);
    }
    buffer_free(&file);
}

/* A table both as a file and, a row a line, as its callback saw it. */
typedef struct {
    int descriptor;
    Buffer lines;
} Written;

static int write_bytes(void *context, const void *bytes, size_t size) {
    return !file_write(((Written *)context)->descriptor, bytes, size);
}

static int note_row(void *context, const ga4_row *row) {
    Buffer *lines = &((Written *)context)->lines;
    for (int i = 0; i < row->batch->table->column_count; i++) {
        const Column *column = &row->batch->columns[i];
        ga4_type type = row->batch->table->columns[i].type;
        buffer_add_byte(lines, (char)cell_is_null(column, row->index));
        if (cell_is_null(column, row->index)) continue;
        if (type == GA4_TYPE_TEXT) buffer_add_counted(lines, cell_text(column, row->index));
        if (type != GA4_TYPE_TEXT) buffer_add_signed(lines, cell_int(column, type, row->index));
    }
    return 0;
}

static Written write_table(const char *name) {
    Written written = {.lines.memory = &MALLOC};
    Error error;
    assert_int_equal(file_open_temporary(NULL, &written.descriptor, &error), GA4_OK);
    ga4_pipeline *pipeline;
    assert_int_equal(ga4_pipeline_new(config, &pipeline), GA4_OK);
    assert_int_equal(ga4_on_bytes(pipeline, name, "parquet", write_bytes, &written), GA4_OK);
    assert_int_equal(ga4_on_row(pipeline, name, note_row, &written), GA4_OK);
    shop_options options = shop_defaults();
    options.events = 3000;
    Traffic traffic = traffic_of(options);
    for (size_t i = 0; i < traffic.count; i++)
        assert_int_equal(ga4_push_json(pipeline, traffic.events[i].json, strlen(traffic.events[i].json)), GA4_OK);
    assert_int_equal(ga4_finish(pipeline), GA4_OK);
    ga4_pipeline_free(pipeline);
    traffic_free(&traffic);
    return written;
}

static void our_tables_read_back_cell_for_cell(void **state) {
    (void)state;
    static const char *const tables[] = {"events", "event_params", "sessions"};
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        Written written = write_table(tables[table]);
        Buffer lines = {.memory = &MALLOC};
        FlatReader *reader;
        const FlatCell *row;
        Error error;
        assert_int_equal(flat_reader_open(&MALLOC, written.descriptor, &reader, &error), GA4_OK);
        assert_int_equal(flat_reader_find(reader, TEXT("brand")), 0);
        while (flat_reader_next(reader, &row, &error) == GA4_OK && row) {
            for (int i = 0; i < flat_reader_columns(reader); i++) {
                bool is_text = flat_reader_column(reader, i)->kind == PARQUET_TEXT;
                buffer_add_byte(&lines, (char)row[i].is_null);
                if (!row[i].is_null && is_text) buffer_add_counted(&lines, row[i].text);
                if (!row[i].is_null && !is_text) buffer_add_signed(&lines, row[i].integer);
            }
        }
        assert_true(flat_reader_rows(reader) > 100 && text_equals(buffer_text(&lines), buffer_text(&written.lines)));
        flat_reader_free(reader);
        buffer_free(&lines);
        buffer_free(&written.lines);
        close(written.descriptor);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_at_any_byte_is_an_error),
        cmocka_unit_test(a_changed_byte_loses_no_row_in_silence),
        cmocka_unit_test(our_tables_read_back_cell_for_cell),
    };
    if (ga4_config_new(NULL, NULL, &config) != GA4_OK) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ga4_config_free(config);
    return failures;
}
