/* traffic, pages, event_counts, products and funnels. 2026-03-02 is a Monday. */
#include "support/scenario.h"

#include <stdio.h>

SCENARIO(a_device_counts_in_its_first_session_of_the_day_the_week_and_the_month) {
    given("1h u/1 first_visit source=a medium=m\n 2h u/2 x source=b medium=m\n 6d u/3 x source=b medium=m\n"
          "7d u/4 x source=b medium=m\n 29d u/5 x source=b medium=m\n 30d u/6 x source=b medium=m");
    const char *columns = "date,source,users,weekly_users,monthly_users,new_users";
    const char *rows = "2026-03-02|a|1|1|1|1; 2026-03-02|b|0|0|0|0; 2026-03-08|b|1|0|0|0; 2026-03-09|b|1|1|0|0;"
                       "2026-03-31|b|1|1|0|0; 2026-04-01|b|1|0|1|0";
    expect("traffic", columns, rows);
    configured("{'sessions': {'lookback_days': 1}}");
    expect("traffic", columns, rows);
    configured("{'exclude': {'sessions_from': 'a'}}");
    expect("traffic", "date=2026-03-02,source,users,weekly_users,monthly_users", "b|1|1|1");
}

SCENARIO(sessions_count_on_their_date_and_transactions_on_their_own) {
    given(
        "23h u/1 page_view engagement_time_msec=1500 {platform=WEB} device{category=mobile} geo{country=Peru}\n"
        "1d u/1 purchase value=5 currency=USD geo{country=Chile}\n 1d - purchase value=7 currency=USD {platform=IOS}");
    expect(
        "traffic",
        "date,channel,platform,device_category,country,sessions,engaged_sessions,converted_sessions,views,"
        "engagement_seconds,key_events,transactions,currency,revenue",
        "2026-03-02|Direct|WEB|mobile|Peru|1|1|1|1|1.5|1|0|~|0; 2026-03-03|Direct|WEB|mobile|Peru|0|0|0|0|0|0|1|USD|5;"
        "2026-03-03|(no session)|IOS|~|~|0|0|0|0|0|1|1|USD|7");
}

SCENARIO(pages_count_every_view_on_its_own_date) {
    given(
        "1s u/1 page_view page_location=https://A.example/p?x\n 2s u/1 screen_view firebase_screen=S page_location=/q\n"
        "3s u/1 page_view page_location=https://a.example/p#y engagement_time_msec=2000\n"
        "1d u/1 page_view page_location=https://a.example/p\n 1s - page_view page_location=https://a.example/p");
    expect("pages", "date,hostname,page_path,screen,views,sessions,entrances,exits,engagement_seconds",
           "2026-03-02|a.example|/p|~|3|1|1|0|0; 2026-03-02|~|~|S|1|1|0|0|2; 2026-03-03|a.example|/p|~|1|1|0|1|0");
}

SCENARIO(engagement_goes_to_the_tab_that_reports_it) {
    given("1s u/1 page_view page_location=/a\n 2s u/1 page_view page_location=/b engagement_time_msec=1000\n"
          "3s u/1 user_engagement page_location=/a engagement_time_msec=20000\n"
          "4s u/1 scroll page_location=/unseen engagement_time_msec=300\n"
          "5s u/1 page_view page_location=/a engagement_time_msec=50\n 6s u/1 scroll page_location=/a "
          "engagement_time_msec=4000");
    expect("page_views", "page_number,engagement_seconds", "1|21; 2|0.35; 3|4");
    expect("pages", "page_path,engagement_seconds", "/a|25; /b|0.35");
}

SCENARIO(event_counts_keep_repeats_and_count_distinct_sessions) {
    given("1s u/1 sign_up\n 2s u/1 sign_up\n 3s u/2 sign_up\n 4s - sign_up\n 1d u/1 sign_up\n 5s u/1 scroll\n"
          "6s u/1 purchase transaction_id=T\n 7s u/1 purchase transaction_id=T");
    configured("{'key_events': 'sign_up'}");
    expect("event_counts", "date,event_name,events,sessions,is_key_event",
           "2026-03-02|sign_up|4|2|1; 2026-03-03|sign_up|1|1|1; 2026-03-02|scroll|1|1|0; 2026-03-02|purchase|2|1|1");
}

SCENARIO(products_count_item_rows) {
    given("1s u/1 view_item_list [a item_name=A] [item_id=(not set) item_name=B]\n 2s u/1 view_item [a item_name=A]\n"
          "3s u/1 add_to_cart [a item_name=A quantity=3] [a item_name=A]\n 4s u/1 begin_checkout [a item_name=A]\n"
          "5s u/1 purchase transaction_id=T currency=USD [a item_name=A quantity=3 item_revenue=30]\n"
          "6s u/1 purchase transaction_id=T currency=USD [a item_name=A quantity=3 item_revenue=30]\n 7s u/1 "
          "select_item [c]");
    expect("products", "item_id,item_name,list_views,views,add_to_carts,checkouts,purchases,units,currency,revenue",
           "a|A|1|1|2|1|1|3|USD|30; ~|B|1|0|0|0|0|0|~|0");
}

SCENARIO(a_funnel_needs_the_steps_before_in_any_order) {
    given("1s a/1 add_to_cart\n 2s a/1 view_item\n 3s a/1 in_app_purchase transaction_id=T\n"
          "1s b/1 add_to_cart\n 1d b/1 begin_checkout\n 1h a/2 purchase transaction_id=T");
    expect("funnels", "funnel=purchase,date,step_number,step,sessions,sessions_with_step",
           "2026-03-02|1|view_item|1|1; 2026-03-02|2|add_to_cart|1|2; 2026-03-02|3|begin_checkout|0|1;"
           "2026-03-02|4|purchase|0|1");
    expect("funnels", "funnel=checkout,step,sessions,sessions_with_step", "begin_checkout|1|1; purchase|0|1");
}

SCENARIO(a_step_can_ask_for_a_page) {
    given("1s a/1 page_view page_location=/plans\n 2s a/1 sign_up\n 1s b/1 page_view page_location=/blog\n 2s b/1 "
          "sign_up\n"
          "1s c/1 scroll page_location=/plans");
    configured("{'funnels': [{'name': 'join', 'steps': [{'name': 'plans', 'event': 'page_view',"
               " 'when': {'page_path': '/plans'}}, 'sign_up']}]}");
    expect("funnels", "funnel,step,sessions,sessions_with_step", "join|plans|1|1; join|sign_up|1|2");
}

SCENARIO(tables_with_a_timestamp_have_it_as_a_time_too) {
    static const char *const tables[][2] = {{"events", "event_name=page_view"},   {"page_views", "user_pseudo_id=u"},
                                            {"screen_views", "user_pseudo_id=u"}, {"session_events", "page_path=/p"},
                                            {"transactions", "user_id=42"},       {"refunds", "user_pseudo_id=u"},
                                            {"attributed_items", "item_id=a"},    {"conversion_touches", "position=1"}};
    given(
        "1s u/1 page_view page_location=/p?x\n 1s u/1 screen_view\n 1s u/1 purchase {user_id=42} [a]\n 1s u/1 refund");
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        char columns[100];
        snprintf(columns, sizeof columns, "%s,event_time", tables[i][1]);
        expect(tables[i][0], columns, "1772409601000000");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_counts_in_its_first_session_of_the_day_the_week_and_the_month),
        cmocka_unit_test(sessions_count_on_their_date_and_transactions_on_their_own),
        cmocka_unit_test(pages_count_every_view_on_its_own_date),
        cmocka_unit_test(engagement_goes_to_the_tab_that_reports_it),
        cmocka_unit_test(event_counts_keep_repeats_and_count_distinct_sessions),
        cmocka_unit_test(products_count_item_rows),
        cmocka_unit_test(a_funnel_needs_the_steps_before_in_any_order),
        cmocka_unit_test(a_step_can_ask_for_a_page),
        cmocka_unit_test(tables_with_a_timestamp_have_it_as_a_time_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
