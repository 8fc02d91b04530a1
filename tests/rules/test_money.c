/* Ids, currencies, dollars and quantities. */
#include "support/scenario.h"

SCENARIO(words_for_no_id_are_blank) {
    given(
        "1s u/1 purchase value=1 transaction_id=undefined\n 2s u/1 purchase value=1 transaction_id=UNDEFINED\n"
        "3s u/1 purchase value=1 transaction_id=Null\n 4s u/1 purchase value=1 transaction_id=0\n"
        "5s u/1 purchase value=1 transaction_id=0A\n 6s u/1 purchase transaction_id=T ecommerce{transaction_id=null}\n"
        "{'event_timestamp': 1772409607000000, 'event_name': 'purchase', 'ecommerce': {'transaction_id': ' null '}}\n"
        "{'event_timestamp': 1772409608000000, 'event_name': 'purchase', 'ecommerce': {'transaction_id': '  '}}");
    expect("transactions", "transaction_id", "~; ~; ~; ~; 0A; T; ~; ~");
}

SCENARIO(a_sum_of_dollars_is_null_where_no_transaction_has_any) {
    given("0s u/1 purchase value=5 currency=eur [a item_revenue=5]\n"
          "1d u/2 purchase value=5 currency=EUR [a item_revenue=5]\n 1d1s u/2 purchase value=2 currency=USD [a "
          "item_revenue=2]\n"
          "2d u/3 view_item [a]");
    const char *dollars = "2026-03-02|~; 2026-03-03|2; 2026-03-04|0";
    expect("sessions", "session_date,revenue_usd", dollars);
    expect("traffic", "date,revenue_usd", dollars);
    expect("landing_pages", "date,revenue_usd", dollars);
    expect("products", "date,revenue_usd", dollars);
    expect("channel_performance", "currency=EUR,revenue_usd", "~; ~");
    expect("ecommerce", "currency,item_revenue_usd", "EUR|~; EUR|~; USD|2; ~|0");
    expect("checks", "check=transactions_without_usd,status,found,total", "warn|1|1; warn|1|2");
    configured("{'checks': {'off': 'transactions_without_usd'}}");
    expect("checks", "check=transactions_without_usd,status", "");
}

SCENARIO(an_amount_without_a_currency_is_never_added_to_one_that_has_one) {
    given("0s u/1 purchase value=1 currency=EUR [a item_revenue=1]\n 1s u/1 purchase value=2 [a item_revenue=2]\n"
          "1d u/2 purchase value=4 [a item_revenue=4]\n 2d u/3 purchase value=8 currency=EUR [a item_revenue=8]");
    const char *folded = "2026-03-02|~|~; 2026-03-03|~|4; 2026-03-04|EUR|8";
    expect("traffic", "date,currency,revenue", folded);
    expect("landing_pages", "date,currency,revenue", folded);
    expect("products", "date,currency,revenue", folded);
    expect("channel_performance", "date=2026-03-02,currency,revenue", "EUR|1; ~|2");
    expect("item_lists", "date=2026-03-02,currency,revenue", "EUR|1; ~|2");
    expect("promotions", "date=2026-03-02,currency,revenue", "EUR|1; ~|2");
    expect("sessions", "session_key=u-1,currency,revenue", "EUR|3");
}

SCENARIO(only_a_purchase_can_have_a_quantity_over_10000) {
    given("1s u/1 add_to_cart [a quantity=10000]\n 2s u/1 add_to_cart [a quantity=10001]\n 3s u/1 purchase [a "
          "quantity=10001]");
    expect("ecommerce", "add_to_cart,purchase", "10000|10001");
    expect("attributed_items", "quantity", "10000; 10001; 10001");
    expect("checks", "check=oversized_amounts,status,found", "warn|1");
}

SCENARIO(an_order_may_be_five_percent_from_its_items) {
    given("0s u/1 purchase value=100 [a item_revenue=95]\n 1d u/2 purchase value=100 [a item_revenue=94.9]");
    expect("checks", "check=order_revenue,date,status", "2026-03-02|pass; 2026-03-03|fail");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_for_no_id_are_blank),
        cmocka_unit_test(a_sum_of_dollars_is_null_where_no_transaction_has_any),
        cmocka_unit_test(an_amount_without_a_currency_is_never_added_to_one_that_has_one),
        cmocka_unit_test(only_a_purchase_can_have_a_quantity_over_10000),
        cmocka_unit_test(an_order_may_be_five_percent_from_its_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
