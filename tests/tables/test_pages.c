/* page_views, session_events and landing_pages. */
#include "support/scenario.h"

SCENARIO(page_views_are_numbered_within_their_session) {
    given(
        "1s u/1 scroll page_location=/before\n"
        "2s u/1 page_view page_location=/a?x page_title=A page_referrer=/r geo{country=Peru} device{category=mobile}\n"
        "1d u/1 page_view page_location=/b source=news medium=email\n"
        "3s u/2 page_view page_location=/c\n 4s - page_view page_location=/d source=news");
    expect("page_views", "page_path,event_date,session_key,page_number,is_landing_page,is_exit_page,channel",
           "/a|2026-03-02|u-1|1|1|0|Email; /b|2026-03-03|u-1|2|0|1|Email; /c|2026-03-02|u-2|1|1|1|Direct;"
           "/d|2026-03-02|~|~|~|~|~");
    expect("page_views", "page_path=/a,page_location,page_title,page_referrer,country,device_category",
           "/a?x|A|/r|Peru|mobile");
    expect("session_events", "session_key,event_number,event_name,source",
           "u-1|1|scroll|news; u-1|2|page_view|news; u-1|3|page_view|news; u-2|1|page_view|(direct); ~|~|page_view|~");
}

SCENARIO(a_page_views_engagement_belongs_to_the_page_before) {
    given("0s u/1 page_view page_location=/a engagement_time_msec=9000\n 1s u/1 scroll engagement_time_msec=1000\n"
          "2s500000u u/1 page_view page_location=/b engagement_time_msec=500\n 9s u/1 page_view page_location=/c\n"
          "20s u/1 user_engagement engagement_time_msec=7000\n"
          "1h u/2 page_view page_location=/d engagement_time_msec=4000");
    expect("page_views", "page_path,time_on_page_seconds,engagement_seconds", "/a|2.5|1.5; /b|6.5|0; /c|~|7; /d|~|0");
    expect("sessions", "session_key,engagement_seconds", "u-1|17.5; u-2|4");
}

SCENARIO(time_on_page_follows_the_devices_clock) {
    given("60s u/1 page_view page_location=/a actual_timestamp=1772409610000\n"
          "59s u/1 page_view page_location=/b actual_timestamp=1772409640000");
    expect("page_views", "page_path,time_on_page_seconds", "/a|30; /b|~");
}

SCENARIO(landing_pages_count_sessions_under_their_own_date) {
    given("1s a/1 x page_location=/p?x session_engaged=1\n 1d a/1 purchase page_location=/thanks\n"
          "1s b/1 x page_location=/p#y\n 1s c/1 x\n 1s - purchase page_location=/p");
    expect("landing_pages", "date,landing_page,sessions,engaged_sessions,transactions",
           "2026-03-02|/p|2|1|1; 2026-03-02|~|1|0|0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(page_views_are_numbered_within_their_session),
        cmocka_unit_test(a_page_views_engagement_belongs_to_the_page_before),
        cmocka_unit_test(time_on_page_follows_the_devices_clock),
        cmocka_unit_test(landing_pages_count_sessions_under_their_own_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
