/* The touch of an event, seen as the source of a session that has only that event. */
#include "support/scenario.h"

#define URL "page_location=https://www.shop.example/p"
#define DIRECT "(direct)|(none)|~|~|~"
#define GOOGLE_ADS "google|cpc|~|~|~"
#define ADS_CAMPAIGN " session_traffic_source_last_click{google_ads_campaign{campaign_name=Ads}}"

#define touch_is(fields, touch) touch_under(NULL, fields, touch)
#define touch_under(config, fields, touch)                  \
    (given("1s u/1 page_view " fields), configured(config), \
     expect("sessions", "source,medium,campaign,content,term", touch))

SCENARIO(the_first_place_with_any_tag_is_taken_whole) {
    touch_is("collected_traffic_source{manual_source=a manual_medium=b manual_campaign_name=c manual_content=d "
             "manual_term=e} source=x",
             "a|b|c|d|e");
    touch_is("collected_traffic_source{manual_term=e} source=x medium=y", "(direct)|(none)|~|~|e");
    touch_is("collected_traffic_source{manual_source=(not set) manual_medium=} source=a medium=b campaign=c content=d "
             "term=e " URL "?utm_source=x",
             "a|b|c|d|e");
    touch_is("source=a " URL "?utm_source=x&utm_medium=y&utm_term=z", "a|(not set)|~|~|~");
    touch_is("source= " URL "?utm_source=a&utm_medium=b&utm_campaign=c&utm_content=d&utm_term=e", "a|b|c|d|e");
}

SCENARIO(missing_parts_are_reported) {
    touch_is(URL, DIRECT);
    touch_is("medium=email", "(not set)|email|~|~|~");
    touch_is("source=(direct)", DIRECT);
    touch_is("campaign=c", "(direct)|(none)|c|~|~");
}

SCENARIO(url_parameters) {
    touch_is(URL "?UTM_Source=A&utm_source=b", "A|(not set)|~|~|~");
    touch_is(URL "?utm_source=&utm_source=b", DIRECT);
    touch_is(URL "?utm_source&utm_source=b", DIRECT);
    touch_is(URL "?xutm_source=a&utm_sourcex=b&x=utm_source=c", DIRECT);
    touch_is(URL "#?utm_source=a", DIRECT);
    touch_is(URL "?x=1#&utm_source=a", DIRECT);
    touch_is(URL "?utm_source=a#b", "a|(not set)|~|~|~");
    touch_is(URL "?utm_source=a+b%2B%C3%A9&utm_medium=%2520&utm_campaign=50%&utm_content=%zz%4&utm_term=a+%E9",
             "a b+é|%20|50%|%zz%4|a+%E9");
    touch_is(URL "?utm_source=%28not+set%29", DIRECT);
}

SCENARIO(three_kinds_of_referral_are_discarded) {
    const char *config = "{'sessions': {'ignore_referrals': ['PayPal.com']}}";
    touch_is("source=Shop.Example medium=Referral campaign=c " URL, DIRECT);
    touch_is("source=WWW.shop.example medium=referral page_location=https://shop.example:8443/", DIRECT);
    touch_is("source=blog.shop.example medium=referral " URL, "blog.shop.example|referral|~|~|~");
    touch_is("source=shop.example medium=email " URL, "shop.example|email|~|~|~");
    touch_under(config, "source=paypal.COM medium=referral", DIRECT);
    touch_under(config, "source=paypal.com medium=email", "paypal.com|email|~|~|~");
    touch_is("source=a medium=referral ignore_referrer=TRUE", DIRECT);
    touch_is("source=a medium=referral ignore_referrer=false", "a|referral|~|~|~");
    touch_is("source=a medium=email ignore_referrer=true", "a|email|~|~|~");
}

SCENARIO(after_a_discarded_referral_only_click_ids_count) {
    touch_is("source=shop.example medium=referral " URL "?utm_source=a&utm_campaign=c", DIRECT);
    touch_is("source=shop.example medium=referral term=t " URL "?gclid=1", GOOGLE_ADS);
    touch_is("source=shop.example medium=referral " URL "?fbclid=1", "facebook|referral|~|~|~");
}

SCENARIO(click_ids_stand_alone) {
    touch_is("collected_traffic_source{gclid=1}", GOOGLE_ADS);
    touch_is("collected_traffic_source{dclid=1}", GOOGLE_ADS);
    touch_is("gclid=1", GOOGLE_ADS);
    touch_is("dclid=1", GOOGLE_ADS);
    touch_is(URL "?GCLID=1", GOOGLE_ADS);
    touch_is(URL "?dclid=1", GOOGLE_ADS);
    touch_is(URL "?gbraid=1", GOOGLE_ADS);
    touch_is(URL "?fbclid=1&msclkid=1&wbraid=1", GOOGLE_ADS);
    touch_is(URL "?fbclid=1&msclkid=1", "bing|cpc|~|~|~");
    touch_is("msclkid=1 gbraid=1 " URL "?gclid=&srsltid=1 collected_traffic_source{srsltid=1}", DIRECT);
}

SCENARIO(click_ids_repair_only_what_looks_unpaid) {
    touch_is("gclid=1 source=google medium=Organic campaign=(organic) content=d term=e", "google|cpc|~|d|e");
    touch_is("gclid=1 source=a medium=REFERRAL campaign=(referral)", GOOGLE_ADS);
    touch_is("gclid=1 source=(direct) medium=(none) campaign=(direct)", GOOGLE_ADS);
    touch_is("gclid=1 source=a campaign=(Organic)", "google|cpc|(Organic)|~|~");
    touch_is("gclid=1 source=a medium=email", "a|email|~|~|~");
    touch_is("campaign=c " URL "?fbclid=1", "facebook|referral|c|~|~");
    touch_is("source=a " URL "?fbclid=1", "a|(not set)|~|~|~");
    touch_is("medium=organic " URL "?fbclid=1", "(not set)|organic|~|~|~");
}

SCENARIO(a_missing_campaign_is_completed) {
    touch_is("source=a medium=b " URL "?utm_campaign=c", "a|b|c|~|~");
    touch_is("gclid=1 medium=organic campaign=(organic) " URL "?utm_campaign=c" ADS_CAMPAIGN, "google|cpc|c|~|~");
    touch_is("gclid=1" ADS_CAMPAIGN, "google|cpc|Ads|~|~");
    touch_is("source=google medium=cpc campaign=c" ADS_CAMPAIGN, "google|cpc|c|~|~");
    touch_is("source=bing medium=cpc" ADS_CAMPAIGN, "bing|cpc|~|~|~");
    touch_is(ADS_CAMPAIGN, DIRECT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_place_with_any_tag_is_taken_whole),
        cmocka_unit_test(missing_parts_are_reported),
        cmocka_unit_test(url_parameters),
        cmocka_unit_test(three_kinds_of_referral_are_discarded),
        cmocka_unit_test(after_a_discarded_referral_only_click_ids_count),
        cmocka_unit_test(click_ids_stand_alone),
        cmocka_unit_test(click_ids_repair_only_what_looks_unpaid),
        cmocka_unit_test(a_missing_campaign_is_completed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
