/* Each check, custom columns and spend, on events written out here. */
#include "base/date.h"
#include "support/chosen_rows.h"
#include "support/configs.h"

#include <inttypes.h>
#include <stdio.h>

#define NOON INT64_C(1772452800000000) /* of 2026-03-02 */
#define PARAM(key, value) ",{'key':'" key "','value':{'string_value':'" value "'}}"
#define PAGE(query) PARAM("page_location", "https://a.example/" query)

/* User 0 has no session. Each event is a second after the one before. */
static void push(Collector *run, int user, const char *name, const char *params, const char *more) {
    int64_t time = NOON + ga4_counter(run->pipeline, "records_read") * MICROS_PER_SECOND;
    push_quoted(run,
                "{'event_date':'20260302','event_timestamp':%" PRId64 ",'event_name':'%s','user_pseudo_id':'u%d',"
                "'event_params':[{'key':'%s','value':{'int_value':1}}%s]%s}",
                time, name, user, user ? "ga_session_id" : "other", params, more);
}

/* `expected` is "name|status|found|total\n" for each row of one check. */
static void assert_check(Collector *run, const char *expected) {
    char prefix[50];
    snprintf(prefix, sizeof prefix, "%.*s", (int)strcspn(expected, "|") + 1, expected);
    assert_chosen(run, "checks", "check,status,found,total", prefix, expected);
}

static void finish_with_check(Collector *run, const char *expected) {
    collect_finish(run);
    assert_check(run, expected);
    collect_free(run);
}

static void records_add_up(void **state) {
    (void)state;
    Collector *run = collect(NULL, NULL);
    push(run, 1, "page_view", "", "");
    push(run, 0, "page_view", "", "");
    assert_int_equal(ga4_push_json(run->pipeline, "{\"event_name\":", 14), GA4_BAD_INPUT);
    collect_finish(run);
    assert_check(run, "records|pass|2|2\nrecords|warn|1|1\n");
    assert_check(run, "sessionless_events|warn|1|2\n");
    assert_check(run, "late_events|pass|0|2\n");
    collect_free(run);
}

static void orders_are_held_against_their_items(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"30.01", "order_revenue|pass|0|1\n"}, {"30.02", "order_revenue|fail|1|1\n"},
        {"35", "order_revenue|warn|1|1\n"},    {"32", "order_revenue|warn|1|1\n"},
        {"37", "order_revenue|warn|1|1\n"},    {"25", "order_revenue|fail|1|1\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char order[300];
        snprintf(order, sizeof order,
                 ",'ecommerce':{'purchase_revenue':%s,'shipping_value':5,'tax_value':2},"
                 "'items':[{'item_revenue':10},{'item_revenue':20}]",
                 cases[i][0]);
        Collector *run = collect("{'checks': {'order_revenue_tolerance': 0}}", NULL);
        push(run, 1, "purchase", "", order);
        finish_with_check(run, cases[i][1]);
    }
}

static void session_counts_pass_at_two_percent_and_fail_over_five(void **state) {
    (void)state;
    static const char *const expected[] = {[2] = "session_counts|pass|98|100\n",
                                           [3] = "session_counts|warn|97|100\n",
                                           [5] = "session_counts|warn|95|100\n",
                                           [6] = "session_counts|fail|94|100\n"};
    for (int without = 0; without < (int)COUNT_OF(expected); without++) {
        if (!expected[without]) continue;
        Collector *run = collect(NULL, NULL);
        for (int user = 1; user <= 100; user++) push(run, user, user <= without ? "scroll" : "session_start", "", "");
        finish_with_check(run, expected[without]);
    }
}

static void sources_channels_and_codes_are_counted(void **state) {
    (void)state;
    give_file("codes.csv", TEXT("response_code,custom_channel\nÄ1,Print\n"));
    Collector *run =
        collect("{'channels': {'response_code_parameters': 'rc'}, 'checks': {'required_codes': ['Ä1', 'B2']},"
                "'lookups': [{'file': 'codes.csv', 'table': 'channels', 'key': 'response_code'}]}",
                NULL);
    push(run, 1, "session_start", PAGE(""), "");
    push(run, 1, "page_view", PAGE("?utm_source=x&utm_medium=odd"), "");
    push(run, 2, "session_start", PAGE("?rc=%C3%A41"), "");
    push(run, 3, "session_start", PAGE("?rc=Z9"), "");
    push(run, 4, "session_start", PAGE(""), "");
    collect_finish(run);
    assert_check(run, "session_sources|warn|1|4\n");
    assert_check(run, "unassigned_sessions|warn|1|4\n");
    assert_check(run, "unmapped_sessions|warn|2|4\n");
    assert_check(run, "required_code|pass|1|4\nrequired_code|fail|0|4\n");
    assert_chosen(run, "checks", "check,message", "unknown",
                  "unknown_response_codes|1 sessions have a response code that no look-up knows: Z9. Add the codes to "
                  "the look-up.\n");
    collect_free(run);
}

static void an_export_given_twice_fails(void **state) {
    (void)state;
    const char *line = "{\"event_date\":\"20260302\",\"event_timestamp\":1772452800000000,\"event_name\":\"a\"}\n";
    Collector *run = collect(NULL, NULL);
    for (int copy = 0; copy < 2; copy++) assert_int_equal(ga4_push_bytes(run->pipeline, line, strlen(line)), GA4_OK);
    finish_with_check(run, "identical_rows|fail|1|2\n");
}

static void late_and_oversized_events_are_counted(void **state) {
    (void)state;
    Collector *run = collect(NULL, NULL);
    push(run, 1, "purchase", "", ",'ecommerce':{'purchase_revenue':1e300}");
    assert_int_equal(ga4_advance(run->pipeline, NOON + MICROS_PER_HOUR), GA4_OK);
    push(run, 2, "page_view", "", "");
    collect_finish(run);
    assert_check(run, "late_events|warn|1|2\n");
    assert_check(run, "oversized_amounts|fail|1|2\n");
    collect_free(run);
}

#define ITEM(size, more)                                                                                     \
    ",'items':[{'item_id':'A','item_variant':'red','quantity':2,'item_params':[{'key':'size','value':{" size \
    "}}]" more "}]"

static void custom_columns_are_typed(void **state) {
    (void)state;
    Collector *run = collect(
        "{'columns': [{'name': 'score', 'type': 'int64', 'tables': 'events, sessions, page_views, session_events'},"
        " {'name': 'vip', 'from': 'user_property', 'type': 'bool', 'tables': 'events, transactions, refunds'},"
        " {'name': 'bid', 'from': 'url_param', 'key': 'B', 'type': 'double'},"
        " {'name': 'size', 'from': 'item_param', 'type': 'int64'}],"
        "'ecommerce': {'dimensions': 'item_variant, size, item_list_id, promotion_name', 'events': 'view_cart'}}",
        NULL);
    push(run, 1, "page_view", PARAM("score", "1.5") PAGE("?b=0.25"), "");
    push(run, 1, "select_item", PARAM("score", "7"), ITEM("'int_value':42", ",'item_list_id':'L1'"));
    push(run, 1, "view_cart", PARAM("score", "8"), ITEM("'string_value':'XL'", ""));
    const char *vip = ",'user_properties':[{'key':'vip','value':{'string_value':'true'}}]";
    push(run, 1, "purchase", "", vip);
    push(run, 1, "refund", "", vip);
    collect_finish(run);
    assert_chosen(run, "events", "event_name,score,vip,bid", "",
                  "page_view|~|~|0.25\nselect_item|7|~|~\nview_cart|8|~|~\npurchase|~|1|~\nrefund|~|1|~\n");
    assert_chosen(run, "sessions", "score", "", "7\n");
    assert_chosen(run, "session_events", "event_number,score", "", "1|~\n2|7\n3|8\n4|~\n5|~\n");
    assert_chosen(run, "transactions", "vip", "", "1\n");
    assert_chosen(run, "refunds", "vip", "", "1\n");
    assert_chosen(run, "items", "size", "", "42\n~\n");
    assert_chosen(run, "attributed_items", "size", "", "42\n~\n");
    /* The list and promotion are those credited, as item_list_name is. */
    assert_chosen(run, "ecommerce", "item_variant,size,item_list_id,promotion_name,select_item,view_cart", "",
                  "red|42|L1|(not set)|2|0\nred|XL|L1|(not set)|0|2\n");
    collect_free(run);
}

static void promotions_are_credited_for_ecommerce_alone(void **state) {
    (void)state;
    Collector *run = collect("{'ecommerce': {'dimensions': 'promotion_name'}}", "ecommerce");
    push(run, 1, "select_promotion", PARAM("promotion_name", "Spring"), "");
    push(run, 1, "view_item", "", ",'items':[{'item_id':'A'}]");
    collect_finish(run);
    assert_chosen(run, "ecommerce", "promotion_name,view_item", "", "Spring|1\n");
    collect_free(run);
}

static void currencies_are_never_added(void **state) {
    (void)state;
    give_file("s.csv",
              TEXT("date,campaign,currency,cost\n2026-03-02,a,EUR,4\n2026-03-02,a,EUR,1\n2026-03-02,a,CHF,3\n"));
    Collector *run = collect("{'spend': [{'file': 's.csv', 'source': 'Bing', 'medium': 'CPC'}]}", NULL);
    const char *order = ",'ecommerce':{'purchase_revenue':10}";
    push(run, 1, "purchase", PAGE("?msclkid=1&utm_campaign=a") PARAM("currency", "EUR"), order);
    push(run, 1, "purchase", PARAM("currency", "USD"), order);
    collect_finish(run);
    assert_chosen(
        run, "channel_performance", "channel,currency,sessions,transactions,revenue,cost", "",
        "Paid Search|~|1|0|0|~\nPaid Search|EUR|0|1|10|5\nPaid Search|USD|0|1|10|~\nPaid Search|CHF|0|0|0|3\n");
    collect_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_add_up),
        cmocka_unit_test(orders_are_held_against_their_items),
        cmocka_unit_test(session_counts_pass_at_two_percent_and_fail_over_five),
        cmocka_unit_test(sources_channels_and_codes_are_counted),
        cmocka_unit_test(an_export_given_twice_fails),
        cmocka_unit_test(late_and_oversized_events_are_counted),
        cmocka_unit_test(custom_columns_are_typed),
        cmocka_unit_test(promotions_are_credited_for_ecommerce_alone),
        cmocka_unit_test(currencies_are_never_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
