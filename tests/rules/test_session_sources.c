/* Where a session came from: its own touch, GA4's answer, and the last non-direct touch. */
#include "support/scenario.h"

// clang-format off
#define GA4_SAYS(fields) " session_traffic_source_last_click{" fields "}"
#define ANSWER(fields) GA4_SAYS("cross_channel_campaign{" fields "}")
#define SHOP " page_location=https://shop.example/"
#define CREDITED "last_non_direct_source,last_non_direct_medium,last_non_direct_channel,last_non_direct_origin"

#define referrer_gives(referrer, source) \
    (given("1s u/1 page_view page_referrer=" referrer SHOP), expect("sessions", "source,medium,source_origin", source))

SCENARIO(without_tags_the_first_page_views_referrer_is_the_source) {
    referrer_gives("https://WWW.Blog.example/post", "blog.example|referral|referrer");
    referrer_gives("https://www.google.co.uk/", "google|organic|referrer");
    referrer_gives("https://bing.com/", "bing|organic|referrer");
    referrer_gives("https://search.yahoo.com/", "yahoo|organic|referrer");
    referrer_gives("https://docs.google.com/", "docs.google.com|referral|referrer");
    referrer_gives("android-app://com.google.android.googlequicksearchbox/", "google|organic|referrer");
    referrer_gives("android-app://com.google.android.gm/", "mail.google.com|referral|referrer");
    referrer_gives("https://pay.shop.example/", "(direct)|(none)|none");
    referrer_gives("https://blog.example/ ignore_referrer=true", "(direct)|(none)|none");
    given("1s u/1 page_view\n 2s u/1 page_view page_referrer=https://blog.example/\n"
          "1s v/1 page_view page_referrer=https://blog.example/\n 2s v/1 x source=news medium=email");
    expect("sessions", "session_key,source,source_origin", "u-1|(direct)|none; v-1|news|tags");
}

SCENARIO(a_new_users_session_falls_back_on_what_brought_the_user) {
    given("1s new/1 first_open traffic_source{source=google-play medium=organic name=c}\n"
          "1d new/2 x traffic_source{source=google-play medium=organic}\n"
          "1s direct/1 first_visit traffic_source{source=(direct) medium=(none)}\n"
          "1s own/1 first_visit traffic_source{source=shop.example medium=referral}" SHOP "\n"
          "1s referred/1 first_visit traffic_source{source=a medium=b}\n"
          "2s referred/1 page_view page_referrer=https://blog.example/");
    expect("sessions", "session_key,source,campaign,source_origin",
           "new-1|google-play|c|first_user; new-2|(direct)|~|none; direct-1|(direct)|~|none; own-1|(direct)|~|none;"
           "referred-1|blog.example|~|referrer");
}

SCENARIO(a_campaign_event_without_a_session_lends_its_touch_for_30_seconds) {
    given("10s a firebase_campaign source=old medium=push\n 20s a firebase_campaign source=fcm medium=push campaign=c\n"
          "50s a/1 session_start\n 51s a/2 session_start\n"
          "20s b campaign_details source=s medium=m\n 20s b/1 session_start\n"
          "20s c campaign_details source=s medium=m\n 21s c/1 session_start\n 22s c/1 x source=own medium=m\n"
          "20s d campaign_details source=s medium=m\n 19s d/1 session_start\n"
          "20s e share source=s medium=m\n 21s e/1 session_start");
    expect("sessions", "session_key,source,campaign,events",
           "a-1|fcm|c|1; a-2|(direct)|~|1; b-1|s|~|1; c-1|own|~|2; d-1|(direct)|~|1; e-1|(direct)|~|1");
}

SCENARIO(the_three_source_models) {
    given("1s all/1 first_visit\n 2s all/1 page_view source=news medium=email content=top\n"
          "3s all/1 session_start source=bing medium=organic campaign=c\n 4s all/1 session_start source=late\n"
          "5s all/1 x" ANSWER("source=google medium=cpc campaign_name=g default_channel_group=Theirs") "\n"
          "1s bare/1 session_start\n 2s bare/1 x source=news medium=email\n"
          "1s none/1 x source=news medium=email\n"
          "1s direct/1 page_view source=(direct)\n 2s direct/1 page_view source=news");
    const char *columns = "user_pseudo_id,source,channel,content";
    expect("sessions", columns, "all|news|Email|top; bare|news|Email|~; none|news|Email|~; direct|(direct)|Direct|~");
    expect("sessions", "user_pseudo_id,has_session_start,start_source,start_medium,start_campaign",
           "all|1|bing|organic|c; bare|1|(direct)|(none)|~; none|0|~|~|~; direct|0|~|~|~");
    configured("{'sessions': {'model': 'session_start'}}");
    expect("sessions", columns,
           "all|bing|Organic Search|~; bare|(direct)|Direct|~; none|news|Email|~; direct|(direct)|Direct|~");
    configured("{'sessions': {'model': 'ga4'}}");
    expect("sessions", columns, "all|google|Theirs|~; bare|news|Email|~; none|news|Email|~; direct|(direct)|Direct|~");
    expect("channels", "session_key=all-1,source,medium,campaign,channel", "google|cpc|g|Theirs");
}

SCENARIO(ga4s_record_is_taken_whole) {
    given("1s a/1 x" GA4_SAYS("manual_campaign{source=m medium=n}") "\n"
          "2s a/1 x" ANSWER("source=late campaign_name=c default_channel_group=Late") "\n"
          "1s b/1 x" GA4_SAYS("cross_channel_campaign{source=s default_channel_group=Theirs} manual_campaign{medium=n}") "\n"
          "1s c/1 x" GA4_SAYS("cross_channel_campaign{source=(not set)} manual_campaign{source=m medium=n}") "\n"
          "1s d/1 x" GA4_SAYS("manual_campaign{source=google medium=organic} google_ads_campaign{campaign_name=Brand}") "\n"
          "1s e/1 x" ANSWER("source=(not set) default_channel_group=Unassigned"));
    expect("sessions", "user_pseudo_id,ga4_source,ga4_medium,ga4_campaign,ga4_channel,last_non_direct_origin",
           "a|late|~|c|Late|ga4; b|s|~|~|Theirs|ga4; c|m|n|~|~|none; d|google|cpc|Brand|~|none; e|~|~|~|Unassigned|none");
    given("1s a/1 x source=s medium=m term=t" ANSWER("source=s medium=m campaign_name=c"));
    configured("{'sessions': {'model': 'ga4'}}");
    expect("sessions", "campaign,term", "c|t");
}

SCENARIO(reports_use_ga4s_answer) {
    given("1s pmax/1 page_view gclid=1" ANSWER("source=google medium=cpc default_channel_group=Cross-network") "\n"
          "1s knows/1 page_view" ANSWER("source=google medium=organic") "\n"
          "0s direct/1 page_view source=news medium=email\n"
          "1d direct/2 page_view" ANSWER("source=(direct) medium=(none) default_channel_group=Direct"));
    expect("sessions", "session_key,channel," CREDITED,
           "pmax-1|Cross-network|google|cpc|Cross-network|ga4; knows-1|Direct|google|organic|Organic Search|ga4;"
           "direct-1|Email|news|email|Email|own; direct-2|Direct|(direct)|(none)|Direct|ga4");
    expect("channel_performance", "channel,sessions", "Cross-network|1; Organic Search|1; Email|1; Direct|1");
    expect("checks", "check=ga4_sources,date,found,total", "2026-03-02|1|2; 2026-03-03|1|1");
    configured("{'sessions': {'last_non_direct': 'own'}}");
    expect("sessions", "session_key," CREDITED,
           "pmax-1|google|cpc|Cross-network|own; knows-1|(direct)|(none)|Direct|none; direct-1|news|email|Email|own;"
           "direct-2|news|email|Email|earlier_session");
}

SCENARIO(an_answer_is_not_taken_if_it_is_a_false_referral_or_misses_a_paid_click) {
    given("1s false/1 page_view" SHOP ANSWER("source=pay.shop.example medium=referral") "\n"
          "1s missed/1 page_view gclid=1" ANSWER("source=google medium=organic") "\n"
          "1s free/1 page_view" SHOP "?fbclid=1" ANSWER("source=google medium=organic"));
    expect("sessions", "user_pseudo_id," CREDITED,
           "false|(direct)|(none)|Direct|none; missed|google|cpc|Paid Search|own; free|google|organic|Organic Search|ga4");
}

SCENARIO(a_later_session_inherits_ga4s_label) {
    given("0s u/1 page_view gclid=1" ANSWER("source=google medium=cpc default_channel_group=Cross-network") "\n"
          "1d u/2 purchase");
    expect("sessions", "session_key=u-2," CREDITED, "google|cpc|Cross-network|earlier_session");
    expect("conversion_touches", "position,channel", "1|Cross-network; 2|Direct");
}

SCENARIO(custom_rules_keep_our_details_where_the_answer_agrees) {
    given("0s u/1 page_view source=s medium=m term=t" ANSWER("source=s medium=m") "\n"
          "1d u/2 purchase" ANSWER("source=s medium=m") "\n"
          "1d v/1 page_view source=s medium=m term=t" ANSWER("source=other medium=m"));
    configured("{'channels': {'rules': [{'channel': 'T', 'when': {'term': 't'}}],"
               " 'groups': [{'group': 1, 'when': {'custom_channel': 'T'}}]}}");
    expect("sessions", "session_key,custom_channel,marketing_group_id", "u-1|T|1; u-2|T|1; v-1|Unmapped|Unmapped");
    expect("transactions", "custom_channel,marketing_group_id", "T|1");
    expect("conversion_touches", "session_key,custom_channel,marketing_group_id", "u-1|T|1; u-2|T|1");
    expect("traffic", "custom_channel=T,date,marketing_group_id,sessions,transactions", "2026-03-02|1|1|0; 2026-03-03|1|1|1");
    expect("channel_performance", "custom_channel=T,date,sessions,transactions", "2026-03-02|1|0; 2026-03-03|1|1");
}

SCENARIO(ai_assistants_have_their_channel) {
    given("1s a/1 page_view" SHOP "?utm_source=chatgpt.com\n 1s b/1 page_view page_referrer=https://claude.ai/\n"
          "1s c/1 page_view source=chatgpt.com medium=cpc");
    expect("sessions", "user_pseudo_id,channel", "a|AI Assistant; b|AI Assistant; c|Paid Other");
}

SCENARIO(last_non_direct_looks_back_90_days_from_start_to_start) {
    given("0s u/1 x\n 1d u/2 page_view source=old\n 2d u/3 x source=news medium=email campaign=c\n 2d1h u/3 x\n"
          "50d u/4 x\n 92d u/5 x\n 92d1u u/6 x\n 3d other/1 x");
    expect("sessions", "session_key,last_non_direct_source",
           "u-1|(direct); u-2|old; u-3|news; u-4|news; u-5|news; u-6|(direct); other-1|(direct)");
    expect("sessions", "session_key=u-4,source,last_non_direct_medium,last_non_direct_campaign,last_non_direct_channel",
           "(direct)|email|c|Email");
    expect("channels", "session_key=u-4,channel,last_non_direct_channel", "Direct|Email");
    configured("{'sessions': {'lookback_days': 48}}");
    expect("sessions", "last_non_direct_source=news,session_key", "u-3; u-4");
}

SCENARIO(sessions_are_ordered_by_start_then_key) {
    given("1s u/9 x\n 1s u/10 page_view source=news\n 1s v/10 x\n 1s v/9 page_view source=news\n"
          "1s w/2 x\n 2s w/1 x\n 3s w/2 page_view source=news");
    expect("sessions", "last_non_direct_source=(direct),session_key", "v-10");
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_tags_the_first_page_views_referrer_is_the_source),
        cmocka_unit_test(a_new_users_session_falls_back_on_what_brought_the_user),
        cmocka_unit_test(a_campaign_event_without_a_session_lends_its_touch_for_30_seconds),
        cmocka_unit_test(the_three_source_models),
        cmocka_unit_test(ga4s_record_is_taken_whole),
        cmocka_unit_test(reports_use_ga4s_answer),
        cmocka_unit_test(an_answer_is_not_taken_if_it_is_a_false_referral_or_misses_a_paid_click),
        cmocka_unit_test(a_later_session_inherits_ga4s_label),
        cmocka_unit_test(custom_rules_keep_our_details_where_the_answer_agrees),
        cmocka_unit_test(ai_assistants_have_their_channel),
        cmocka_unit_test(last_non_direct_looks_back_90_days_from_start_to_start),
        cmocka_unit_test(sessions_are_ordered_by_start_then_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
