/* Transactions, repeats, refunds and channel_performance. */
#include "support/scenario.h"

SCENARIO(the_ecommerce_record_beats_the_parameters) {
    given("1s u/1 purchase transaction_id=P value=1 currency=EUR tax=9 ecommerce{transaction_id=A purchase_revenue=0 "
          "purchase_revenue_in_usd=11 shipping_value=2 tax_value=3 total_item_quantity=4} "
          "[a item_revenue=0.1] [b item_revenue=0.2] [c]\n"
          "2s u/1 purchase transaction_id=17 value=2.5 shipping=9 ecommerce{transaction_id=(not set) "
          "purchase_revenue=NaN} [a]");
    expect("transactions", "transaction_id,currency,revenue,revenue_usd,shipping,tax,total_item_quantity,item_revenue",
           "A|EUR|0|11|2|3|4|0.3; 17|~|2.5|~|~|~|~|~");
}

SCENARIO(a_transaction_has_its_sessions_sources) {
    given("0s u/1 x source=news medium=email campaign=c\n 1d u/2 purchase value=1\n 2d u purchase value=2");
    expect("transactions", "revenue,session_key,source,channel,last_non_direct_campaign,last_non_direct_channel",
           "1|u-2|(direct)|Direct|c|Email; 2|~|~|~|c|Email");
}

SCENARIO(a_repeat_is_within_90_days_of_the_last_purchase_under_that_id) {
    given("0s u/1 purchase transaction_id=T value=1 [a]\n 90d u/2 purchase transaction_id=T value=2 [b]\n"
          "179d23h u purchase transaction_id=T value=3 [c]\n 270d1u u/4 purchase transaction_id=T value=4 [d]");
    expect("transactions", "revenue", "1; 4");
    expect("attributed_items", "item_id", "a; d");
    expect("ecommerce", "item_id", "a; d");
    expect("sessions", "session_key,events,transactions,is_converted,revenue", "u-1|1|1|1|1; u-2|1|0|0|0; u-4|1|1|1|4");
    expect("exclusions", "kind,rule,session_key,value,revenue",
           "repeated_purchase|repeated_purchase|u-2|T|2; repeated_purchase|repeated_purchase|~|T|3");
    configured("{'sessions': {'lookback_days': 89}}");
    expect("transactions", "revenue", "1; 2; 3; 4");
}

SCENARIO(what_is_never_a_repeat) {
    given("1s u/1 purchase transaction_id=T\n 2s v/1 purchase transaction_id=T\n 3s u/1 purchase transaction_id=t\n"
          "4s - purchase transaction_id=T\n 4s - purchase transaction_id=T\n"
          "5s w/1 purchase transaction_id=(not set)\n 6s w/1 purchase transaction_id=(not set)\n"
          "1s x/1 begin_checkout transaction_id=T\n 2s x/1 purchase transaction_id=T");
    expect("transactions", "user_pseudo_id,transaction_id", "u|T; v|T; u|t; ~|T; ~|T; w|~; w|~; x|T");
}

SCENARIO(the_original_is_first_by_timestamp_then_event_order) {
    given("1s a/1 purchase transaction_id=T value=9\n 2s a/1 purchase transaction_id=T actual_timestamp=1772409600000\n"
          "1s b/1 purchase transaction_id=B value=9 {batch_event_index=1}\n"
          "1s b/1 purchase transaction_id=B value=1 {batch_event_index=2}\n"
          "1s c/1 purchase transaction_id=C value=10\n 1s c/1 purchase transaction_id=C value=9\n"
          "1s d/1 purchase transaction_id=D value=9\n 1s d/1 purchase transaction_id=D value=9");
    expect("transactions", "user_pseudo_id,revenue", "a|9; b|9; c|9; d|9");
}

SCENARIO(currencies_are_never_added) {
    given("1s a/1 purchase value=1 currency=EUR ecommerce{purchase_revenue_in_usd=2}\n"
          "2s a/1 purchase value=10 currency=USD ecommerce{purchase_revenue_in_usd=10}\n"
          "1d b/1 purchase value=1 currency=EUR\n 1d1s b/1 purchase value=2");
    expect("sessions", "session_key,transactions,currency,revenue,revenue_usd", "a-1|2|~|~|12; b-1|2|EUR|3|~");
    expect("channel_performance", "date,currency,sessions,transactions,revenue",
           "2026-03-02|~|1|0|0; 2026-03-02|EUR|0|1|1; 2026-03-02|USD|0|1|10; 2026-03-03|~|1|1|2; 2026-03-03|EUR|0|1|1");
}

SCENARIO(absurd_amounts_stay_in_their_row_and_out_of_sums) {
    given("1s u/1 purchase value=5 engagement_time_msec=1000 [a quantity=2]\n"
          "2s u/1 purchase value=1e18 engagement_time_msec=9007199254740992 [a quantity=9007199254740992]");
    expect("sessions", "transactions,revenue,engagement_seconds", "2|5|1");
    expect("ecommerce", "purchase", "2");
    expect("attributed_items", "quantity", "2; 9007199254740992");
}

SCENARIO(channel_performance_dates_each_fact_by_its_own_date) {
    given("23h u/1 x source=news medium=email session_engaged=1\n 1d u/1 purchase value=5\n 1d - purchase value=7");
    expect("channel_performance", "date,source,channel,sessions,engaged_sessions,transactions,revenue,cost",
           "2026-03-02|news|Email|1|1|0|0|~; 2026-03-03|news|Email|0|0|1|5|~;"
           "2026-03-03|(no session)|(no session)|0|0|1|7|~");
}

SCENARIO(a_refund_meets_a_transaction_in_the_lookback) {
    given("0s u/1 refund transaction_id=T value=1\n 1d u/2 purchase transaction_id=T source=news medium=m\n"
          "2d u refund value=9 ecommerce{transaction_id=T refund_value=2 refund_value_in_usd=2.5}\n"
          "91d u/3 refund transaction_id=T value=3 source=other\n 91d1u u/3 refund transaction_id=T value=4\n"
          "2d v/1 refund transaction_id=T value=5\n 2d - refund transaction_id=T value=6\n 3d u refund");
    expect("refunds", "amount,amount_usd,transaction_id,is_matched,last_non_direct_source",
           "1|~|T|0|~; 2|2.5|T|1|news; 3|~|T|1|news; 4|~|T|0|~; 5|~|T|1|news; 6|~|T|1|news; ~|~|~|0|~");
    expect("channel_performance", "source=news,date,refunded_revenue", "2026-03-03|0; 2026-03-04|13; 2026-06-01|3");
}

SCENARIO(a_refund_goes_to_the_original_in_its_currency) {
    given("0s u/1 purchase transaction_id=T currency=EUR source=news medium=m\n 1h u/2 purchase transaction_id=T "
          "source=other\n"
          "1d u refund transaction_id=T value=2\n"
          "0s v purchase transaction_id=V\n 1d v refund transaction_id=V value=3 currency=USD");
    expect("channel_performance", "date=2026-03-03,source,currency,refunded_revenue", "news|EUR|2; (no session)|USD|3");
}

SCENARIO(refunds_obey_the_gate) {
    given("0s u/1 purchase transaction_id=T traffic_type=internal\n 1h u/2 refund transaction_id=T value=1\n"
          "0s v/1 purchase transaction_id=V\n 1h v/2 refund transaction_id=V value=2\n 2h v/2 x traffic_type=internal");
    configured("{'exclude': {'traffic_types': ['internal']}}");
    expect("refunds", "amount,is_matched", "1|0");
    expect("channel_performance", "transactions,refunded_revenue", "1|0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ecommerce_record_beats_the_parameters),
        cmocka_unit_test(a_transaction_has_its_sessions_sources),
        cmocka_unit_test(a_repeat_is_within_90_days_of_the_last_purchase_under_that_id),
        cmocka_unit_test(what_is_never_a_repeat),
        cmocka_unit_test(the_original_is_first_by_timestamp_then_event_order),
        cmocka_unit_test(currencies_are_never_added),
        cmocka_unit_test(absurd_amounts_stay_in_their_row_and_out_of_sums),
        cmocka_unit_test(channel_performance_dates_each_fact_by_its_own_date),
        cmocka_unit_test(a_refund_meets_a_transaction_in_the_lookback),
        cmocka_unit_test(a_refund_goes_to_the_original_in_its_currency),
        cmocka_unit_test(refunds_obey_the_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
