/* The five flat tables, parameters and event ids. */
#include "support/scenario.h"

#include <stdio.h>

#define PARAMS(list) "{'event_timestamp':1772409600000000,'user_pseudo_id':'u','event_params':[" list "]}\n"
#define PARAM(key, slots) "{'key':'" key "','value':{" slots "}}"
#define ENTRANCES(slots) PARAMS(PARAM("entrances", slots))

SCENARIO(values_stay_as_exported) {
    given("{'event_date':'20260301','event_timestamp':1772409600000001,'event_name':'x','user_id':'',"
          "'geo':{'city':'(not set)'},'device':{'web_info':{'browser':'Edge'}},'is_active_user':true,"
          "'event_params':[{'key':'a','value':{'int_value':'-9223372036854775808'}},"
          "{'key':'a','value':{'string_value':'','float_value':1.5,'double_value':2.25}},{'value':{}}],"
          "'user_properties':[{'key':'p','value':{'string_value':'gold','set_timestamp_micros':7}}],"
          "'items':[{'item_id':'(not set)','price':9.5,'item_params':[{'key':'k','value':{'int_value':3}}]},{}]}");
    expect("events", "brand,event_date,event_timestamp,user_id,geo_city,device_web_info_browser,is_active_user",
           "default|2026-03-01|1772409600000001||(not set)|Edge|1");
    expect("event_params", "key,string_value,int_value,float_value,double_value",
           "a|~|-9223372036854775808|~|~; a||~|1.5|2.25; ~|~|~|~|~");
    expect("user_properties", "event_date,key,string_value,set_timestamp_micros", "2026-03-01|p|gold|7");
    expect("items", "item_id,price,quantity", "(not set)|9.5|~; ~|~|~");
    expect("item_params", "key,int_value", "k|3");
}

SCENARIO(the_gate_and_repeats_filter_nothing) {
    given("1s u/1 purchase transaction_id=T traffic_type=internal [a]\n 2s u/1 purchase transaction_id=T [b]");
    configured("{'exclude': {'traffic_types': ['internal']}}");
    expect("events", "event_name", "purchase; purchase");
    expect("items", "item_id", "a; b");
}

SCENARIO(a_parameter_is_its_first_filled_slot_if_that_converts_exactly) {
    static const char *const cases[][2] = {
        {ENTRANCES("'string_value':'1'"), "1"},
        {ENTRANCES("'string_value':'1.0'"), "1"},
        {ENTRANCES("'double_value':1.0"), "1"},
        {ENTRANCES("'string_value':'1','int_value':2"), "1"},
        {ENTRANCES("'string_value':'(not set)','int_value':2,'double_value':3"), "2"},
        {ENTRANCES("'string_value':'','float_value':4,'double_value':3"), "3"},
        {ENTRANCES("'float_value':4"), "4"},
        {ENTRANCES("'string_value':'one','int_value':2"), "~"},
        {ENTRANCES("'double_value':1.5"), "~"},
        {ENTRANCES("'double_value':1e19"), "~"},
        {ENTRANCES("'double_value':'NaN'"), "~"},
        {ENTRANCES("'double_value':'Infinity'"), "~"},
        {ENTRANCES("'string_value':'9223372036854775807'"), "9223372036854775807"},
        {ENTRANCES("'string_value':'9223372036854775808'"), "~"},
        {PARAMS(PARAM("entrances", "'int_value':1") "," PARAM("entrances", "'int_value':2")), "1"},
        {PARAMS(PARAM("entrances", "") "," PARAM("entrances", "'int_value':2")), "~"},
        {PARAMS(PARAM("Entrances", "'int_value':1")), "~"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        given(cases[i][0]);
        expect("events", "entrances", cases[i][1]);
    }
    given(PARAMS(PARAM("page_title", "'double_value':404.0")) PARAMS(PARAM("page_title", "'double_value':1.5")));
    expect("events", "page_title", "404; 1.5");
}

SCENARIO(session_keys) {
    given("1s u/7 a\n 1s u/s1747075570$o5$g1 b\n 1s u c\n 1s -/7 d\n 1s u/soon e\n 1s u/7.0 f\n"
          "1s -/7 g {user_pseudo_id=(not set)}");
    expect("events", "event_name,ga_session_id,session_key",
           "a|7|u-7; b|1747075570|u-1747075570; c|~|~; d|7|~; e|~|~; f|7|u-7; g|7|~");
}

SCENARIO(hosts_and_paths) {
    given(
        "1s u a page_location=https://me@www.shop.example:8080/a/b?x=/c#d\n 1s u b page_location=https://shop.example\n"
        "1s u c page_location=https://shop.example?x=/c\n 1s u d page_location=https://shop.example/#/p?x\n"
        "1s u e page_location=/bare?x\n 1s u f page_location=(not set)");
    expect("events", "event_name,page_hostname,page_path",
           "a|www.shop.example|/a/b; b|shop.example|/; c|shop.example|/; d|shop.example|/; e|~|/bare; f|~|~");
}

SCENARIO(a_missing_date_is_that_of_the_timestamp_in_utc) {
    given("23h59m59s999999u u a\n 1d u b\n - u c {event_date=20260305}\n - u d");
    expect("events", "event_name,event_date", "a|2026-03-02; b|2026-03-03; c|2026-03-05; d|~");
}

typedef struct {
    char text[64];
} Id;

static Id id_of(const char *config, const char *line) {
    Id id;
    Collector *collector = collect(config, "events");
    push_lines(collector, line, false);
    collect_finish(collector);
    const char *row = rows_of(collector, "events", "event_id");
    assert_in_range(snprintf(id.text, sizeof id.text, "%.*s", (int)strlen(row) - 1, row), 18, sizeof id.text - 1);
    collect_free(collector);
    return id;
}

#define EVENT "1s u/1 purchase a=1 page_location=/?k=v geo{city=Oslo} [x] [y]"

SCENARIO(an_id_depends_on_every_value_and_on_nothing_else) {
    Id id = id_of(NULL, EVENT);
    assert_int_equal(strlen(id.text), 25);
    assert_memory_equal(id.text, "1oobvp1tbgi0", 12); /* 63,908,006,401,000,000 microseconds since the year 1 */
    static const char *const same[] = {
        "1s u/1 purchase geo{city=Oslo} [x] page_location=/?k=v [y] a=1",
        EVENT " {unknown_field=3}",
        "{'items':[{'item_id':'x','price':null},{'item_id':'y'}],'user_id':null,'user_pseudo_id':'u','device':{},"
        "'event_params':[{'value':{'int_value':1},'key':'a'},{'key':'ga_session_id','value':{'int_value':1}},"
        "{'key':'page_location','value':{'string_value':'\\/?k\\u003dv'}}],'geo':{'city':'Oslo'},"
        "'event_name':'purchase','event_timestamp':'1772409601000000'}",
    };
    for (size_t i = 0; i < COUNT_OF(same); i++) assert_string_equal(id_of(NULL, same[i]).text, id.text);
    assert_string_equal(id_of("{'urls': {'strip_parameters': '*'}}", EVENT).text, id.text);
    static const char *const different[] = {
        EVENT " a=1",
        EVENT " {user_id=}",
        EVENT " []",
        "1s u/1 purchase a=1 page_location=/?k=v geo{region=Oslo} [x] [y]",
        "1s u/1 purchase a=1.0 page_location=/?k=v geo{city=Oslo} [x] [y]",
        "1s u/1 purchase a=1 page_location=/?k=v geo{city=Oslo} [y] [x]",
    };
    for (size_t i = 0; i < COUNT_OF(different); i++) assert_string_not_equal(id_of(NULL, different[i]).text, id.text);
    assert_string_not_equal(id_of("{'brands': [{'name': 'north'}]}", EVENT).text, id.text);
    assert_string_not_equal(id_of(NULL, "1s u x a=1 b=2").text, id_of(NULL, "1s u x a=2 b=1").text);
}

SCENARIO(identical_rows_are_numbered_alike_in_every_table) {
    char rows[512];
    Id id = id_of(NULL, "1s u/1 page_view [x] [y]");
    given("1s u/1 page_view [x] [y]\n 1s u/1 page_view [x] [y]\n 1s u/1 page_view [x] [y]");
    (void)snprintf(rows, sizeof rows, "%s; %s.2; %s.3", id.text, id.text, id.text);
    static const char *const tables[] = {"events", "event_params", "page_views", "session_events"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) expect(tables[i], "event_id", rows);
    (void)snprintf(rows, sizeof rows, "%s-1; %s.2-1; %s.3-1", id.text, id.text, id.text);
    expect("items", "item_id=y,unique_item_id", rows);
    expect("attributed_items", "item_id=y,unique_item_id", rows);
}

SCENARIO(credited_items_name_their_clicks) {
    char row[160];
    given("1s u/1 select_item [x item_list_name=L]\n 2s u/1 select_promotion promotion_id=P\n 3s u/1 purchase [x]");
    (void)snprintf(row, sizeof row, "%s|%s", id_of(NULL, "1s u/1 select_item [x item_list_name=L]").text,
                   id_of(NULL, "2s u/1 select_promotion promotion_id=P").text);
    expect("attributed_items", "event_name=purchase,click_event_id,promotion_event_id", row);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_stay_as_exported),
        cmocka_unit_test(the_gate_and_repeats_filter_nothing),
        cmocka_unit_test(a_parameter_is_its_first_filled_slot_if_that_converts_exactly),
        cmocka_unit_test(session_keys),
        cmocka_unit_test(hosts_and_paths),
        cmocka_unit_test(a_missing_date_is_that_of_the_timestamp_in_utc),
        cmocka_unit_test(an_id_depends_on_every_value_and_on_nothing_else),
        cmocka_unit_test(identical_rows_are_numbered_alike_in_every_table),
        cmocka_unit_test(credited_items_name_their_clicks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
