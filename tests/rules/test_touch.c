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

SCENARIO(the_first_place_with_source_and_medium_is_taken_whole_else_the_first_with_any_tag) {
    touch_is("collected_traffic_source{manual_source=a manual_medium=b manual_campaign_name=c manual_content=d "
             "manual_term=e} source=x",
             "a|b|c|d|e");
    touch_is("collected_traffic_source{manual_term=e} source=x medium=y", "x|y|~|~|~");
    touch_is("collected_traffic_source{manual_term=e} source=x", "(direct)|(none)|~|~|e");
    touch_is("collected_traffic_source{manual_source=(not set) manual_medium=} source=a medium=b campaign=c content=d "
             "term=e " URL "?utm_source=x",
             "a|b|c|d|e");
    touch_is("source=a " URL "?utm_source=x&utm_medium=y&utm_term=z", "x|y|~|~|z");
    touch_is("source=a " URL "?utm_source=x&utm_term=z", "a|(not set)|~|~|~");
    touch_is("source= " URL "?utm_source=a&utm_medium=b&utm_campaign=c&utm_content=d&utm_term=e", "a|b|c|d|e");
}

SCENARIO(a_source_alone_counts_only_on_arrival) {
    given("1s a/1 share source=sidebar\n 1s b/1 share collected_traffic_source{manual_source=feed}\n"
          "1s c/1 share source=news medium=email\n 1s d/1 share source=sidebar " URL "?utm_source=x\n"
          "1s e/1 session_start source=s\n 1s f/1 first_visit source=s\n 1s g/1 first_open source=s\n"
          "1s h/1 firebase_campaign source=s\n 1s i/1 campaign_details source=s");
    expect("sessions", "user_pseudo_id,source", "a|(direct); b|(direct); c|news; d|x; e|s; f|s; g|s; h|s; i|s");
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
    touch_is("source=shop.example medium=email " URL, "shop.example|email|~|~|~");
    touch_under(config, "source=paypal.COM medium=referral", DIRECT);
    touch_under(config, "source=paypal.com medium=email", "paypal.com|email|~|~|~");
    touch_is("source=a medium=referral ignore_referrer=TRUE", DIRECT);
    touch_is("source=a medium=referral ignore_referrer=false", "a|referral|~|~|~");
    touch_is("source=a medium=email ignore_referrer=true", "a|email|~|~|~");
}

#define referral_is(source, page, touch) \
    touch_is("medium=referral source=" source " page_location=https://" page "/", touch)
#define kept(source, page) referral_is(source, page, source "|referral|~|~|~")

SCENARIO(a_site_is_two_labels_or_three_under_a_shared_name) {
    referral_is("blog.shop.example", "www.shop.example", DIRECT);
    referral_is("shop.example.", "a.b.SHOP.example", DIRECT);
    referral_is("pay.shop.co.uk", "shop.co.uk", DIRECT);
    referral_is("a.mine.myshopify.com", "mine.myshopify.com", DIRECT);
    referral_is("10.0.0.1", "10.0.0.1", DIRECT);
    referral_is("localhost", "localhost:3000", DIRECT);
    referral_is("a.co.example", "b.co.example", DIRECT);
    kept("other.co.uk", "shop.co.uk");
    kept("theirs.myshopify.com", "mine.myshopify.com");
    kept("theirs.github.io", "mine.github.io");
    kept("11.1.0.1", "10.0.0.1");
    kept("myshop.example", "shop.example");
}

SCENARIO(the_brands_sites_and_listed_hosts_are_false_referrals_too) {
    const char *config = "{'brands': [{'name': 'b', 'hostnames': 'www.shop.example, checkout.till.example'}],"
                         " 'sessions': {'ignore_referrals': 'paypal.com, *.bank.example'}}";
    touch_under(config, "medium=referral source=till.example " URL, DIRECT);
    touch_under(config, "medium=referral source=www.sandbox.paypal.com " URL, DIRECT);
    touch_under(config, "medium=referral source=secure.bank.example " URL, DIRECT);
    touch_under(config, "medium=referral source=notpaypal.com " URL, "notpaypal.com|referral|~|~|~");
}

SCENARIO(a_referral_tagged_in_the_url_is_never_discarded) {
    touch_is("ignore_referrer=true " URL "?utm_source=partner&utm_medium=referral", "partner|referral|~|~|~");
    touch_is(URL "?utm_source=blog.shop.example&utm_medium=Referral", "blog.shop.example|Referral|~|~|~");
}

SCENARIO(after_a_discarded_referral_only_click_ids_count) {
    touch_is("source=shop.example medium=referral " URL "?utm_source=a&utm_campaign=c", DIRECT);
    touch_is("source=shop.example medium=referral term=t " URL "?gclid=1", GOOGLE_ADS);
    touch_is("source=shop.example medium=referral " URL "?fbclid=1", "facebook|referral|~|~|~");
}

SCENARIO(click_ids_stand_alone_best_first) {
    touch_is("collected_traffic_source{gclid=1}", GOOGLE_ADS);
    touch_is("gclid=1 dclid=1", GOOGLE_ADS);
    touch_is(URL "?GCLID=1", GOOGLE_ADS);
    touch_is(URL "?gbraid=1", GOOGLE_ADS);
    touch_is(URL "?fbclid=1&ttclid=1&wbraid=1", GOOGLE_ADS);
    touch_is(URL "?fbclid=1&gclid=1&msclkid=1", "bing|cpc|~|~|~");
    touch_is("collected_traffic_source{dclid=1}", "dfa|cpm|~|~|~");
    touch_is("dclid=1", "dfa|cpm|~|~|~");
    touch_is(URL "?ttclid=1&dclid=1", "dfa|cpm|~|~|~");
    expect("sessions", "channel,source_origin", "Display|click_id");
    touch_is(URL "?twclid=1&ttclid=1", "tiktok|cpc|~|~|~");
    touch_is(URL "?li_fat_id=1&twclid=1", "twitter|cpc|~|~|~");
    touch_is(URL "?ScCid=1&li_fat_id=1", "linkedin|cpc|~|~|~");
    touch_is(URL "?rdt_cid=1&ScCid=1", "snapchat|cpc|~|~|~");
    touch_is(URL "?yclid=1&rdt_cid=1", "reddit|cpc|~|~|~");
    touch_is(URL "?fbclid=1&yclid=1", "yandex|cpc|~|~|~");
    touch_is("msclkid=1 gbraid=1 " URL "?gclid=&srsltid=1 collected_traffic_source{srsltid=1}", DIRECT);
}

SCENARIO(linked_accounts_overrule_manual_tags) {
    touch_is("gclid=1 source=adwords medium=ppc campaign=mine term=t" ADS_CAMPAIGN, "google|cpc|Ads|~|t");
    touch_is("source=a medium=email " URL "?gclid=1&msclkid=1" ADS_CAMPAIGN, "a|email|~|~|~");
    touch_is("dclid=1" ADS_CAMPAIGN, "dfa|cpm|~|~|~");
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
    touch_is("gclid=1 medium=organic campaign=(organic) " URL "?utm_campaign=c", "google|cpc|c|~|~");
    touch_is("source=google medium=cpc" ADS_CAMPAIGN, "google|cpc|Ads|~|~");
    touch_is("source=google medium=cpc campaign=c" ADS_CAMPAIGN, "google|cpc|c|~|~");
    touch_is("source=bing medium=cpc" ADS_CAMPAIGN, "bing|cpc|~|~|~");
    touch_is(ADS_CAMPAIGN, DIRECT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_place_with_source_and_medium_is_taken_whole_else_the_first_with_any_tag),
        cmocka_unit_test(a_source_alone_counts_only_on_arrival),
        cmocka_unit_test(missing_parts_are_reported),
        cmocka_unit_test(url_parameters),
        cmocka_unit_test(three_kinds_of_referral_are_discarded),
        cmocka_unit_test(a_site_is_two_labels_or_three_under_a_shared_name),
        cmocka_unit_test(the_brands_sites_and_listed_hosts_are_false_referrals_too),
        cmocka_unit_test(a_referral_tagged_in_the_url_is_never_discarded),
        cmocka_unit_test(after_a_discarded_referral_only_click_ids_count),
        cmocka_unit_test(click_ids_stand_alone_best_first),
        cmocka_unit_test(linked_accounts_overrule_manual_tags),
        cmocka_unit_test(click_ids_repair_only_what_looks_unpaid),
        cmocka_unit_test(a_missing_campaign_is_completed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
