/* The exact bytes of NDJSON, csv, csv-raw and SQL. tests/python/test_parquet.py has other programs read them. */
#include "support/sample_table.h"
#include "support/testing.h"

#include <math.h>

#define HEADER "text,int,double,bool,date,time,null\n"

static void expect_file(Batch *batch, Format format, const char *expected) {
    Sink sink = sink_new();
    assert_true(batch_seal(batch));
    assert_int_equal(write_pieces(batch, 1, format, NULL, &sink), GA4_OK);
    assert_string_equal(buffer_text(&sink.bytes).data, expected);
    buffer_free(&sink.bytes);
}

static void each_type_has_its_spelling(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    Batch *batch = sample_batch(&sample, 6, 2);
    Row row = batch_add_row(batch);
    set_text(row, SAMPLE_TEXT, TEXT(""));
    set_int(row, SAMPLE_INT, INT64_MIN);
    set_double(row, SAMPLE_DOUBLE, -INFINITY);
    expect_file(batch, FORMAT_NDJSON,
                "{\"text\":\"6\",\"int\":6,\"double\":6.5,\"bool\":false,\"date\":\"1970-01-07\","
                "\"time\":\"1970-01-01T00:00:00.000006Z\",\"null\":null}\n"
                "{\"text\":null,\"int\":7,\"double\":7.5,\"bool\":true,\"date\":\"1970-01-08\","
                "\"time\":\"1970-01-01T00:00:00.000007Z\",\"null\":null}\n"
                "{\"text\":\"\",\"int\":-9223372036854775808,\"double\":\"-Infinity\",\"bool\":null,\"date\":null,"
                "\"time\":null,\"null\":null}\n");
    for (Format format = FORMAT_CSV; format <= FORMAT_CSV_RAW; format++) {
        expect_file(batch, format,
                    HEADER "6,6,6.5,false,1970-01-07,1970-01-01T00:00:00.000006Z,\n"
                           ",7,7.5,true,1970-01-08,1970-01-01T00:00:00.000007Z,\n"
                           "\"\",-9223372036854775808,-Infinity,,,,\n");
    }
    batch_free(batch);
}

static void a_file_without_rows_has_only_its_header(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    Batch *batch = batch_new(&sample.table);
    expect_file(batch, FORMAT_NDJSON, "");
    expect_file(batch, FORMAT_CSV, HEADER);
    batch_free(batch);
}

/* The text is the column's name too. Alone it is a constant of the batch; before another row it is not. */
static void expect_text(const char *text, Format format, const char *written) {
    Sample sample;
    sample_start(&sample);
    sample.table.columns = &(ColumnSpec){text, GA4_TYPE_TEXT, ""};
    sample.table.column_count = 1;
    Batch *batch = batch_new(&sample.table);
    Buffer expected = {.memory = &sample.memory};
    set_text(batch_add_row(batch), 0, text_of(text));
    buffer_printf(&expected, format == FORMAT_NDJSON ? "{%s:%s}\n" : "%s\n%s\n", written, written);
    expect_file(batch, format, expected.data);
    set_text(batch_add_row(batch), 0, TEXT("x"));
    if (format == FORMAT_NDJSON) {
        buffer_printf(&expected, "{%s:\"x\"}\n", written);
    } else {
        buffer_printf(&expected, "x\n");
    }
    expect_file(batch, format, expected.data);
    buffer_free(&expected);
    batch_free(batch);
}

static void text_is_escaped_and_formulas_are_guarded_in_cells_and_names(void **state) {
    (void)state;
    static const struct {
        const char *text, *json, *csv, *raw;
    } cases[] = {
        {"café 東京", "\"café 東京\"", "café 東京", "café 東京"},
        {"a=b-c", "\"a=b-c\"", "a=b-c", "a=b-c"},
        {"a,b", "\"a,b\"", "\"a,b\"", "\"a,b\""},
        {"a;=1", "\"a;=1\"", "\"a;=1\"", "\"a;=1\""},
        {"5\" \\", "\"5\\\" \\\\\"", "\"5\"\" \\\"", "\"5\"\" \\\""},
        {"a\n\x1F", "\"a\\n\\u001f\"", "\"a\n\x1F\"", "\"a\n\x1F\""},
        {"=1+1", "\"=1+1\"", "'=1+1", "=1+1"},
        {"+1", "\"+1\"", "'+1", "+1"},
        {"-1", "\"-1\"", "'-1", "-1"},
        {"@a", "\"@a\"", "'@a", "@a"},
        {"\ta", "\"\\ta\"", "\"'\ta\"", "\"\ta\""},
        {"\ra", "\"\\ra\"", "\"'\ra\"", "\"\ra\""},
        {"=F(\"a\",1)", "\"=F(\\\"a\\\",1)\"", "\"'=F(\"\"a\"\",1)\"", "\"=F(\"\"a\"\",1)\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_text(cases[i].text, FORMAT_NDJSON, cases[i].json);
        expect_text(cases[i].text, FORMAT_CSV, cases[i].csv);
        expect_text(cases[i].text, FORMAT_CSV_RAW, cases[i].raw);
    }
}

static void expect_sql(const Table *table, const char *dialect, const char *expected) {
    Sink sink = sink_new();
    assert_int_equal(ga4_table_sql(table, dialect, sink_write, &sink), GA4_OK);
    assert_string_equal(sink.bytes.data, expected);
    buffer_free(&sink.bytes);
}

static void sql_quotes_any_name(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    sample.table.columns = (ColumnSpec[]){{"a\"`\\\n", GA4_TYPE_DOUBLE, ""}, {"at", GA4_TYPE_TIMESTAMP, ""}};
    sample.table.column_count = 2;
    expect_sql(&sample.table, "bigquery",
               "CREATE TABLE `sample` (\n    `a\"\\`\\\\\\x0a` FLOAT64,\n    `at` TIMESTAMP\n);\n");
    expect_sql(&sample.table, "postgresql",
               "CREATE TABLE \"sample\" (\n    \"a\"\"`\\\n\" DOUBLE PRECISION,\n    \"at\" TIMESTAMPTZ\n);\n");
    expect_sql(&sample.table, "duckdb",
               "CREATE TABLE \"sample\" (\n    \"a\"\"`\\\n\" DOUBLE,\n    \"at\" TIMESTAMPTZ\n);\n");

    Sink sink = {.failing_write = 1};
    assert_int_equal(ga4_table_sql(&sample.table, "oracle", sink_write, &sink), GA4_BAD_CONFIG);
    assert_int_equal(ga4_table_sql(&sample.table, NULL, sink_write, &sink), GA4_MISUSE);
    assert_int_equal(ga4_table_sql(&sample.table, "duckdb", sink_write, &sink), GA4_STOPPED);
    sample.failing_allocation = sample.allocations + 1;
    assert_int_equal(ga4_table_sql(&sample.table, "duckdb", sink_write, &sink), GA4_NO_MEMORY);
    assert_int_equal(sample.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_has_its_spelling),
        cmocka_unit_test(a_file_without_rows_has_only_its_header),
        cmocka_unit_test(text_is_escaped_and_formulas_are_guarded_in_cells_and_names),
        cmocka_unit_test(sql_quotes_any_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
