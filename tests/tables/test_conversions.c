/* conversion_touches. */
#include "support/scenario.h"

#define SHARES "position,touches,first_touch,last_touch,last_non_direct,linear,position_based,time_decay"

SCENARIO(shares_of_one_two_and_three_touches) {
    given("0s u/1 purchase");
    expect("conversion_touches", SHARES, "1|1|1|1|1|1|1|1");
    given("0s u/1 x\n 7d u/2 purchase");
    expect("conversion_touches", SHARES, "1|2|1|0|0|0.5|0.5|0.333; 2|2|0|1|1|0.5|0.5|0.667");
    given("0s u/1 page_view source=a\n 7d u/2 page_view source=b\n 14d u/3 x\n 14d1h u/3 purchase");
    expect("conversion_touches", SHARES,
           "1|3|1|0|0|0.333|0.4|0.143; 2|3|0|0|1|0.333|0.2|0.286; 3|3|0|1|0|0.333|0.4|0.571");
}

SCENARIO(a_touch_started_in_the_lookback_both_ends_included) {
    given("0s u/1 x\n 5d u/1 x\n 1u u/2 x\n 90d1u u/3 x\n 90d1u u purchase\n 90d2u u/4 x\n 1d other/1 x");
    expect("conversion_touches", "position,session_key,session_started_at",
           "1|u-2|1772409600000001; 2|u-3|1780185600000001");
    configured("{'conversions': {'lookback_days': 91}, 'sessions': {'lookback_days': 1}}");
    expect("conversion_touches", "session_key", "u-1; u-2; u-3");
    configured("{'conversions': {'lookback_days': 91, 'max_touches': 2}}");
    expect("conversion_touches", "position,session_key", "1|u-2; 2|u-3");
}

SCENARIO(a_touch_has_its_sessions_own_source_even_if_that_comes_later) {
    given("0s u/1 x source=news medium=email campaign=c\n 1d u/2 x\n 2d u/3 purchase\n 2d1s u/3 page_view source=late");
    expect("conversion_touches", "session_key,source,medium,campaign,channel",
           "u-1|news|email|c|Email; u-2|(direct)|(none)|~|Direct; u-3|late|(not set)|~|Unassigned");
}

SCENARIO(no_touchpoint_takes_all) {
    given("1s - purchase value=1\n 1s u purchase value=2\n 2s u/1 x");
    expect(
        "conversion_touches", "revenue,session_key,session_started_at,source,channel," SHARES,
        "1|~|~|(no touchpoint)|(no touchpoint)|1|1|1|1|1|1|1|1; 2|~|~|(no touchpoint)|(no touchpoint)|1|1|1|1|1|1|1|1");
}

SCENARIO(key_events_convert_and_repeats_do_not) {
    given("1s u/1 sign_up value=9 currency=EUR\n 2s u/1 purchase transaction_id=T value=5 currency=EUR\n"
          "1d u/2 purchase transaction_id=T\n 1d1s u/2 login");
    configured("{'key_events': ['sign_up', 'purchase']}");
    expect("conversion_touches", "event_date,event_name,transaction_id,currency,revenue",
           "2026-03-02|sign_up|~|~|~; 2026-03-02|purchase|T|EUR|5");
}

SCENARIO(excluded_sessions_neither_convert_nor_take_credit) {
    given(
        "0s u/1 x source=news\n 1d u/2 purchase value=1\n 1d1s u/2 x traffic_type=internal\n 2d u/3 purchase value=2");
    configured("{'exclude': {'traffic_types': ['internal']}}");
    expect("conversion_touches", "revenue,position,session_key,linear", "2|1|u-1|0.5; 2|2|u-3|0.5");
    configured("{'exclude': {'traffic_types': ['internal']}, 'conversions': {'max_touches': 2}}");
    expect("conversion_touches", "revenue,position,session_key,linear", "2|1|u-3|1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_of_one_two_and_three_touches),
        cmocka_unit_test(a_touch_started_in_the_lookback_both_ends_included),
        cmocka_unit_test(a_touch_has_its_sessions_own_source_even_if_that_comes_later),
        cmocka_unit_test(no_touchpoint_takes_all),
        cmocka_unit_test(key_events_convert_and_repeats_do_not),
        cmocka_unit_test(excluded_sessions_neither_convert_nor_take_credit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
