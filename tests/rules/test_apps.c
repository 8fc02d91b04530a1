/* Apps: the stores' purchases, background events, screens and ads. */
#include "support/scenario.h"

SCENARIO(a_stores_purchase_is_a_transaction_in_millionths) {
    given("1s u/1 in_app_purchase value=4990000 currency=usd [coins quantity=2]\n"
          "2s u/1 ecommerce_purchase value=3 currency=EUR {event_value_in_usd=3.3}\n"
          "3s u/1 app_store_subscription_convert value=9 currency=EUR ecommerce{purchase_revenue=7}\n"
          "4s u/1 app_store_subscription_renew value=1000000 currency=USD");
    expect("transactions", "event_name,session_key,currency,revenue,revenue_usd",
           "in_app_purchase|u-1|USD|4.99|4.99; ecommerce_purchase|u-1|EUR|3|3.3;"
           "app_store_subscription_convert|~|EUR|7|~; app_store_subscription_renew|~|USD|1|1");
    expect("sessions", "transactions,key_events,revenue_usd", "2|2|8.29");
    expect("ecommerce", "item_id,purchase", "coins|2");
}

SCENARIO(a_stores_refund_is_the_amount_given_back) {
    given("1s u/1 app_store_refund value=-4990000 currency=USD\n 2s u/1 app_store_refund value=2000000");
    expect("refunds", "session_key,amount,amount_usd", "~|4.99|4.99; ~|2|~");
}

SCENARIO(background_events_belong_to_no_session) {
    given("1s u/1 screen_view\n 2d u/1 app_remove\n 3d u/2 notification_receive");
    expect("sessions", "session_key,events", "u-1|1");
    expect("session_events", "event_name,session_key", "screen_view|u-1; app_remove|~; notification_receive|~");
    expect("events", "session_key", "u-1; u-1; u-2");
    configured("{'sessions': {'background_events': ['app_remove']}}");
    expect("sessions", "session_key,events", "u-1|1; u-2|1");
}

SCENARIO(screens_are_to_apps_what_pages_are_to_sites) {
    given(
        "0s u/1 screen_view {platform=IOS stream_id=7} app_info{version=2.1} geo{region=Lima} device{language=es}\n"
        "1s u/1 screen_view firebase_screen=Home firebase_screen_class=Main engagement_time_msec=500\n"
        "4s u/1 user_engagement engagement_time_msec=2000\n"
        "5s u/1 screen_view firebase_screen_class=Cart engagement_time_msec=1000\n 6s - screen_view firebase_screen=A");
    expect("screen_views",
           "screen,screen_number,is_landing_screen,is_exit_screen,time_on_screen_seconds,engagement_seconds",
           "~|1|1|0|1|0.5; Home|2|0|0|4|3; Cart|3|0|1|~|0; A|~|~|~|~|~");
    expect("sessions", "screen_views,page_views,landing_screen,platform,stream_id,app_version,region,language",
           "3|0|Home|IOS|7|2.1|Lima|es");
}

SCENARIO(ad_revenue_is_the_publishers_else_the_events_value) {
    given("1s u/1 ad_impression publisher{ad_revenue_in_usd=0.25} {event_value_in_usd=9}\n"
          "2s u/1 ad_impression {event_value_in_usd=0.5}\n 3s u/1 x {event_value_in_usd=9}\n 1s v/1 ad_impression");
    expect("sessions", "session_key,ad_revenue_usd,revenue_usd", "u-1|0.75|0; v-1|0|0");
    expect("traffic", "ad_revenue_usd", "0.75");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stores_purchase_is_a_transaction_in_millionths),
        cmocka_unit_test(a_stores_refund_is_the_amount_given_back),
        cmocka_unit_test(background_events_belong_to_no_session),
        cmocka_unit_test(screens_are_to_apps_what_pages_are_to_sites),
        cmocka_unit_test(ad_revenue_is_the_publishers_else_the_events_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
