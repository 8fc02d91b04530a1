/* Promotions in attributed_items, and their table. */
#include "support/scenario.h"

#define OPTIONS(json) configured("{'item_attribution': {" json "}}")
#define bought(rows) expect("attributed_items", "event_name=purchase,item_id,promotion_id,promotion_origin", rows)

SCENARIO(an_items_click_beats_a_general_one_which_beats_its_own) {
    given("1s u/1 select_promotion [a promotion_id=Item]\n 2s u/1 select_promotion promotion_id=General\n"
          "3s u/1 purchase [a promotion_id=Own] [b promotion_id=Own]\n"
          "3s v/1 purchase [c promotion_id=Own] [d creative_name=Alone]\n"
          "1s w/1 view_promotion promotion_id=Seen\n 2s w/1 select_promotion\n 3s w/1 purchase [e]");
    bought("a|Item|item_click; b|General|event_click; c|Own|own; d|(not set)|none; e|(not set)|none");
    expect("attributed_items", "item_id=d,creative_name", "(not set)");
}

SCENARIO(a_promotion_is_taken_whole_from_the_item_or_else_the_event) {
    given("1s u/1 select_promotion promotion_id=E promotion_name=Event creative_name=C creative_slot=S "
          "[a promotion_name=Item creative_slot=Top] [b creative_slot=Top]\n"
          "2s u/1 purchase [a promotion_id=Own creative_name=Own] [b] [c]");
    expect("attributed_items", "event_name=purchase,item_id,promotion_id,promotion_name,creative_name,creative_slot",
           "a|(not set)|Item|(not set)|Top; b|E|Event|C|S; c|(not set)|(not set)|(not set)|(not set)");
}

/* Google Tag Manager sends a banner as an item with no product. */
SCENARIO(an_item_that_names_no_product_is_a_general_click) {
    given("1s u/1 select_promotion [(not set) promotion_id=Banner]\n 2s u/1 purchase [a]");
    bought("a|Banner|event_click");
}

SCENARIO(lists_and_promotions_are_independent) {
    given("1s u/1 select_promotion [a promotion_id=P]\n 2s u/1 select_item [a item_list_name=L]\n"
          "3s u/1 select_promotion [a promotion_id=Q]\n 4s u/1 view_promotion [a promotion_id=Seen]\n 5s u/1 purchase "
          "[a]");
    expect("attributed_items", "event_name,item_list_name,promotion_id",
           "select_promotion|(not set)|P; select_item|L|P; select_promotion|L|Q; view_promotion|L|Seen; purchase|L|Q");
}

SCENARIO(the_window_and_the_options_of_lists_apply) {
    given("0s u/1 select_promotion promotion_id=Item [a] [b]\n 1h u/1 select_promotion promotion_id=First\n"
          "2h u/2 select_promotion promotion_id=Last\n"
          "1d u/1 purchase [a]\n 1d1u u/1 purchase [b]\n 1d2h1u u/2 purchase [c]");
    bought("a|Item|item_click; b|Last|event_click; c|(not set)|none");
    OPTIONS("'model': 'first_click'");
    bought("a|Item|item_click; b|First|event_click; c|(not set)|none");
    OPTIONS("'scope': 'session'");
    bought("a|Item|item_click; b|Item|item_click; c|Last|event_click");
    OPTIONS("'clear_after_purchase': true, 'lookback_hours': 48");
    bought("a|Item|item_click; b|Item|item_click; c|(not set)|none");
    given("1s u/1 select_promotion [a item_name=Mug promotion_id=P]\n 2s u/1 purchase [b item_name=Mug]");
    OPTIONS("'match': 'name'");
    bought("b|P|item_click");
}

SCENARIO(a_purchase_without_items_clears_the_general_click_too) {
    given("1s u/1 select_promotion promotion_id=P\n 2s u/1 purchase value=5\n 3s u/1 purchase [a]");
    OPTIONS("'clear_after_purchase': true");
    bought("a|(not set)|none");
}

SCENARIO(views_and_clicks_count_events) {
    given(
        "1s u/1 view_promotion [a promotion_id=P] [b promotion_id=Q] [c promotion_id=P]\n"
        "1s - view_promotion promotion_id=P\n 2s u/1 select_promotion promotion_id=P [a] [c]\n"
        "3s u/1 add_to_cart [a quantity=2]\n"
        "4s u/1 purchase currency=EUR [a item_revenue=4 item_revenue_in_usd=5] [c item_revenue=2] [b item_revenue=1]\n"
        "1s v/1 view_promotion promotion_id=Q traffic_type=internal");
    const char *columns = "promotion_id,views,clicks,add_to_carts,purchases,currency,revenue,revenue_usd";
    expect("promotions", columns, "P|2|1|1|2|EUR|6|5; Q|2|0|0|0|~|0|0; (not set)|0|0|0|1|EUR|1|~");
    configured("{'exclude': {'traffic_types': ['internal']}}");
    expect("promotions", columns, "P|2|1|1|2|EUR|6|5; Q|1|0|0|0|~|0|0; (not set)|0|0|0|1|EUR|1|~");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_items_click_beats_a_general_one_which_beats_its_own),
        cmocka_unit_test(a_promotion_is_taken_whole_from_the_item_or_else_the_event),
        cmocka_unit_test(an_item_that_names_no_product_is_a_general_click),
        cmocka_unit_test(lists_and_promotions_are_independent),
        cmocka_unit_test(the_window_and_the_options_of_lists_apply),
        cmocka_unit_test(a_purchase_without_items_clears_the_general_click_too),
        cmocka_unit_test(views_and_clicks_count_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
