/* Sessions: their counts, event order, the three source models and the last non-direct touch. */
#include "support/scenario.h"

#define GA4_SAYS(fields) " session_traffic_source_last_click{" fields "}"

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
    given("1s a/1 Z source=z\n 1s a/1 a source=a\n"
          "1s b/1 x page_location=/1 source=z\n 1s b/1 x page_location=/2 source=a\n"
          "1s c/1 x source=a medium=z\n 1s c/1 x source=b medium=a\n"
          "1s d/1 x source=a medium=a campaign=z\n 1s d/1 x source=a medium=b campaign=a\n"
          "1s e/1 x source=a medium=a campaign=a term=z\n 1s e/1 x source=a medium=a campaign=b term=a");
    expect("sessions", "session_key,source,medium,campaign",
           "a-1|z|(not set)|~; b-1|z|(not set)|~; c-1|a|z|~; d-1|a|a|z; e-1|a|a|a");
}

SCENARIO(the_three_source_models) {
    given(
        "1s all/1 first_visit\n 2s all/1 page_view source=news medium=email content=top\n"
        "3s all/1 session_start source=bing medium=organic campaign=c\n 4s all/1 session_start source=late\n"
        "5s all/1 x" GA4_SAYS("manual_campaign{source=m} cross_channel_campaign{source=google medium=cpc "
                              "campaign_name=g default_channel_group=Theirs}") "\n"
                                                                               "1s bare/1 session_start\n 2s bare/1 x "
                                                                               "source=news medium=email\n"
                                                                               "1s none/1 x source=news medium=email\n"
                                                                               "1s direct/1 x source=(direct)\n 2s "
                                                                               "direct/1 x source=news");
    const char *columns = "user_pseudo_id,source,channel,content";
    expect("sessions", columns, "all|news|Email|top; bare|news|Email|~; none|news|Email|~; direct|(direct)|Direct|~");
    expect("sessions", "user_pseudo_id,has_session_start,start_source,start_medium,start_campaign",
           "all|1|bing|organic|c; bare|1|(direct)|(none)|~; none|0|~|~|~; direct|0|~|~|~");
    configured("{'sessions': {'model': 'session_start'}}");
    expect("sessions", columns,
           "all|bing|Organic Search|~; bare|(direct)|Direct|~; none|news|Email|~; direct|(direct)|Direct|~");
    configured("{'sessions': {'model': 'ga4'}}");
    expect("sessions", columns,
           "all|google|Paid Search|~; bare|news|Email|~; none|news|Email|~; direct|(direct)|Direct|~");
    expect("channels", "session_key=all-1,source,medium,campaign,channel", "google|cpc|g|Paid Search");
    expect("page_views", "source,medium,campaign,channel", "google|cpc|g|Paid Search");
}

SCENARIO(ga4s_answer_is_taken_whole) {
    given("1s a/1 x" GA4_SAYS(
        "cross_channel_campaign{source=(not set)} manual_campaign{source=m medium=n}") "\n"
                                                                                       "2s a/1 x" GA4_SAYS(
                                                                                           "cross_channel_campaign{"
                                                                                           "source=late "
                                                                                           "campaign_name=c "
                                                                                           "default_channel_group="
                                                                                           "Late}") "\n"
                                                                                                    "1s b/1 x" GA4_SAYS(
                                                                                                        "cross_channel_"
                                                                                                        "campaign{"
                                                                                                        "source=s "
                                                                                                        "default_"
                                                                                                        "channel_group="
                                                                                                        "Theirs} "
                                                                                                        "manual_"
                                                                                                        "campaign{"
                                                                                                        "medium=n}"));
    expect("sessions", "session_key,ga4_source,ga4_medium,ga4_campaign,ga4_channel", "a-1|m|n|~|~; b-1|s|~|~|Theirs");
    given("1s a/1 x source=s medium=m term=t" GA4_SAYS("cross_channel_campaign{source=s medium=m campaign_name=c}"));
    configured("{'sessions': {'model': 'ga4'}}");
    expect("sessions", "campaign,term", "c|t");
}

SCENARIO(last_non_direct_looks_back_90_days_from_start_to_start) {
    given("0s u/1 x\n 1d u/2 x source=old\n 2d u/3 x source=news medium=email campaign=c\n 2d1h u/3 x\n 50d u/4 x\n"
          "92d u/5 x\n 92d1u u/6 x\n 3d other/1 x");
    expect("sessions", "session_key,last_non_direct_source",
           "u-1|(direct); u-2|old; u-3|news; u-4|news; u-5|news; u-6|(direct); other-1|(direct)");
    expect("sessions", "session_key=u-4,source,last_non_direct_medium,last_non_direct_campaign,last_non_direct_channel",
           "(direct)|email|c|Email");
    expect("channels", "session_key=u-4,channel,last_non_direct_channel", "Direct|Email");
    configured("{'sessions': {'lookback_days': 48}}");
    expect("sessions", "last_non_direct_source=news,session_key", "u-3; u-4");
}

SCENARIO(sessions_are_ordered_by_start_then_key) {
    given("1s u/9 x\n 1s u/10 x source=news\n 1s v/10 x\n 1s v/9 x source=news\n"
          "1s w/2 x\n 2s w/1 x\n 3s w/2 x source=news");
    expect("sessions", "last_non_direct_source=(direct),session_key", "v-10");
}

SCENARIO(key_events_and_engagement_by_rule) {
    given("1s ten/1 x engagement_time_msec=10000 session_engaged=1\n"
          "1s over/1 x engagement_time_msec=10000\n 2s over/1 x engagement_time_msec=1\n"
          "1s one/1 page_view\n 2s one/1 Sign_Up\n 1s two/1 page_view\n 2s two/1 screen_view\n"
          "1s key/1 sign_up\n 2s key/1 sign_up\n"
          "1s buy/1 purchase transaction_id=T\n 1h buy/2 purchase transaction_id=T");
    configured("{'key_events': ['sign_up', 'purchase']}");
    expect("sessions", "session_key,key_events,is_engaged_by_rule,is_engaged",
           "ten-1|0|0|1; over-1|0|1|0; one-1|0|0|0; two-1|0|1|0; key-1|2|1|0; buy-1|1|1|0; buy-2|0|0|0");
    configured(NULL);
    expect("sessions", "key_events=1,session_key", "buy-1");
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
        cmocka_unit_test(the_three_source_models),
        cmocka_unit_test(ga4s_answer_is_taken_whole),
        cmocka_unit_test(last_non_direct_looks_back_90_days_from_start_to_start),
        cmocka_unit_test(sessions_are_ordered_by_start_then_key),
        cmocka_unit_test(key_events_and_engagement_by_rule),
        cmocka_unit_test(a_date_is_final_after_three_days),
        cmocka_unit_test(events_without_a_timestamp_count_but_have_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
