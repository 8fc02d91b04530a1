/* Item lists: attributed_items under every option, ecommerce and item_lists. */
#include "support/scenario.h"

#define OPTIONS(json) configured("{'item_attribution': {" json "}}")
#define bought(rows) expect("attributed_items", "event_name=purchase,item_id,item_list_name", rows)

SCENARIO(an_items_own_list) {
    given("1s u/1 view_item item_list_id=E item_list_name=Event [a item_list_id=I item_list_index=1] "
          "[b item_list_name=Item] [c item_list_name=(not set) item_list_index=3]\n"
          "2s u/1 view_item [d item_list_index=4]");
    expect("attributed_items", "item_id,item_list_id,item_list_name,item_list_index,list_origin,click_event_id",
           "a|I|(not set)|1|own|~; b|(not set)|Item|(not set)|own|~; c|E|Event|3|own|~;"
           "d|(not set)|(not set)|(not set)|none|~");
}

SCENARIO(the_last_click_is_taken_whole) {
    given("1s u/1 select_item [a item_list_id=1 item_list_name=Old item_list_index=1]\n"
          "2s u/1 select_item item_list_name=New [a]\n 3s u/1 select_item [a]\n"
          "4s u/1 view_item_list [a item_list_name=Shown]\n"
          "5h u/2 remove_from_cart [a item_list_id=9 item_list_index=9] [b item_list_name=Own]\n 5s v/1 purchase [a]");
    expect("attributed_items", "event_name,item_list_id,item_list_name,item_list_index,list_origin",
           "select_item|1|Old|1|own; select_item|(not set)|New|(not set)|own;"
           "select_item|(not set)|(not set)|(not set)|none; view_item_list|(not set)|Shown|(not set)|own;"
           "remove_from_cart|(not set)|New|(not set)|click; remove_from_cart|(not set)|Own|(not set)|own;"
           "purchase|(not set)|(not set)|(not set)|none");
}

SCENARIO(both_ends_of_the_window_count) {
    given("1h u/1 select_item item_list_name=L [early] [same] [edge] [late] {batch_event_index=2}\n"
          "59m59s999999u u/1 purchase [early]\n 1h u/1 purchase [same] {batch_event_index=1}\n"
          "25h u/2 purchase [edge]\n 25h1u u/2 purchase [late] actual_timestamp=1772413201000");
    bought("early|(not set); same|L; edge|L; late|(not set)");
    OPTIONS("'lookback_hours': 25");
    bought("early|(not set); same|L; edge|L; late|L");
    OPTIONS("'lookback_hours': 23");
    bought("early|(not set); same|L; edge|(not set); late|(not set)");
}

SCENARIO(ties_go_by_event_order_then_position_then_name_and_index) {
    given("1s u/1 select_item [a item_list_name=Z] {batch_event_index=1}\n"
          "1s u/1 select_item [a item_list_name=A] {batch_event_index=2}\n"
          "2s u/1 select_item [b item_list_name=Z]\n 2s u/1 select_item [x] [b item_list_name=A]\n"
          "3s u/1 select_item [c item_list_name=Z item_list_index=1]\n"
          "3s u/1 select_item [c item_list_name=A item_list_id=z item_list_index=2]\n"
          "4s u/1 select_item [d item_list_name=A item_list_index=10]\n"
          "4s u/1 select_item [d item_list_name=A item_list_index=9]\n 5s u/1 purchase [a] [b] [c] [d]");
    const char *columns = "event_name=purchase,item_id,item_list_name,item_list_index";
    expect("attributed_items", columns, "a|A|(not set); b|A|(not set); c|Z|1; d|A|9");
    OPTIONS("'model': 'first_click'");
    expect("attributed_items", columns, "a|Z|(not set); b|Z|(not set); c|A|2; d|A|10");
}

SCENARIO(what_makes_two_items_the_same) {
    given("1s u/1 select_item [1 item_name=Mug item_list_name=A] [(not set) item_name=Cap item_list_name=B] "
          "[Pen item_list_name=C] [item_list_name=D]\n"
          "2s u/1 purchase [1 item_name=Cup] [2 item_name=Mug] [item_name=Cap] [3 item_name=Cap] [item_name=Pen] [Pen] "
          "[]");
    const char *columns = "event_name=purchase,item_id,item_name,item_list_name";
    expect("attributed_items", columns,
           "1|Cup|A; 2|Mug|(not set); ~|Cap|B; 3|Cap|(not set); ~|Pen|(not set); Pen|~|C; ~|~|(not set)");
    OPTIONS("'match': 'name'");
    expect("attributed_items", columns,
           "1|Cup|(not set); 2|Mug|A; ~|Cap|B; 3|Cap|B; ~|Pen|(not set); Pen|~|C; ~|~|(not set)");
}

SCENARIO(events_without_a_user_or_a_time_are_never_attributed) {
    given("1s - select_item [a item_list_name=L]\n 1s - purchase [a]\n"
          "0s u/1 select_item [b item_list_name=L]\n - u/1 purchase [b] {event_date=20260302}\n"
          "- u/1 select_item [c item_list_name=L] {event_date=20260302}\n 1s u/1 purchase [c]\n"
          "1s v select_item [d item_list_name=L]\n 2s v purchase [d]");
    bought("a|(not set); b|(not set); c|(not set); d|L");
}

SCENARIO(the_first_click_is_the_first_still_in_the_window) {
    given("0s u/1 select_item item_list_name=A [a] [b] [c]\n 1h u/1 select_item item_list_name=B [a] [b] [c]\n"
          "2h u/1 select_item item_list_name=C [a] [b] [c]\n"
          "1d u/2 purchase [a]\n 1d1u u/2 purchase [b]\n 1d2h u/2 purchase [c]");
    OPTIONS("'model': 'first_click'");
    bought("a|A; b|B; c|C");
}

SCENARIO(the_session_scope_replaces_the_window) {
    given("0s u/1 select_item item_list_name=A [a] [b]\n 1m u/2 select_item item_list_name=B [a]\n"
          "2m u/2 purchase [b]\n 2d u/1 purchase [a]\n 3m u select_item item_list_name=C [c]\n 4m u purchase [c]");
    OPTIONS("'scope': 'session'");
    bought("a|A; b|(not set); c|(not set)");
}

SCENARIO(other_events_can_be_clicks) {
    given("1s u/1 select_item item_list_name=A [a] [b] [c]\n 2s u/1 add_to_cart [a item_list_name=Quick] [b]\n"
          "3s u/1 purchase [a] [b] [c]");
    bought("a|A; b|A; c|A");
    OPTIONS("'click_events': ['add_to_cart']");
    bought("a|Quick; b|(not set); c|(not set)");
    OPTIONS("'click_events': ['select_item', 'add_to_cart']");
    bought("a|Quick; b|A; c|A");
    expect("item_lists", "item_list_name,clicks,add_to_carts,purchases", "A|3|1|2; Quick|1|1|1");
    OPTIONS("'click_events': ['select_item', 'add_to_cart'], 'model': 'first_click'");
    expect("item_lists", "item_list_name,clicks,add_to_carts,purchases", "A|3|2|3; Quick|1|0|0");
}

SCENARIO(a_purchase_clears_the_clicks_of_its_items) {
    given("1s u/1 select_item item_list_name=A [a] [b]\n 2s u/1 select_item item_list_name=B [a]\n"
          "3s u/1 purchase transaction_id=T [a] [a]\n 4s u/1 purchase [a] [b]\n"
          "5s u/1 select_item item_list_name=C [a]\n 6s u/1 purchase transaction_id=T [a]\n 7s u/1 purchase [a]");
    bought("a|B; a|B; a|B; b|A; a|C");
    OPTIONS("'clear_after_purchase': true");
    bought("a|B; a|B; a|(not set); b|A; a|C");
    OPTIONS("'clear_after_purchase': true, 'model': 'first_click'");
    bought("a|A; a|A; a|(not set); b|A; a|C");
}

SCENARIO(an_excluded_click_still_credits) {
    given("1s u/1 select_item traffic_type=internal [a item_list_name=L]\n 1h u/2 purchase [a]");
    configured("{'exclude': {'traffic_types': ['internal']}}");
    expect("attributed_items", "event_name,item_list_name", "purchase|L");
    expect("item_lists", "item_list_name,clicks,purchases", "L|0|1");
}

SCENARIO(item_rows_keep_what_was_exported) {
    given(
        "1s u/1 view_item currency=EUR page_location=/p [(not set) item_name= item_brand=B item_category=C price=2.5]\n"
        "2s u/1 purchase currency=EUR transaction_id=T [a quantity=0 item_revenue=3 item_revenue_in_usd=4]");
    expect("attributed_items", "item_id,item_name,item_brand,item_category,price,quantity,page_location",
           "(not set)||B|C|2.5|1|/p; a|~|~|~|~|0|~");
    expect("attributed_items", "currency,transaction_id,item_revenue,item_revenue_usd", "~|~|~|~; EUR|T|3|4");
}

SCENARIO(ecommerce_sums_quantities_of_the_eight_steps) {
    given("1s u/1 view_item_list [a] [a]\n 1s v/1 view_item_list [a]\n 2s u/1 select_item [a quantity=2]\n"
          "3s u/1 view_item [a quantity=4]\n 4s u/1 add_to_cart currency=EUR [a quantity=5]\n"
          "5s u/1 begin_checkout [a quantity=6]\n 6s u/1 add_shipping_info [a quantity=7]\n"
          "7s u/1 add_payment_info [a quantity=8]\n 8s u/1 remove_from_cart [b]\n"
          "9s u/1 purchase currency=EUR [a quantity=9 item_revenue=1.5 item_revenue_in_usd=2]");
    expect("ecommerce",
           "currency,view_item_list,select_item,view_item,add_to_cart,begin_checkout,add_shipping_info,"
           "add_payment_info,purchase,item_revenue,item_revenue_usd",
           "~|3|2|4|5|6|7|8|0|0|0; EUR|0|0|0|0|0|0|0|9|1.5|2");
    given("1s u/1 view_item [a] [a item_name=] [a item_name=(not set)] [a item_category=C] [a item_brand=B]\n"
          "1d u/1 view_item [a]\n 2s u/1 view_item page_location=/p [a]");
    expect("ecommerce", "view_item", "2; 1; 1; 1; 1; 1");
}

SCENARIO(item_lists_count_items_and_not_quantities) {
    given("1s u/1 view_item_list item_list_id=1 item_list_name=L [a] [b]\n"
          "2s u/1 select_item item_list_id=1 item_list_name=L [a]\n 3s u/1 add_to_cart [a quantity=3]\n"
          "4s u/1 purchase currency=EUR [a quantity=3 item_revenue=30 item_revenue_in_usd=33] [b item_revenue=5]");
    expect("item_lists", "item_list_id,item_list_name,views,clicks,add_to_carts,purchases,currency,revenue,revenue_usd",
           "1|L|2|1|1|1|EUR|30|33; (not set)|(not set)|0|0|0|1|EUR|5|~");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_items_own_list),
        cmocka_unit_test(the_last_click_is_taken_whole),
        cmocka_unit_test(both_ends_of_the_window_count),
        cmocka_unit_test(ties_go_by_event_order_then_position_then_name_and_index),
        cmocka_unit_test(what_makes_two_items_the_same),
        cmocka_unit_test(events_without_a_user_or_a_time_are_never_attributed),
        cmocka_unit_test(the_first_click_is_the_first_still_in_the_window),
        cmocka_unit_test(the_session_scope_replaces_the_window),
        cmocka_unit_test(other_events_can_be_clicks),
        cmocka_unit_test(a_purchase_clears_the_clicks_of_its_items),
        cmocka_unit_test(an_excluded_click_still_credits),
        cmocka_unit_test(item_rows_keep_what_was_exported),
        cmocka_unit_test(ecommerce_sums_quantities_of_the_eight_steps),
        cmocka_unit_test(item_lists_count_items_and_not_quantities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
