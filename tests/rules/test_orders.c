/* Every order once, whoever sent it; the source of one without a session; and whose transaction a refund undoes. */
#include "support/scenario.h"

#define T9 " purchase transaction_id=T value=9"

SCENARIO(the_same_id_currency_and_revenue_is_a_repeat_from_anyone) {
    given("1s b/1" T9 " [x]\n 2s a/1" T9 " [y]\n 3s -" T9 " [z]\n 4s c/1" T9 " currency=EUR\n"
          "5s d/1" T9 " currency=EUR\n 6s e/1 purchase transaction_id=T value=8");
    expect("transactions", "user_pseudo_id", "b; c; e");
    expect("ecommerce", "item_id", "x");
    expect("sessions", "transactions=0,user_pseudo_id", "a; d");
    expect("exclusions", "user_pseudo_id,rule", "a|repeated_purchase; ~|repeated_purchase; d|repeated_purchase");
}

SCENARIO(of_two_at_one_instant_the_lesser_user_id_is_kept) {
    given("1s b" T9 "\n 1s -" T9 "\n 1s a9" T9 "\n 1s a10" T9);
    expect("transactions", "user_pseudo_id", "a10");
}

SCENARIO(cookieless_twins_count_once) {
    given("1s -" T9 "\n 1s -" T9 "\n 1s - purchase transaction_id=T value=8\n 2s - purchase transaction_id=T value=8");
    expect("transactions", "revenue", "8; 9");
}

SCENARIO(a_repeat_of_anothers_order_still_has_repeats_of_its_own) {
    given("0s a/1" T9 "\n 1s b/1" T9 "\n 1s b/1 purchase transaction_id=T value=10");
    expect("transactions", "user_pseudo_id", "a");
}

SCENARIO(the_lookback_runs_from_the_last_copy) {
    given("0s a/1" T9 "\n 90d b/1" T9 "\n 180d a/2" T9 "\n 270d1u c/1" T9);
    expect("transactions", "session_key", "a-1; c-1");
    configured("{'sessions': {'lookback_days': 0}}");
    expect("transactions", "session_key", "a-1; b-1; a-2; c-1");
}

SCENARIO(a_purchase_without_a_session_counts_an_hour_later) {
    given("0s server" T9 "\n 59m u/1" T9 "\n 1d v purchase transaction_id=V\n 1d59m v/1 purchase transaction_id=V\n"
          "2d w purchase transaction_id=W\n 2d1h1u w/1 purchase transaction_id=W\n"
          "3d x purchase transaction_id=X value=1\n 3d x/1 purchase transaction_id=X value=2");
    expect("transactions", "user_pseudo_id,session_key", "u|u-1; v|v-1; w|~; x|x-1");
}

SCENARIO(an_event_over_7_days_after_its_sessions_first_has_none) {
    given("0s a/1 x source=news medium=email\n 7d a/1 view_item [x]\n 7d1u a/1" T9 " [y]\n"
          "8d a/1 purchase transaction_id=U value=1 [z]\n 7d30m b/1" T9 " [w]");
    expect("sessions", "session_key,events,transactions", "a-1|2|0; b-1|1|1");
    expect("transactions", "user_pseudo_id,session_key,source,last_non_direct_source",
           "a|~|~|news; b|b-1|(direct)|(direct)");
    expect("attributed_items", "item_id,session_key", "x|a-1; z|~; w|b-1");
    expect("ecommerce", "item_id", "x; z; w");
}

SCENARIO(a_purchase_without_a_session_takes_the_source_of_the_latest_one) {
    given("0s u/1 x source=old medium=email\n 1d u/2 x\n 1d1s u purchase value=1\n 91d u purchase value=2\n"
          "91d1u u purchase value=3\n 0s v purchase value=4\n 1u v/1 x source=later medium=email\n"
          "0s w/1 x\n 1s w purchase value=5\n 2s w/1 x source=tagged medium=email");
    expect("transactions", "revenue,last_non_direct_source", "1|old; 2|old; 3|~; 4|~; 5|tagged");
    expect("channel_performance", "date=2026-03-02,source,transactions", "old|0; later|0; tagged|1; (no session)|1");
}

SCENARIO(a_refund_takes_its_own_users_transaction_and_else_the_latest) {
    given("0s a/1 purchase transaction_id=T value=1 source=first medium=email\n"
          "1d b/1 purchase transaction_id=T value=2 source=second medium=email\n"
          "2d c/1 purchase transaction_id=T value=2 source=repeat medium=email\n"
          "1h - refund transaction_id=T value=1\n 1d z refund transaction_id=T value=2\n"
          "3d a refund transaction_id=T value=3\n 3d c refund transaction_id=T value=4\n"
          "91d a refund transaction_id=T value=5\n 91d1u z refund transaction_id=T value=6");
    expect("refunds", "amount,last_non_direct_source", "1|first; 2|second; 3|first; 4|second; 5|second; 6|~");
}

SCENARIO(lookbacks_chain) {
    given("0s u/1 x source=news medium=email\n 90d u/2 x\n 180d u" T9 "\n 270d - refund transaction_id=T value=9");
    expect("refunds", "is_matched,last_non_direct_source", "1|news");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_id_currency_and_revenue_is_a_repeat_from_anyone),
        cmocka_unit_test(of_two_at_one_instant_the_lesser_user_id_is_kept),
        cmocka_unit_test(cookieless_twins_count_once),
        cmocka_unit_test(a_repeat_of_anothers_order_still_has_repeats_of_its_own),
        cmocka_unit_test(the_lookback_runs_from_the_last_copy),
        cmocka_unit_test(a_purchase_without_a_session_counts_an_hour_later),
        cmocka_unit_test(an_event_over_7_days_after_its_sessions_first_has_none),
        cmocka_unit_test(a_purchase_without_a_session_takes_the_source_of_the_latest_one),
        cmocka_unit_test(a_refund_takes_its_own_users_transaction_and_else_the_latest),
        cmocka_unit_test(lookbacks_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
