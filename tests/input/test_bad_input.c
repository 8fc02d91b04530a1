/* What is wrong with an input is named, with its place. */
#include "support/deliver.h"

#include <stdio.h>

static const Memory MALLOC;

static void a_wrong_kind_of_value_names_its_field(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"'event_timestamp':'soon'", "event_timestamp must be a whole number within 64 bits, not \"soon\""},
        {"'event_timestamp':''", "event_timestamp must be a whole number"},
        {"'event_timestamp':1.5", "event_timestamp must be a whole number"},
        {"'event_timestamp':true", "event_timestamp must be a whole number"},
        {"'event_timestamp':9223372036854775807", "event_timestamp must be microseconds"},
        {"'event_date':'20260302','event_timestamp':1772481600000", "is seconds or milliseconds"},
        {"'event_date':'20260302','event_timestamp':1772481600", "is seconds or milliseconds"},
        {"'event_bundle_sequence_id':9223372036854775808", "event_bundle_sequence_id must be a whole number"},
        {"'event_bundle_sequence_id':'-9223372036854775809'", "event_bundle_sequence_id must be a whole number"},
        {"'event_date':'20260230'", "event_date must be a real date"},
        {"'event_date':'03/02/2026'", "event_date must be a real date"},
        {"'event_value_in_usd':'1,5'", "event_value_in_usd must be a number"},
        {"'event_value_in_usd':1e999", "event_value_in_usd must be a number"},
        {"'is_active_user':'maybe'", "is_active_user must be true or false"},
        {"'user_id':{'a':1}", "user_id must be a single value"},
        {"'geo':'Paris'", "geo must be an object"},
        {"'geo':[1]", "geo must be an object"},
        {"'items':{}", "items must be a list of objects"},
        {"'event_params':'[{'", "event_params is text, but not valid JSON: at its byte 3"},
        {"'event_params':{'key':'a','value':{}}", "event_params must be a list of objects"},
        {"'user_pseudo_id':1234567.16094592", "user_pseudo_id must be text, but has been turned into the float"},
        {"'user_id':1.2345678901234567e+18", "user_id must be text"},
        {"'event_timestamp':'2026-03-02 24:00:00'", "event_timestamp must be a whole number"},
        {"'event_timestamp':'2026-03-02 10:00:00 CET'", "event_timestamp must be a whole number"},
        {"'event_date':'2026-03-02 23:00:00'", "event_date must be a real date"},
        {"'event_params':[1]", "event_params must be a list of objects"},
        {"'event_params':[{'value':{'int_value':'x'}}]", "event_params.value.int_value must be a whole number"},
        {"'items':[{'item_params':[{'value':7}]}]", "items.item_params.value must be an object"},
    };
    /* Which tables are wanted must not decide which records are good. */
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        char json[200];
        snprintf(json, sizeof json, "{'event_name':'a'}\n{'event_name':'b',%s}\n{'event_name':'c'}", cases[i / 2][0]);
        Delivery got = deliver_quoted(json, PUSHED_WHOLE, i % 2 ? "rejects" : "events,rejects");
        assert_holds(got.message, "in:2: ");
        assert_holds(got.message, cases[i / 2][1]);
        assert_string_equal(rows_of(got.rows, "rejects", "input,line,record"), "in|2|2\n");
        assert_holds(rows_of(got.rows, "rejects", "text"), "{\"event_name\":\"b\",");
        if (i % 2 == 0) assert_string_equal(rows_of(got.rows, "events", "event_name"), "a\nc\n");
        collect_free(got.rows);
    }
}

static void lines_and_records_are_counted_across_chunks(void **state) {
    (void)state;
    const struct {
        const char *opening, *good, *bad, *closing, *place, *rejects;
    } cases[] = {
        {"", "{'event_name':'a'}\n", "{'geo':1}\n", "", "in:9001: ", "18002|18002\n9001|9001\n"},
        {"\n", "{'event_name':'a'}\r\n\r\n", "{'geo\r\n", "", "in:18002: ", "18002|9001\n36003|18002\n"},
        {"[\n", " {\n  'event_name': 'a'\n },\n", " {\n  'geo': 1\n },\n", " {'event_name':'a'}]",
         "in:27002: ", "27002|9001\n54005|18002\n"},
        {"[", "{'event_name':'a'},", "{'geo':1},", "{'event_name':'a'}]", "in:1: record 9001: ", "1|18002\n1|9001\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer bytes = {.memory = &MALLOC};
        add_quoted(&bytes, cases[i].opening);
        for (int half = 0; half < 2; half++) {
            add_repeated(&bytes, cases[i].good, 9000);
            add_quoted(&bytes, cases[i].bad);
        }
        add_quoted(&bytes, cases[i].closing);
        for (Way way = 0; way < WAY_COUNT; way++) {
            Delivery got = deliver(buffer_text(&bytes), way, "rejects");
            assert_holds(got.message, cases[i].place);
            assert_string_equal(rows_of(got.rows, "rejects", "line,record"), cases[i].rejects);
            collect_free(got.rows);
        }
        buffer_free(&bytes);
    }
}

static void what_is_not_an_export_is_named(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"event_date,event_timestamp,event_name\n20260302,1.61121E+15,page_view\n", "CSV"},
        {"\xEF\xBB\xBF'event_date';'event_name'\r\n'20260302';'a'\r\n", "CSV"},
        {"Obj\x01\x04\x16"
         "avro.schema{'type':'record'}",
         "Avro"},
        {"PK\x03\x04\x14{'event_name':'a'}\n", "zip"},
        {"PAR1\x15\x04", "Parquet"},
        {"\x1F\x8B\x08", "gzip"},
        {"<!DOCTYPE html>\n<html>", "HTML"},
        {"{'f':[{'v':'20260302'},{'v':'page_view'}]}", "REST"},
        {"{'kind':'bigquery#queryResponse','rows':[{'f':[{'v':'20260302'}]}]}", "REST"},
        {"{'client_id':'1.2','events':[{'name':'purchase','params':{'items':[{'item_id':'A'}]}}]}", "Measurement"},
        {"{'pseudo_user_id':'1','user_info':{},'user_properties':[],'occurrence_date':'20260302'}", "user export"},
        {"[{'name':'event_date','type':'STRING','mode':'NULLABLE'}]", "schema"},
        {"{}", "not a GA4 export event"},
        {"{'rows':[{'event_name':'a'}]}", "not a GA4 export event"},
        {"{'kind':'analytics#accounts','items':[{'id':'1'}]}", "not a GA4 export event"},
        {"[1,2]", "expected a JSON object"},
        {"null", "expected a JSON object"},
        {"'{\\'event_name\\':\\'a\\'}'", "expected a JSON object"},
    };
    for (size_t i = 0; i < COUNT_OF(cases) * WAY_COUNT; i++) {
        Delivery got = deliver_quoted(cases[i / WAY_COUNT][0], i % WAY_COUNT, "events,rejects");
        assert_holds(got.message, cases[i / WAY_COUNT][1]);
        assert_int_equal(row_count(got.rows, "events"), 0);
        assert_int_equal(row_count(got.rows, "rejects"), 1);
        assert_null(ga4_unknown_field(got.rows->pipeline, 0));
        collect_free(got.rows);
    }
}

static void what_is_not_unicode_becomes_the_replacement_character(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"caf\xE9", "caf\uFFFD\n"},
        {"\xC0\xAF", "\uFFFD\uFFFD\n"},
        {"\xED\xA0\x80", "\uFFFD\uFFFD\uFFFD\n"},
        {"\xF0\x9F\\n", "\uFFFD\uFFFD\n\n"},
        {"a\\u0000b", "a\uFFFDb\n"},
        {"\\ud83dx\\ude00", "\uFFFDx\uFFFD\n"},
        {"\\ud83d\\ud83d\\ude00", "\uFFFD😀\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Collector *run = collect(NULL, "events");
        push_quoted(run, "{'event_name':'%s'}", cases[i][0]);
        assert_string_equal(rows_of(run, "events", "event_name"), cases[i][1]);
        collect_free(run);
    }
    Text lone = TEXT("\xFF\xFE{\0\"\0e\0v\0e\0n\0t\0_\0n\0a\0m\0e\0\"\0:\0\"\0\x3D\xD8x\0\"\0}\0");
    Delivery got = deliver(lone, PUSHED_IN_CRUMBS, "events");
    assert_string_equal(rows_of(got.rows, "events", "event_name"), "\uFFFDx\n");
    collect_free(got.rows);
}

static void a_reject_is_valid_text_and_its_message_safe_to_print(void **state) {
    (void)state;
    Delivery got = deliver(TEXT("{\"event_name\":\"\x1B[2J\0\xFF\"}\n"), PUSHED_WHOLE, "rejects");
    assert_holds(got.message, "found `?[2J");
    assert_string_equal(rows_of(got.rows, "rejects", "text"), "{\"event_name\":\"\x1B[2J\uFFFD\uFFFD\"}\n");
    collect_free(got.rows);
}

static void unknown_fields_are_told_once(void **state) {
    (void)state;
    Buffer bytes = {.memory = &MALLOC};
    add_quoted(&bytes, "{'event_name':'a','geo':{'planet':1},'event_timestamp':'soon'}\n");
    add_repeated(&bytes, "{'event_name':'a','geo':{'planet':1},'items':[{'size':{'x':1}}],'\\u001b':null}\n", 5000);
    for (Way way = 0; way < WAY_COUNT; way++) {
        Delivery got = deliver(buffer_text(&bytes), way, "rejects");
        const char *const names[] = {"geo.planet", "items.size", "?"};
        for (int i = 0; i < 3; i++)
            assert_string_equal(text_or(text_of(ga4_unknown_field(got.rows->pipeline, i)), TEXT("")).data, names[i]);
        assert_null(ga4_unknown_field(got.rows->pipeline, 3));
        collect_free(got.rows);
    }
    buffer_free(&bytes);
    Collector *run = collect(NULL, "events");
    for (int i = 0; i < 100; i++) push_quoted(run, "{'event_name':'a','field_%d':1}", i);
    assert_string_equal(ga4_unknown_field(run->pipeline, 63), "field_63");
    assert_null(ga4_unknown_field(run->pipeline, 64));
    collect_free(run);
}

static void a_bad_push_leaves_the_pipeline_usable(void **state) {
    (void)state;
    Collector *run = collect(NULL, "events");
    const char *const texts[] = {"", " ", "[]", "{\"event_name\":", "7"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_status(run, ga4_push_json(run->pipeline, texts[i], strlen(texts[i])), GA4_BAD_INPUT);
        push_quoted(run, "{'event_name':'a'}");
    }
    assert_ok(run, ga4_push_bytes(run->pipeline, "{\"event_name\"", 13));
    assert_status(run, ga4_begin_input(run->pipeline, NULL, "next"), GA4_BAD_INPUT);
    assert_holds(ga4_pipeline_message(run->pipeline), "cut short");
    push_quoted(run, "{'event_name':'a'}");
    collect_finish(run);
    assert_int_equal(row_count(run, "events"), 6);
    assert_int_equal(ga4_counter(run->pipeline, "rejected"), 6);
    collect_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_kind_of_value_names_its_field),
        cmocka_unit_test(lines_and_records_are_counted_across_chunks),
        cmocka_unit_test(what_is_not_an_export_is_named),
        cmocka_unit_test(what_is_not_unicode_becomes_the_replacement_character),
        cmocka_unit_test(a_reject_is_valid_text_and_its_message_safe_to_print),
        cmocka_unit_test(unknown_fields_are_told_once),
        cmocka_unit_test(a_bad_push_leaves_the_pipeline_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
