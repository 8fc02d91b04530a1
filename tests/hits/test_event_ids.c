/* Loaders keep event ids as keys, so they may never change. */
#include "support/scenario.h"

/* As version 0.1.0 gave it. The first twelve digits are the microseconds since the year 1, in base 32. */
SCENARIO(a_whole_id_is_pinned) {
    given("{'event_date': '20260302', 'event_timestamp': 1772409601000000, 'event_name': 'purchase', 'user_pseudo_id': "
          "'u',"
          " 'event_params': [{'key': 'ga_session_id', 'value': {'int_value': 1}}, {'key': 'value', 'value': "
          "{'double_value': 1.5}}],"
          " 'user_properties': [{'key': 'plan', 'value': {'string_value': 'paid'}}], 'geo': {'country': 'Peru'},"
          " 'items': [{'item_id': 'a', 'quantity': 2, 'item_params': [{'key': 'size', 'value': {'string_value': "
          "'L'}}]}]}");
    expect("events", "event_id", "1oobvp1tbgi08oondaplgd512");
    expect("transactions", "event_id", "1oobvp1tbgi08oondaplgd512");
}

static Collector *run(const char *lines, bool backwards) {
    Collector *collector = collect(NULL, "events,event_params");
    push_lines(collector, lines, backwards);
    collect_finish(collector);
    return collector;
}

SCENARIO(the_order_of_a_repeated_key_is_part_of_the_event) {
    const char *lines =
        "1s u/1 x page_location=/a other=1 page_location=/b\n 1s u/1 x page_location=/b other=1 page_location=/a";
    Collector *forwards = run(lines, false), *backwards = run(lines, true);
    assert_same_tables(forwards, backwards, TABLE_BIT(TABLE_EVENTS) | TABLE_BIT(TABLE_EVENT_PARAMS));
    assert_null(strchr(rows_of(forwards, "events", "event_id"), '.'));
    collect_free(forwards);
    collect_free(backwards);
}

SCENARIO(the_order_of_different_keys_is_not) {
    Collector *collector = run("1s u/1 x a=1 b=2 a=3\n 1s u/1 x b=2 a=1 a=3", false);
    assert_non_null(strstr(rows_of(collector, "events", "event_id"), ".2\n"));
    collect_free(collector);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_id_is_pinned),
        cmocka_unit_test(the_order_of_a_repeated_key_is_part_of_the_event),
        cmocka_unit_test(the_order_of_different_keys_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
