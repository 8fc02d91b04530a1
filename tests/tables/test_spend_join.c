/* Spend in `channel_performance`, and money converted in the tables of sums. */
#include "support/configs.h"
#include "support/scenario.h"

#define SPEND(more) "{'spend': [{'file': 's.csv', 'source': 'Facebook', 'medium': 'cpc'}]" more "}"
#define FROM(campaign) " page_view source=facebook medium=cpc campaign=" campaign "\n"
#define BUYS(value, currency) " purchase value=" value " currency=" currency "\n"

SCENARIO(spend_is_shared_by_sessions_whatever_their_case) {
    give_file("s.csv", TEXT("date,campaign,cost,clicks\n2026-03-02,A,9,10\n2026-03-02,a,1,1\n"));
    given("1s u/1 page_view source=Facebook medium=CPC campaign=A\n 1s v/1" FROM("A") "1s w/1" FROM("A"));
    configured(SPEND(""));
    expect("channel_performance", "source,campaign,sessions,cost,clicks",
           "Facebook|A|1|3|3; facebook|A|2|6|7; facebook|a|0|1|1");
}

SCENARIO(spend_takes_the_channel_of_the_sessions_that_it_meets) {
    give_file("s.csv", TEXT("date,campaign,cost\n2026-03-02,A,8\n2026-03-02,B,2\n"));
    given("1s u/1 page_view session_traffic_source_last_click{cross_channel_campaign{source=facebook medium=cpc "
          "campaign_name=A default_channel_group=Cross-network}}");
    configured(SPEND(", 'channels': {'rules': [{'channel': 'Bee', 'when': {'campaign': 'b'}}]}"));
    expect("channel_performance", "campaign,channel,custom_channel,sessions,cost",
           "A|Cross-network|Unmapped|1|8; B|Paid Social|Bee|0|2");
}

SCENARIO(spend_meets_a_campaign_by_its_id) {
    give_file("s.csv",
              TEXT("date,campaign,campaign id,cost\n2026-03-02,Spring\xC2\xA0Sale,77,8\n2026-03-02,Idle,78,2\n"));
    given("1s u/1 page_view page_location=/?utm_source=facebook&utm_medium=cpc&utm_campaign=old&utm_id=77\n"
          "2s u/1 purchase value=24 transaction_id=T\n 3s - refund value=4 transaction_id=T\n 1s v/1" FROM(
              "77") "1s w/1 page_view page_location=/?utm_source=facebook&utm_medium=cpc&utm_campaign=Spring+Sale");
    configured(SPEND(""));
    expect("channel_performance", "campaign,sessions,revenue,refunded_revenue,cost,return_on_spend",
           "Spring Sale|3|24|4|8|3; Idle|0|0|0|2|0");
    expect("checks", "check=unmatched_spend,status,found,total,percent", "warn|1|2|20");
}

SCENARIO(there_is_no_return_across_currencies) {
    give_file("s.csv", TEXT("date,campaign,cost\n2026-03-02,Yen,¥5000\n2026-03-02,Same,€5\n2026-03-02,Bare,2\n"
                            "2026-03-02,Unnamed,€4\n2026-03-02,Idle,€1\n"));
    given(
        "1s a/1" FROM("Yen") "2s a/1" BUYS("10", "EUR") "1s b/1" FROM("Same") "2s b/1" BUYS("10", "EUR") "1s c/1" FROM(
            "Bare") "2s c/1" BUYS("10",
                                  "EUR") "1s d/1" FROM("Unnamed") "2s d/1 purchase value=10\n 1s e/1" FROM("Idle"));
    configured(SPEND(""));
    expect("channel_performance", "campaign,currency,sessions,revenue,cost,return_on_spend",
           "Yen|~|1|0|~|~; Yen|EUR|0|10|~|~; Yen|JPY|0|0|5000|~; Same|EUR|1|10|5|2; Bare|EUR|1|10|2|5;"
           "Unnamed|~|1|10|~|~; Unnamed|EUR|0|0|4|~; Idle|EUR|1|0|1|0");
    expect("checks", "check=unmatched_spend,status,found,total", "pass|0|5");
}

#define CONVERTED SPEND(", 'currency': {'report': 'USD', 'rates': 'r.csv'}")

SCENARIO(every_table_of_sums_is_in_the_report_currency) {
    give_file("r.csv", TEXT("Date,USD,JPY,\n2026-02-27,2,100,\n"));
    give_file("s.csv", TEXT("date,campaign,cost\n2026-03-02,A,¥250\n"));
    given("1s u/1" FROM(
        "A") "2s u/1 purchase value=10 currency=EUR transaction_id=T [mug item_revenue=10]\n"
             "3s u/1 purchase value=5 currency=USD [mug item_revenue=5]\n 4s u/1 refund value=3 transaction_id=T");
    configured(CONVERTED);
    expect("channel_performance", "currency,sessions,revenue,refunded_revenue,cost,return_on_spend", "USD|1|25|6|5|5");
    static const char *const tables[] = {"traffic", "landing_pages", "products", "item_lists", "promotions"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) expect(tables[i], "currency,revenue", "USD|25");
    expect("ecommerce", "currency,item_revenue", "USD|20; USD|5");
    expect("transactions", "currency,revenue", "EUR|10; USD|5");
}

SCENARIO(a_missing_rate_names_the_date_and_the_currency) {
    give_file("r.csv", TEXT("Date,USD,JPY,\n2026-02-27,2,100,\n"));
    give_file("s.csv", TEXT("date,cost\n"));
    Collector *collector = collect(CONVERTED, "traffic");
    push_lines(collector, "5d u/1" BUYS("10", "JPY"), false);
    assert_status(collector, ga4_finish(collector->pipeline), GA4_BAD_CONFIG);
    assert_non_null(strstr(ga4_pipeline_message(collector->pipeline), "no rate for JPY on 2026-03-07"));
    collect_free(collector);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spend_is_shared_by_sessions_whatever_their_case),
        cmocka_unit_test(spend_takes_the_channel_of_the_sessions_that_it_meets),
        cmocka_unit_test(spend_meets_a_campaign_by_its_id),
        cmocka_unit_test(there_is_no_return_across_currencies),
        cmocka_unit_test(every_table_of_sums_is_in_the_report_currency),
        cmocka_unit_test(a_missing_rate_names_the_date_and_the_currency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
