/* Snapshots: what they carry, what is refused, and that every version keeps opening. */
#include "base/date.h"
#include "support/traffic.h"

#include <inttypes.h>
#include <unistd.h>

#define AT(minutes) (INT64_C(1772409600000000) + (minutes)*INT64_C(60000000))
#define RULES "{'sessions': {'hold_seconds': 1800}}"

static void push(Collector *run, int minute, int session, const char *name, const char *more) {
    push_quoted(run,
                "{'event_timestamp': %" PRId64 ", 'user_pseudo_id': 'ann', 'event_name': '%s', 'event_params':"
                " [{'key': 'ga_session_id', 'value': {'int_value': %d}}], 'geo': {'country': 'Norway'}, %s}",
                AT(minute), name, session, more);
}

#define ORDER(id)                                                                                                    \
    "'ecommerce': {'transaction_id': '" id "', 'purchase_revenue': 30}, 'items': [{'item_id': 'A', 'item_revenue': " \
    "30}]"
#define NOTHING_MORE "'items': []"

/* Leaves something of every kind: a remembered session, order and click, an open session with a conversion, a waiting
 * event, a seen id, sums, and half a record. The fixtures are snapshots taken after this. */
static void push_first_part(Collector *run) {
    push(run, 0, 1, "select_item",
         "'collected_traffic_source': {'manual_source': 'bing', 'manual_medium': 'organic'},"
         "'items': [{'item_id': 'A', 'item_list_name': 'Sale'}]");
    push(run, 1, 1, "purchase", ORDER("T1"));
    push(run, 90, 2, "purchase", ORDER("T2"));
    push(run, 110, 2, "page_view", NOTHING_MORE);
    assert_ok(run, ga4_advance(run->pipeline, AT(100)));
    assert_ok(run, ga4_push_bytes(run->pipeline, "{\"event_name\": \"ha", 18));
}

static void expect_second_part(Collector *run) {
    assert_ok(run, ga4_push_bytes(run->pipeline, "lf\"}\n", 5));
    push(run, 110, 2, "page_view", NOTHING_MORE);
    push(run, 111, 2, "purchase", ORDER("T1"));
    push(run, 112, 2, "add_to_cart", "'items': [{'item_id': 'A'}]");
    push(run, 113, 2, "refund", "'ecommerce': {'transaction_id': 'T1', 'refund_value': 5}");
    collect_finish(run);
    assert_string_equal(rows_of(run, "sessions", "session_key,events,transactions,country,last_non_direct_source"),
                        "ann-2|6|1|Norway|bing\n");
    assert_string_equal(rows_of(run, "exclusions", "rule,value"), "repeated_purchase|T1\n");
    assert_string_equal(rows_of(run, "conversion_touches", "transaction_id,source,linear"),
                        "T2|(direct)|0.5\nT2|bing|0.5\n");
    assert_string_equal(rows_of(run, "refunds", "amount,last_non_direct_source"), "5|bing\n");
    assert_string_equal(rows_of(run, "item_lists", "item_list_name,clicks,add_to_carts,purchases,revenue"),
                        "Sale|1|1|2|60\n");
    assert_non_null(strstr(rows_of(run, "events", "event_name"), "half\n"));
    assert_non_null(strstr(rows_of(run, "events", "event_id,event_name"), ".2|page_view\n"));
    assert_int_equal(ga4_counter(run->pipeline, "events"), 9);
    collect_free(run);
}

static Buffer first_part_snapshot(void) {
    Collector *run = collect(RULES, NULL);
    push_first_part(run);
    Buffer snapshot = save_snapshot(run, "offset 5");
    collect_free(run);
    return snapshot;
}

static void expect_bookmark(ga4_text bookmark) {
    assert_true(text_equals(bookmark, TEXT("offset 5")));
}

static void a_file_carries_the_state_and_the_bookmark(void **state) {
    (void)state;
    const char *path = BUILD_DIR "/test_snapshot.bin";
    Collector *run = collect(RULES, NULL);
    push_first_part(run);
    assert_ok(run, ga4_save_file(run->pipeline, "offset 5", 8, path));
    collect_free(run);
    run = collect("{'sessions': {'hold_seconds': 1800}, 'threads': 2, 'memory_limit': '16M'}", NULL);
    ga4_text bookmark;
    assert_ok(run, ga4_restore_file(run->pipeline, path, &bookmark));
    assert_status(run, ga4_restore_file(run->pipeline, path, NULL), GA4_MISUSE);
    expect_bookmark(bookmark);
    expect_second_part(run);
    unlink(path);
}

static void every_version_opens(void **state) {
    (void)state;
    const char *fixtures[] = {SOURCE_DIR "/tests/fixtures/snapshot-v1.bin",
                              SOURCE_DIR "/tests/fixtures/snapshot-v2.bin"};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        Collector *run = collect(RULES, NULL);
        ga4_text bookmark;
        assert_ok(run, ga4_restore_file(run->pipeline, fixtures[i], &bookmark));
        expect_bookmark(bookmark);
        expect_second_part(run);
    }
}

static void any_damage_is_refused_and_leaves_the_pipeline_empty(void **state) {
    (void)state;
    Buffer snapshot = first_part_snapshot();
    Collector *run = collect(RULES, NULL);
    for (size_t at = 0; at < snapshot.size; at++) {
        assert_status(run, restore_snapshot(run, (Text){snapshot.data, at}, NULL), GA4_BAD_INPUT);
        assert_non_null(strstr(ga4_pipeline_message(run->pipeline), "cut short"));
        snapshot.data[at] ^= (char)(1 << at % 8);
        assert_status(run, restore_snapshot(run, buffer_text(&snapshot), NULL), GA4_BAD_INPUT);
        const char *reason = at < 8 ? "not a libga4 snapshot" : at < 12 ? "format version" : "damaged";
        assert_non_null(strstr(ga4_pipeline_message(run->pipeline), reason));
        snapshot.data[at] ^= (char)(1 << at % 8);
    }
    assert_status(run, ga4_restore_file(run->pipeline, BUILD_DIR "/no such snapshot", NULL), GA4_BAD_INPUT);
    assert_ok(run, restore_snapshot(run, buffer_text(&snapshot), NULL));
    expect_second_part(run);
    buffer_free(&snapshot);
}

static void other_rules_are_refused_with_the_reason(void **state) {
    (void)state;
    static const struct {
        const char *saved_tables, *config, *tables, *reason;
    } cases[] = {
        {NULL, "{}", NULL, "other results"},
        {NULL, "{'sessions': {'hold_seconds': 1800}, 'item_attribution': {'lookback_hours': 1}}", NULL,
         "other results"},
        {NULL, "{'sessions': {'hold_seconds': 1800}, 'brands': [{'name': 'north'}]}", NULL, "other brands"},
        {"sessions", RULES, "sessions,ecommerce", "subscriber to ecommerce"},
        {"sessions", RULES, "sessions,events", "subscriber to events"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Collector *run = collect(RULES, cases[i].saved_tables);
        push_first_part(run);
        Buffer snapshot = save_snapshot(run, NULL);
        collect_anew(run, cases[i].config, cases[i].tables);
        assert_status(run, restore_snapshot(run, buffer_text(&snapshot), NULL), GA4_BAD_CONFIG);
        assert_non_null(strstr(ga4_pipeline_message(run->pipeline), cases[i].reason));
        buffer_free(&snapshot);
        collect_free(run);
    }
}

static void a_failed_save_leaves_the_pipeline_usable(void **state) {
    (void)state;
    Collector *run = collect(RULES, NULL);
    push_first_part(run);
    assert_status(run, ga4_save_file(run->pipeline, NULL, 0, BUILD_DIR "/no such folder/state"), GA4_IO_ERROR);
    assert_non_null(strstr(ga4_pipeline_message(run->pipeline), "no such folder"));
    assert_ok(run, ga4_push_bytes(run->pipeline, "lf\"}", 4));
    collect_finish(run);
    assert_string_equal(rows_of(run, "sessions", "session_key,events"), "ann-1|2\nann-2|2\n");
    collect_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_carries_the_state_and_the_bookmark),
        cmocka_unit_test(every_version_opens),
        cmocka_unit_test(any_damage_is_refused_and_leaves_the_pipeline_empty),
        cmocka_unit_test(other_rules_are_refused_with_the_reason),
        cmocka_unit_test(a_failed_save_leaves_the_pipeline_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
