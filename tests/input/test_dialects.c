/* However an export was written, saved and delivered, it gives the same tables and event ids. */
#include "base/utf8.h"
#include "support/deliver.h"
#include "support/traffic.h"

#include <stdio.h>

enum { EVENTS = 160 };

static const Memory MALLOC;

static Buffer export_in(unsigned dialect, shop_framing framing) {
    shop_options options = shop_defaults();
    options.events = EVENTS;
    options.days = 2;
    options.dialect = dialect;
    Traffic traffic = traffic_of(options);
    Buffer bytes = {.memory = &MALLOC};
    for (size_t i = 0; i < traffic.count; i++) {
        buffer_printf(&bytes, "%s%s", i ? framing.separator : framing.opening, traffic.events[i].json);
    }
    buffer_printf(&bytes, "%s", framing.closing);
    traffic_free(&traffic);
    return bytes;
}

static Buffer export_as(unsigned dialect) {
    return export_in(dialect, shop_framing_of(dialect));
}

/* These three take the buffer over. */
static Buffer replaced(Buffer bytes, const char *old, const char *new) {
    Buffer result = {.memory = &MALLOC};
    const char *at = bytes.data;
    assert_non_null(strstr(at, old));
    for (const char *end = at + bytes.size, *found = at; (found = memchr(found, *old, (size_t)(end - found)));) {
        if (!text_starts_with(text_between(found++, end), text_of(old))) continue;
        buffer_add_text(&result, text_between(at, found - 1));
        buffer_add_text(&result, text_of(new));
        at = found += strlen(old) - 1;
    }
    buffer_printf(&result, "%s", at);
    buffer_free(&bytes);
    return result;
}

typedef enum { LITTLE_ENDIAN_UNITS, BIG_ENDIAN_UNITS, ESCAPED_UNITS } UnitForm;

static void add_unit(Buffer *buffer, uint32_t unit, UnitForm form) {
    if (form == ESCAPED_UNITS) {
        buffer_printf(buffer, unit < 0x80 ? "%c" : "\\u%04x", unit);
    } else {
        buffer_add_byte(buffer, (char)(form == BIG_ENDIAN_UNITS ? unit >> 8 : unit));
        buffer_add_byte(buffer, (char)(form == BIG_ENDIAN_UNITS ? unit : unit >> 8));
    }
}

static Buffer in_utf16(Buffer bytes, UnitForm form) {
    Buffer result = {.memory = &MALLOC};
    for (const char *at = bytes.data, *end = at + bytes.size; at < end;) {
        size_t length = utf8_length(at, end);
        uint32_t point = (uint8_t)*at++ & (length == 1 ? 0x7F : 0x7F >> length);
        while (--length) point = point << 6 | (*at++ & 0x3F);
        if (point > 0xFFFF) add_unit(&result, 0xD800 + ((point - 0x10000) >> 10), form);
        add_unit(&result, point > 0xFFFF ? 0xDC00 + (point & 0x3FF) : point, form);
    }
    buffer_free(&bytes);
    return result;
}

static void assert_same_as_clean(void **clean, Buffer bytes) {
    for (Way way = 0; way < WAY_COUNT; way++) {
        Delivery got = deliver(buffer_text(&bytes), way, NULL);
        assert_string_equal(got.message, "");
        assert_same_tables(*clean, got.rows, ALL_TABLES);
        assert_int_equal(ga4_counter(got.rows->pipeline, "bytes_read"), bytes.size);
        collect_free(got.rows);
    }
    buffer_free(&bytes);
}

static int read_clean(void **clean) {
    Buffer bytes = export_as(SHOP_BQ_EXTRACT);
    *clean = deliver(buffer_text(&bytes), PUSHED_WHOLE, NULL).rows;
    buffer_free(&bytes);
    return row_count(*clean, "events") != EVENTS || !row_count(*clean, "items");
}

static int free_clean(void **clean) {
    collect_free(*clean);
    return 0;
}

static void the_console_and_bq_query(void **clean) {
    assert_same_as_clean(clean, export_as(SHOP_CONSOLE | SHOP_PRETTY | SHOP_SORTED_KEYS));
    assert_same_as_clean(clean, export_in(SHOP_CONSOLE, (shop_framing){"[", ",", "]"}));
}

static void sql_engines_jq_and_python(void **clean) {
    assert_same_as_clean(clean, export_as(SHOP_BARE_INTEGERS | SHOP_NULLS));
    assert_same_as_clean(clean, export_as(SHOP_PRETTY));
    assert_same_as_clean(clean, export_as(SHOP_SPACES | SHOP_BARE_INTEGERS));
}

static void pandas(void **clean) {
    Buffer bytes = replaced(export_as(SHOP_BARE_INTEGERS | SHOP_NULLS), "/", "\\/");
    bytes = replaced(bytes, ",\"event_name\"", ".0,\"event_name\"");
    bytes = replaced(bytes, "\"user_id\":null", "\"user_id\":NaN");
    assert_same_as_clean(clean, in_utf16(bytes, ESCAPED_UNITS));
}

static void dates_with_dashes_or_as_numbers(void **clean) {
    Buffer bytes = replaced(export_as(SHOP_BQ_EXTRACT), "\"20260302\"", "\"2026-03-02\"");
    assert_same_as_clean(clean, replaced(bytes, "\"20260303\"", "20260303"));
}

static void marks_line_ends_and_blank_lines(void **clean) {
    assert_same_as_clean(clean, export_in(0, (shop_framing){"\xEF\xBB\xBF", "\r\n", ""}));
    assert_same_as_clean(clean, export_in(0, (shop_framing){"\n\n ", " \n\n\t", "\n\n"}));
    assert_same_as_clean(clean, export_in(0, (shop_framing){"", "\r", "\r"}));
}

static void files_joined_end_to_end(void **clean) {
    assert_same_as_clean(clean, export_in(0, (shop_framing){"", "", ""}));
    assert_same_as_clean(clean, export_in(0, (shop_framing){"\xEF\xBB\xBF[", "]\n[]\n\xEF\xBB\xBF[", "]"}));
}

static void utf16(void **clean) {
    Buffer powershell = export_in(0, (shop_framing){"\xEF\xBB\xBF", "\r\n", "\r\n"});
    assert_same_as_clean(clean, in_utf16(powershell, LITTLE_ENDIAN_UNITS));
    assert_same_as_clean(clean, in_utf16(export_in(0, (shop_framing){"\xEF\xBB\xBF[", ",", "]"}), BIG_ENDIAN_UNITS));
    assert_same_as_clean(clean, in_utf16(export_as(0), LITTLE_ENDIAN_UNITS));
}

static void unknown_fields_that_look_like_rows(void **clean) {
    const char *decoy =
        ",\"earlier\":[\n{\"event_date\":\"20200101\",\"event_name\":\"}\\n{\"},\n{\"event_name\":\"b\"}\n],"
        "\"note\":\"\\\\\\\"},{\\\"event_name\\\":\",\"event_name\"";
    assert_same_as_clean(clean, replaced(export_as(0), ",\"event_name\"", decoy));
    assert_same_as_clean(clean, replaced(export_in(0, (shop_framing){"[", ",", "]"}), ",\"event_name\"", decoy));
}

static void a_cut_at_every_byte(void **state) {
    (void)state;
    for (int form = 0; form < 2; form++) {
        Buffer bytes = {.memory = &MALLOC};
        add_quoted(&bytes, "\xEF\xBB\xBF [ {'event_name':'é😀\\ud83d\\ude00\\\\','event_value_in_usd':-Infinity},\r\n"
                           "{'geo':null,'new':[{'event_name':true}],'event_name':12.5e1}]\xEF\xBB\xBF[ ]");
        if (form) bytes = in_utf16(bytes, LITTLE_ENDIAN_UNITS);
        /* An input's first bytes are held back until its form is known. */
        for (size_t cut = 0; cut <= bytes.size; cut++) {
            Collector *run = collect(NULL, "events");
            Buffer start = {.memory = &MALLOC};
            add_repeated(&start, "[]", 2 * KIB);
            if (form) start = in_utf16(start, LITTLE_ENDIAN_UNITS);
            if (cut % 2 || cut > 8) assert_ok(run, ga4_push_bytes(run->pipeline, start.data, start.size));
            assert_ok(run, ga4_push_bytes(run->pipeline, bytes.data, cut));
            assert_ok(run, ga4_flush(run->pipeline));
            assert_ok(run, ga4_push_bytes(run->pipeline, bytes.data + cut, bytes.size - cut));
            collect_finish(run);
            assert_string_equal(rows_of(run, "events", "event_name,event_value_in_usd"), "125|~\né😀😀\\|-Infinity\n");
            buffer_free(&start);
            collect_free(run);
        }
        buffer_free(&bytes);
    }
}

static void empty_inputs_are_no_error(void **state) {
    (void)state;
    const char *const inputs[] = {"", "\n", "[]", "\xEF\xBB\xBF", " [\r\n]\r\n", "\xFF\xFE"};
    for (size_t i = 0; i < COUNT_OF(inputs) * WAY_COUNT; i++) {
        Delivery got = deliver_quoted(inputs[i / WAY_COUNT], i % WAY_COUNT, "events");
        assert_string_equal(got.message, "");
        assert_int_equal(ga4_counter(got.rows->pipeline, "records_read"), 0);
        collect_free(got.rows);
    }
}

static void a_select_of_some_columns_gives_what_they_allow(void **state) {
    (void)state;
    const struct {
        const char *json, *table, *columns, *rows;
    } cases[] = {
        {"{'event_name':'a'}", "events", "event_name,event_timestamp,event_date", "a|~|~\n"},
        {"{'event_timestamp':1772481600000000}", "events", "event_name,event_date", "~|2026-03-02\n"},
        {"{'event_params':[{'key':'k','value':{'int_value':3}}]}", "event_params", "key,int_value", "k|3\n"},
        {"{'items':[{'item_id':'A'}]}", "items", "item_id,price", "A|~\n"},
        {"{'event_date':'20260302','user_pseudo_id':'u','event_params':[{'key':'ga_session_id','value':{'int_value':5}}"
         "]}",
         "sessions", "session_key,events", "u-5|1\n"},
        {"{'event_name':'purchase','ecommerce':{'transaction_id':'T'}}", "transactions", "transaction_id", "T\n"},
        {"{'event_name':'a','event_params':[],'items':[]}", "events", "event_name", "a\n"},
        {"{'user_pseudo_id':'u','items':[]}\n{'items':[{'item_id':'A'}]}", "items", "item_id", "A\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Delivery got = deliver_quoted(cases[i].json, PUSHED_WHOLE, NULL);
        assert_string_equal(got.message, "");
        assert_string_equal(rows_of(got.rows, cases[i].table, cases[i].columns), cases[i].rows);
        collect_free(got.rows);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_console_and_bq_query),
        cmocka_unit_test(sql_engines_jq_and_python),
        cmocka_unit_test(pandas),
        cmocka_unit_test(dates_with_dashes_or_as_numbers),
        cmocka_unit_test(marks_line_ends_and_blank_lines),
        cmocka_unit_test(files_joined_end_to_end),
        cmocka_unit_test(utf16),
        cmocka_unit_test(unknown_fields_that_look_like_rows),
        cmocka_unit_test(a_cut_at_every_byte),
        cmocka_unit_test(empty_inputs_are_no_error),
        cmocka_unit_test(a_select_of_some_columns_gives_what_they_allow),
    };
    return cmocka_run_group_tests(tests, read_clean, free_clean);
}
