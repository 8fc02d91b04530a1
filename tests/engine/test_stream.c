/* What leaves a stream when, what late events give, and the bounds on its clock and its item windows. */
#include "base/date.h"
#include "support/traffic.h"

#include <inttypes.h>

/* Times are minutes after 2026-03-02 00:00 UTC. */
#define AT(minutes) (INT64_C(1772409600000000) + (minutes)*INT64_C(60000000))
#define LIVE "{'sessions': {'hold_seconds': 1800}}"
#define PURCHASE "'ecommerce': {'transaction_id': 'T1', 'purchase_revenue': 30}, 'items': [{'item_id': 'A'}]"
#define FROM_GOOGLE "'collected_traffic_source': {'manual_source': 'google', 'manual_medium': 'organic'}"

enum { HOUR = 60, DAY = 24 * HOUR };

#define EVENT_FORMAT                                                                \
    "{'event_timestamp': %" PRId64 ", 'user_pseudo_id': 'u%d', 'event_name': '%s'," \
    " 'event_params': [{'key': 'ga_session_id', 'value': {'int_value': %d}}]%s%s}"

static void push(Collector *run, int minute, int user, int session, const char *name, const char *more) {
    push_quoted(run, EVENT_FORMAT, AT(minute), user, name, session, *more ? ", " : "", more);
}

static void advance(Collector *run, int minute) {
    assert_ok(run, ga4_advance(run->pipeline, AT(minute)));
}

static void flat_rows_leave_before_a_push_returns(void **state) {
    (void)state;
    Collector *run = collect("{'threads': 4}", "events,sessions");
    push(run, 0, 1, 1, "page_view", "");
    assert_int_equal(row_count(run, "events"), 1);
    assert_int_equal(row_count(run, "sessions"), 0);
    collect_free(run);
}

static void a_session_closes_a_hold_after_its_last_known_event(void **state) {
    (void)state;
    Collector *run = collect(LIVE, "sessions,channels,page_views");
    push(run, 0, 1, 1, "page_view", "");
    push(run, 40, 1, 1, "page_view", "");
    advance(run, 35);
    advance(run, 69);
    assert_int_equal(row_count(run, "sessions") + row_count(run, "page_views"), 0);
    advance(run, 70);
    assert_string_equal(rows_of(run, "sessions", "session_key,events"), "u1-1|2\n");
    assert_int_equal(row_count(run, "channels"), 1);
    assert_int_equal(row_count(run, "page_views"), 2);
    collect_free(run);
}

static void a_bot_cannot_hold_a_session_open(void **state) {
    (void)state;
    Collector *run = collect(NULL, "sessions");
    for (int day = 0; day < 10; day++) {
        push(run, day * DAY + 1, 1, 1, "page_view", "");
        advance(run, day * DAY + 2);
        assert_int_equal(row_count(run, "sessions"), day >= 7);
    }
    collect_finish(run);
    assert_string_equal(rows_of(run, "sessions", "events"), "8\n");
    assert_int_equal(ga4_counter(run->pipeline, "late_events"), 0);
    collect_free(run);
}

#define BY_SERVER(name, id) \
    "{'event_timestamp': %" PRId64 ", 'user_pseudo_id': 'server', 'event_name': '" name "', " id "}"

static void a_purchase_without_a_session_waits_an_hour_for_the_browsers_copy(void **state) {
    (void)state;
    for (int copies = 0; copies < 2; copies++) {
        Collector *run = collect(LIVE, "transactions");
        push_quoted(run, BY_SERVER("purchase", PURCHASE), AT(0));
        advance(run, 59);
        restart(run, LIVE, "transactions");
        if (copies) push(run, 59, 1, 1, "purchase", PURCHASE);
        advance(run, 60);
        assert_int_equal(row_count(run, "transactions"), 0);
        advance(run, 90);
        assert_string_equal(rows_of(run, "transactions", "user_pseudo_id"), copies ? "u1\n" : "server\n");
        collect_free(run);
    }
}

static void a_late_original_is_the_repeat(void **state) {
    (void)state;
    Collector *run = collect(LIVE, "transactions");
    push(run, 10, 2, 1, "purchase", PURCHASE);
    assert_ok(run, ga4_advance(run->pipeline, AT(10) + 1));
    push(run, 0, 1, 1, "purchase", PURCHASE);
    collect_finish(run);
    assert_string_equal(rows_of(run, "transactions", "user_pseudo_id"), "u2\n");
    collect_free(run);
}

static void a_refund_of_anothers_order_leaves_when_a_date_does(void **state) {
    (void)state;
    Collector *run = collect(LIVE, "refunds");
    push(run, 0, 1, 1, "purchase", FROM_GOOGLE ", " PURCHASE);
    push(run, 5, 1, 1, "refund", PURCHASE);
    push_quoted(run, BY_SERVER("refund", PURCHASE), AT(10));
    advance(run, 12 * HOUR - 1);
    assert_string_equal(rows_of(run, "refunds", "user_pseudo_id"), "u1\n");
    restart(run, LIVE, "refunds");
    advance(run, 12 * HOUR);
    assert_string_equal(rows_of(run, "refunds", "user_pseudo_id,last_non_direct_source"), "server|google\nu1|google\n");
    collect_free(run);
}

static void sessions_leave_in_the_order_they_started(void **state) {
    (void)state;
    Collector *run = collect(LIVE, "sessions");
    push(run, 0, 1, 1, "page_view", FROM_GOOGLE);
    push(run, 5, 1, 2, "page_view", "");
    push(run, 25, 1, 1, "page_view", "");
    advance(run, 50);
    assert_int_equal(row_count(run, "sessions"), 0);
    advance(run, 55);
    assert_string_equal(rows_of(run, "sessions", "session_key,last_non_direct_source"), "u1-1|google\nu1-2|google\n");
    collect_free(run);
}

static void item_rows_wait_for_their_session_only_under_a_gate(void **state) {
    (void)state;
    for (int gated = 0; gated < 2; gated++) {
        Collector *run = collect(gated ? "{'sessions': {'hold_seconds': 1800}, 'exclude': {'countries': ['X']}}" : LIVE,
                                 "attributed_items");
        push(run, 0, 1, 1, "view_item", "'items': [{'item_id': 'A'}]");
        advance(run, 0);
        assert_int_equal(row_count(run, "attributed_items"), 0);
        advance(run, 1);
        assert_int_equal(row_count(run, "attributed_items"), !gated);
        advance(run, 30);
        assert_int_equal(row_count(run, "attributed_items"), 1);
        collect_free(run);
    }
}

static void a_date_leaves_when_it_has_ended_everywhere(void **state) {
    (void)state;
    Collector *run = collect(NULL, "ecommerce,landing_pages");
    push(run, 0, 1, 1, "view_item", "'items': [{'item_id': 'A'}]");
    advance(run, DAY + 12 * HOUR - 1);
    assert_int_equal(row_count(run, "ecommerce"), 0);
    advance(run, DAY + 12 * HOUR);
    assert_string_equal(rows_of(run, "ecommerce", "date,view_item"), "2026-03-02|1\n");
    assert_int_equal(row_count(run, "landing_pages"), 0);
    advance(run, 3 * DAY);
    assert_string_equal(rows_of(run, "landing_pages", "date,sessions"), "2026-03-02|1\n");
    collect_free(run);
}

static void a_late_event_gives_its_rows_but_no_second_session(void **state) {
    (void)state;
    Collector *run = collect(LIVE, NULL);
    push(run, 0, 1, 1, "select_item", FROM_GOOGLE ", 'items': [{'item_id': 'A', 'item_list_name': 'Sale'}]");
    advance(run, 100);
    push(run, 10, 1, 1, "purchase", PURCHASE);
    push(run, 10, 1, 1, "purchase", PURCHASE);
    assert_string_equal(rows_of(run, "transactions", "transaction_id,source"), "T1|google\n");
    assert_string_equal(rows_of(run, "attributed_items", "event_name,item_list_name"),
                        "purchase|Sale\nselect_item|Sale\n");
    const char *ids = rows_of(run, "events", "event_id");
    assert_true(strstr(ids, ".late1\n") && strstr(ids, ".late2\n"));
    collect_finish(run);
    assert_string_equal(rows_of(run, "sessions", "session_key,events"), "u1-1|1\n");
    assert_non_null(strstr(rows_of(run, "checks", "check,status,found"), "late_events|warn|2\n"));
    collect_free(run);
}

static void a_late_event_in_the_chunk_that_ends_its_date_is_accounted_for(void **state) {
    (void)state;
    Collector *run = collect("{'stream': {'max_lateness_seconds': 0}}", "checks");
    Buffer lines = {.memory = &(Memory){0}};
    for (int user = 0; user <= 12; user++) {
        int minute = user < 2 || user == 12 ? 0 : 3 * DAY;
        buffer_printf(&lines, "{\"event_timestamp\": %" PRId64 ", \"user_pseudo_id\": \"u%d\"}\n", AT(minute), user);
    }
    assert_ok(run, ga4_push_bytes(run->pipeline, lines.data, lines.size));
    buffer_free(&lines);
    collect_finish(run);
    const char *checks = rows_of(run, "checks", "check,date,status,found,total");
    assert_non_null(strstr(checks, "records|2026-03-02|pass|1|1\nrecords|2026-03-02|pass|2|2\n"));
    collect_free(run);
}

static void brands_have_watermarks_of_their_own(void **state) {
    (void)state;
    Collector *run = collect("{'brands': [{'name': 'a'}, {'name': 'b'}]}", "sessions");
    push(run, 0, 1, 1, "page_view", "");
    assert_ok(run, ga4_begin_input(run->pipeline, "b", NULL));
    push(run, 0, 1, 1, "page_view", "");
    advance(run, 10 * DAY);
    assert_string_equal(rows_of(run, "sessions", "brand"), "b\n");
    assert_status(run, ga4_begin_input(run->pipeline, "c", NULL), GA4_BAD_CONFIG);
    collect_free(run);
}

#define AUTOMATIC "{'sessions': {'hold_seconds': 1800}, 'stream': {'max_lateness_seconds': 60}}"

static void one_wrong_clock_does_not_move_the_watermark(void **state) {
    (void)state;
    Collector *run = collect(AUTOMATIC, "sessions");
    /* It comes first of all, it repeats, and it creeps on in steps of under an hour. */
    for (int i = 0; i < 50; i++) push(run, 365 * DAY + i, 99, 1, "page_view", "");
    for (int user = 0; user < 5; user++) push(run, user, user, 1, "page_view", "");
    for (int i = 2; i < 50; i++) push(run, i * 40, 98, 1, "page_view", "");
    push(run, 5, 5, 1, "page_view", "");
    assert_int_equal(ga4_counter(run->pipeline, "late_events"), 0);
    assert_int_equal(row_count(run, "sessions"), 0);
    collect_free(run);
}

static void push_cookieless(Collector *run, int minute) {
    push_quoted(run, "{'event_timestamp': %" PRId64 ", 'event_name': 'page_view'}", AT(minute));
}

/* Heard before consent and after, at the start or later, and a little or far ahead. */
static void one_device_makes_no_punctual_event_late(void **state) {
    (void)state;
    const int leads[] = {6, 50, 59, 61, 110, 365 * DAY};
    for (size_t i = 0; i < COUNT_OF(leads) * 2; i++) {
        Collector *run = collect(AUTOMATIC, "sessions");
        for (int minute = 0; minute < 300; minute++) {
            if (minute >= (i % 2 ? 20 : 0)) {
                push_cookieless(run, minute + leads[i / 2]);
                push(run, minute + leads[i / 2], 999, 1, "page_view", "");
            }
            push(run, minute, minute, 1, "page_view", "");
        }
        assert_int_equal(ga4_counter(run->pipeline, "late_events"), 0);
        assert_true(row_count(run, "sessions") > 250);
        collect_free(run);
    }
}

static void many_users_confirm_a_jump(void **state) {
    (void)state;
    Collector *run = collect(AUTOMATIC, "sessions");
    for (int user = 100; user < 103; user++) push(run, 0, user, 1, "page_view", "");
    for (int user = 1; user <= 10; user++) {
        push(run, DAY, user, 1, "page_view", "");
        assert_int_equal(row_count(run, "sessions"), user == 10 ? 3 : 0);
    }
    collect_free(run);
}

#define WINDOW_TABLES "attributed_items"

/* Users 1 to 3 each click an item in a list and, ten minutes later, view it. */
static void push_three_clicks(Collector *run) {
    for (int user = 1; user <= 3; user++) {
        push(run, user, user, 1, "select_item", "'items': [{'item_id': 'A', 'item_list_name': 'Sale'}]");
        push(run, user + 10, user, 1, "view_item", "'items': [{'item_id': 'A'}]");
    }
}

static void assert_views_credited(Collector *run, const char *first) {
    const char *rows = rows_of(run, WINDOW_TABLES, "event_name,user_pseudo_id,list_origin");
    assert_non_null(strstr(rows, first));
    assert_non_null(strstr(rows, "view_item|u2|click\nview_item|u3|click\n"));
    assert_int_equal(row_count(run, WINDOW_TABLES), 6);
}

static void full_windows_are_an_error_that_loses_nothing(void **state) {
    (void)state;
    Collector *run = collect("{'item_attribution': {'max_entries': 2}}", WINDOW_TABLES);
    push_three_clicks(run);
    assert_status(run, ga4_advance(run->pipeline, AT(HOUR)), GA4_WINDOWS_FULL);
    assert_non_null(strstr(ga4_pipeline_message(run->pipeline), "item_attribution.max_entries"));
    assert_int_equal(ga4_counter(run->pipeline, "window_entries"), 2);
    const char *mixed = "oops\n{\"event_name\": \"ping\"}\n";
    assert_status(run, ga4_push_json(run->pipeline, mixed, strlen(mixed)), GA4_BAD_INPUT);
    restart(run, "{'item_attribution': {'max_entries': 3}}", WINDOW_TABLES);
    advance(run, HOUR);
    assert_views_credited(run, "view_item|u1|click\n");
    assert_int_equal(ga4_counter(run->pipeline, "window_entries"), 3);
    advance(run, DAY + 3);
    assert_int_equal(ga4_counter(run->pipeline, "window_entries"), 1);
    collect_free(run);
}

static void a_batch_never_fills_the_windows(void **state) {
    (void)state;
    Collector *run = collect("{'item_attribution': {'max_entries': 1}}", WINDOW_TABLES);
    push_three_clicks(run);
    collect_finish(run);
    assert_views_credited(run, "view_item|u1|click\n");
    collect_free(run);
}

static void eviction_takes_the_oldest_and_is_counted(void **state) {
    (void)state;
    Collector *run = collect("{'item_attribution': {'max_entries': 2, 'when_full': 'evict_oldest'}}", WINDOW_TABLES);
    push_three_clicks(run);
    advance(run, HOUR);
    assert_views_credited(run, "view_item|u1|none\n");
    assert_int_equal(ga4_counter(run->pipeline, "window_evictions"), 1);
    collect_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_rows_leave_before_a_push_returns),
        cmocka_unit_test(a_session_closes_a_hold_after_its_last_known_event),
        cmocka_unit_test(a_bot_cannot_hold_a_session_open),
        cmocka_unit_test(a_purchase_without_a_session_waits_an_hour_for_the_browsers_copy),
        cmocka_unit_test(a_late_original_is_the_repeat),
        cmocka_unit_test(a_refund_of_anothers_order_leaves_when_a_date_does),
        cmocka_unit_test(sessions_leave_in_the_order_they_started),
        cmocka_unit_test(item_rows_wait_for_their_session_only_under_a_gate),
        cmocka_unit_test(a_date_leaves_when_it_has_ended_everywhere),
        cmocka_unit_test(a_late_event_gives_its_rows_but_no_second_session),
        cmocka_unit_test(a_late_event_in_the_chunk_that_ends_its_date_is_accounted_for),
        cmocka_unit_test(brands_have_watermarks_of_their_own),
        cmocka_unit_test(one_wrong_clock_does_not_move_the_watermark),
        cmocka_unit_test(one_device_makes_no_punctual_event_late),
        cmocka_unit_test(many_users_confirm_a_jump),
        cmocka_unit_test(full_windows_are_an_error_that_loses_nothing),
        cmocka_unit_test(a_batch_never_fills_the_windows),
        cmocka_unit_test(eviction_takes_the_oldest_and_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
