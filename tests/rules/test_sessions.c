/* Sessions: their counts, pages and event order. */
#include "support/scenario.h"

SCENARIO(a_session_is_one_row_across_midnight) {
    given("23h59m u/1 page_view engagement_time_msec=1500\n 1d1m999999u u/1 scroll engagement_time_msec=250 "
          "session_engaged=1.0\n 1d1m u/1 page_view\n 1d u/2 scroll session_engaged=0\n 1d v/1 x\n 1d u x\n 1d -/1 x");
    expect("sessions", "session_key,session_date,duration_seconds,events,page_views,engagement_seconds,is_engaged",
           "u-1|2026-03-02|120|3|2|1.75|1; u-2|2026-03-03|0|1|0|0|0; v-1|2026-03-03|0|1|0|0|0");
    expect("sessions", "session_key=u-1,user_pseudo_id,ga_session_id,started_at,ended_at",
           "u|1|1772495940000000|1772496060999999");
    given("1h u/1 x {event_date=20260302}\n 3d u/1 x {event_date=20260301}");
    expect("sessions", "session_date,events", "2026-03-01|2");
}

SCENARIO(first_and_last_filled_values) {
    given("1s u/1 x page_location= geo{country=(not set) city=Oslo} {user_id=a} traffic_source{medium=m}\n"
          "2s u/1 x page_location=https://one.example/ ga_session_number=3 geo{country=Peru city=Lima} {user_id=b}\n"
          "3s u/1 x page_location=/last ga_session_number=4 traffic_source{source=s medium=n name=c} "
          "device{category=mobile operating_system=iOS web_info{browser=Safari hostname=two.example}}\n"
          "4s u/1 x {user_id=} device{category=tablet}\n"
          "1s v/1 x page_location=https://one.example/ device{web_info{hostname=two.example}}");
    expect("sessions", "session_key=u-1,landing_page,exit_page,ga_session_number,country,city,user_id",
           "https://one.example/|/last|3|Peru|Oslo|b");
    expect("sessions", "session_key=u-1,device_category,operating_system,browser", "mobile|iOS|Safari");
    expect("sessions", "session_key=u-1,first_user_source,first_user_medium,first_user_campaign,source",
           "s|m|c|(direct)");
    expect("sessions", "session_key,hostname", "u-1|one.example; v-1|two.example");
}

/* In each pair z comes first by the rule in question, and last by every rule after it. */
SCENARIO(event_order) {
    static const char *const pairs[] = {
        "1s u/1 z {batch_page_id=2}\n 1s1u u/1 a {batch_page_id=1}",
        "5s u/1 z actual_timestamp=1772409601000\n 2s u/1 a",
        "2d1s u/1 z actual_timestamp=1772409601000\n 2s u/1 a",
        "2s u/1 z\n 2d1s1u u/1 a actual_timestamp=1772409601000",
        "2s u/1 z\n 1s u/1 a actual_timestamp=1772582401000",
        "1s u/1 z actual_timestamp=1772582401001\n 2s u/1 a",
        "1s u/1 z {batch_page_id=9 batch_ordering_id=2}\n 1s u/1 a batch_page_id=10 {batch_ordering_id=1}",
        "1s u/1 z batch_page_id=3 {batch_page_id=1}\n 1s u/1 a {batch_page_id=2}",
        "1s u/1 z\n 1s u/1 a {batch_page_id=-5}",
        "1s u/1 z batch_ordering_id=1 {batch_event_index=2}\n 1s u/1 a {batch_ordering_id=2 batch_event_index=1}",
        "1s u/1 z {batch_event_index=1 event_bundle_sequence_id=2}\n 1s u/1 a {batch_event_index=2}",
        "1s u/1 z {event_bundle_sequence_id=-2}\n 1s u/1 a {event_bundle_sequence_id=1}",
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        given(pairs[i]);
        expect("session_events", "event_number,event_name", "1|z; 2|a");
    }
}

SCENARIO(ties_are_broken_by_bytes) {
    given("1s a/1 Z source=z medium=m\n 1s a/1 a source=a medium=m\n"
          "1s b/1 x page_location=/1 source=z medium=m\n 1s b/1 x page_location=/2 source=a medium=m\n"
          "1s c/1 x source=a medium=z\n 1s c/1 x source=b medium=a\n"
          "1s d/1 x source=a medium=a campaign=z\n 1s d/1 x source=a medium=b campaign=a\n"
          "1s e/1 x source=a medium=a campaign=a term=z\n 1s e/1 x source=a medium=a campaign=b term=a");
    expect("sessions", "session_key,source,medium,campaign", "a-1|z|m|~; b-1|z|m|~; c-1|a|z|~; d-1|a|a|z; e-1|a|a|a");
}

SCENARIO(landing_and_exit_are_page_views_where_there_are_any) {
    given("1s u/1 user_engagement page_location=/old-tab\n 2s u/1 page_view page_location=/new page_referrer=/r\n"
          "3s u/1 page_view page_location=/last page_referrer=/new\n 4s u/1 scroll page_location=/old-tab\n"
          "1s v/1 scroll page_location=/a page_referrer=/r\n 2s v/1 page_view\n 3s v/1 scroll page_location=/b");
    expect("sessions", "session_key,landing_page,exit_page,landing_referrer", "u-1|/new|/last|/r; v-1|/a|/b|~");
}

SCENARIO(the_engaged_flag_of_an_opening_event_is_not_believed) {
    given("1s a/1 session_start session_engaged=1\n 1s b/1 first_visit session_engaged=1\n"
          "1s c/1 first_open session_engaged=1\n 1s d/1 page_view session_engaged=1");
    expect("sessions", "user_pseudo_id,is_engaged,is_new_user", "a|0|0; b|0|1; c|0|1; d|1|0");
}

SCENARIO(key_events_and_engagement_by_rule) {
    given("1s ten/1 x engagement_time_msec=10000 session_engaged=1\n"
          "1s over/1 x engagement_time_msec=10000\n 2s over/1 x engagement_time_msec=1\n"
          "1s one/1 page_view\n 2s one/1 Sign_Up\n 1s two/1 page_view\n 2s two/1 screen_view\n"
          "1s key/1 sign_up\n 2s key/1 sign_up\n"
          "1s buy/1 purchase transaction_id=T\n 1h buy/2 purchase transaction_id=T");
    configured("{'key_events': ['sign_up', 'purchase']}");
    expect("sessions", "session_key,key_events,is_engaged_by_rule,is_engaged",
           "ten-1|0|0|1; over-1|0|1|1; one-1|0|0|0; two-1|0|1|1; key-1|2|1|1; buy-1|1|1|1; buy-2|0|0|0");
    configured(NULL);
    expect("sessions", "key_events=1,session_key", "buy-1");
}

SCENARIO(columns_take_any_field_and_the_first_last_sum_or_count) {
    given("1s u/1 x score=1.5 plan=free geo{metro=North}\n 2s u/1 x score=2 plan=paid {event_bundle_sequence_id=7}\n"
          "3s u/1 purchase transaction_id=T score=4 [a item_variant=red price=3]\n"
          "4s u/1 purchase transaction_id=T score=4\n 1s v/1 x");
    configured("{'columns': [{'name': 'metro', 'from': 'field', 'key': 'geo.metro'},"
               " {'name': 'event_bundle_sequence_id', 'from': 'field', 'tables': 'sessions, session_events'},"
               " {'name': 'variant', 'from': 'field', 'key': 'items.item_variant'},"
               " {'name': 'first_plan', 'key': 'plan', 'aggregate': 'first'},"
               " {'name': 'last_plan', 'key': 'plan', 'aggregate': 'last'},"
               " {'name': 'plans', 'key': 'plan', 'aggregate': 'count'}, {'name': 'score', 'aggregate': 'sum'}]}");
    expect("sessions", "session_key,metro,event_bundle_sequence_id,first_plan,last_plan,plans,score",
           "u-1|North|7|free|paid|2|7.5; v-1|~|~|~|~|0|0");
    expect("session_events", "event_bundle_sequence_id=7,event_number", "2");
    expect("attributed_items", "variant", "red");
}

SCENARIO(a_date_is_final_after_three_days) {
    given("0s u/1 view_item [a]\n 1d u/2 view_item [a]");
    configured("{'as_of': '2026-03-06'}");
    expect("sessions", "session_date,data_is_final", "2026-03-02|1; 2026-03-03|0");
    expect("ecommerce", "date,data_is_final", "2026-03-02|1; 2026-03-03|0");
    expect("landing_pages", "date,data_is_final", "2026-03-02|1; 2026-03-03|0");
}

SCENARIO(events_without_a_timestamp_count_but_have_no_time) {
    given("- u/1 x {event_date=20260302}\n - v/1 x {event_date=20260302}\n 1h v/1 x");
    expect("sessions", "session_key,events,started_at,duration_seconds", "u-1|1|~|~; v-1|2|1772413200000000|0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_session_is_one_row_across_midnight),
        cmocka_unit_test(first_and_last_filled_values),
        cmocka_unit_test(event_order),
        cmocka_unit_test(ties_are_broken_by_bytes),
        cmocka_unit_test(landing_and_exit_are_page_views_where_there_are_any),
        cmocka_unit_test(the_engaged_flag_of_an_opening_event_is_not_believed),
        cmocka_unit_test(key_events_and_engagement_by_rule),
        cmocka_unit_test(columns_take_any_field_and_the_first_last_sum_or_count),
        cmocka_unit_test(a_date_is_final_after_three_days),
        cmocka_unit_test(events_without_a_timestamp_count_but_have_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
