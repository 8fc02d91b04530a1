/* examples/multi-brand against values worked out from its inputs; its README walks through them. */
#include "base/file.h"
#include "support/chosen_rows.h"

#define EXAMPLE SOURCE_DIR "/examples/multi-brand/"

static Collector *run_example(const char *overrides) {
    static const char *const inputs[][2] = {{"fernhill", EXAMPLE "exports/fernhill/events_20260303.json"},
                                            {"quarry", EXAMPLE "exports/quarry/events_20260302.json"},
                                            {"fernhill", EXAMPLE "exports/fernhill/events_20260302.json"}};
    ga4_config *config;
    assert_int_equal(ga4_config_new(NULL, NULL, &config), GA4_OK);
    assert_int_equal(ga4_config_load_file(config, EXAMPLE "ga4.json"), GA4_OK);
    assert_int_equal(ga4_config_load_json(config, overrides, strlen(overrides)), GA4_OK);
    Collector *run = collect_with(config, NULL);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        Buffer bytes = {.memory = &(Memory){0}};
        Error error;
        assert_int_equal(file_load(inputs[i][1], MIB, &bytes, &error), GA4_OK);
        assert_int_equal(ga4_begin_input(run->pipeline, inputs[i][0], NULL), GA4_OK);
        assert_int_equal(ga4_push_bytes(run->pipeline, bytes.data, bytes.size), GA4_OK);
        buffer_free(&bytes);
    }
    collect_finish(run);
    return run;
}

static int set_up(void **state) {
    *state = run_example("{}");
    return 0;
}

static int tear_down(void **state) {
    collect_free(*state);
    return 0;
}

static void sessions_get_their_labels(void **state) {
    assert_chosen(*state, "channels",
                  "brand,session_key,channel,custom_channel,marketing_group_id,matched_rule,category", "",
                  "fernhill|u1-1|Paid Search|Brand Search|101|brand-search|Paid search\n"
                  "fernhill|u1-2|Direct|Brand Search|101|brand-search|Paid search\n"
                  "fernhill|u2-1|Email|CRM Email|301|crm-email|CRM\n"
                  "fernhill|u3-1|Unassigned|Catalogue|701|lookup:groups|Offline\n"
                  "fernhill|u4-1|Direct|Unmapped|Unmapped|~|~\n"
                  "fernhill|u5-1|Direct|Direct|601|fallback:direct|Direct\n"
                  "quarry|u1-1|Direct|Direct|601|fallback:direct|Direct\n"
                  "quarry|u2-1|Paid Social|Paid Social|201|paid-social|Paid media\n");
    assert_chosen(*state, "channels", "response_code,activity,media_type", "CAT", "CAT26|Spring book|Catalogue\n");
    assert_chosen(*state, "checks", "check,brand,date,status,found", "unknown_response_codes|fernhill",
                  "unknown_response_codes|fernhill|2026-03-02|warn|1\n"
                  "unknown_response_codes|fernhill|2026-03-03|pass|0\n");
}

static void exclusions_give_the_rule_and_the_value(void **state) {
    assert_chosen(*state, "exclusions", "brand,kind,session_key,rule,value,events,transactions,revenue", "",
                  "fernhill|session|u6-1|sessions_from|app.asana.com|3|1|50\n"
                  "fernhill|session|u6-2|sessions_from|app.asana.com|2|0|0\n"
                  "fernhill|session|u7-1|country|Singapore|2|0|0\n"
                  "fernhill|session|u8-1|traffic_type|internal|2|0|0\n"
                  "fernhill|session|u9-1|param:bot_score|90|2|0|0\n"
                  "fernhill|session|u10-1|hostname|staging.fernhill.example|2|0|0\n");
}

static void spend_meets_sessions_and_revenue(void **state) {
    assert_chosen(*state, "channel_performance",
                  "brand,date,source,campaign,channel,sessions,engaged_sessions,transactions,currency,revenue,cost,"
                  "clicks,impressions,return_on_spend",
                  "",
                  "fernhill|2026-03-02|google|brand|Paid Search|1|1|1|USD|120|40|25|1200|3\n"
                  "fernhill|2026-03-03|google|brand|Paid Search|1|1|1|USD|30|20|11|600|1.5\n"
                  "fernhill|2026-03-02|google|shopping_feed|Paid Shopping|0|0|0|USD|0|12.5|9|800|0\n"
                  "fernhill|2026-03-02|adobe|winback|Email|1|1|0|~|0|~|~|~|~\n"
                  "fernhill|2026-03-02|catalogue|~|Unassigned|1|1|1|USD|80|~|~|~|~\n"
                  "fernhill|2026-03-02|(direct)|~|Direct|1|0|0|~|0|~|~|~|~\n" /* two custom channels */
                  "fernhill|2026-03-02|(direct)|~|Direct|1|0|0|~|0|~|~|~|~\n"
                  "fernhill|2026-03-02|(no session)|~|(no session)|0|0|1|USD|15|~|~|~|~\n"
                  "quarry|2026-03-02|(direct)|~|Direct|1|1|1|EUR|40|~|~|~|~\n"
                  "quarry|2026-03-02|facebook|lookalike_de|Paid Social|1|1|1|EUR|90|22.5|12|3100|4\n"
                  "quarry|2026-03-03|facebook|lookalike_de|Paid Social|0|0|0|EUR|0|10|4|1500|0\n");
}

static void lookups_add_their_columns(void **state) {
    assert_chosen(*state, "transactions", "brand,transaction_id,revenue,margin,is_first_order", "",
                  "fernhill|T1|120|48.5|1\nfernhill|T2|30|9.25|0\nfernhill|T3|80|~|~\nfernhill|T5|15|~|~\n"
                  "quarry|T1|40|12.75|1\nquarry|T2|90|~|~\n");
    assert_chosen(*state, "landing_pages",
                  "date,landing_page,sessions,engaged_sessions,transactions,search_clicks,search_impressions", "",
                  "2026-03-02|https://www.fernhill.example/p/jacket|2|2|1|12|1340\n"
                  "2026-03-02|https://www.fernhill.example/|3|1|1|~|~\n"
                  "2026-03-03|https://www.fernhill.example/|1|1|1|~|~\n"
                  "2026-03-02|https://www.quarry.example/|1|1|1|3|90\n"
                  "2026-03-02|https://www.quarry.example/p/boots|1|1|1|~|~\n");
    assert_true(sum_chosen(*state, "sessions", "fiscal_week", "") == 8 * 5);
    assert_true(sum_chosen(*state, "channel_performance", "fiscal_week", "") == 11 * 5);
    assert_chosen(*state, "page_views", "brand,page_type", "quarry", "quarry|home\nquarry|product\n");
}

static void codes_are_read_before_urls_are_stripped(void **state) {
    (void)state;
    Collector *run = run_example("{\"urls\": {\"strip_parameters\": \"*\"}, \"channels\": {\"touch\": \"own\"}}");
    assert_chosen(run, "sessions", "session_key,landing_page", "u3", "u3-1|https://www.fernhill.example/\n");
    assert_chosen(run, "channels", "session_key,custom_channel", "u3", "u3-1|Catalogue\n");
    assert_chosen(run, "channels", "session_key,custom_channel", "u1-2", "u1-2|Direct\n");
    collect_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sessions_get_their_labels),
        cmocka_unit_test(exclusions_give_the_rule_and_the_value),
        cmocka_unit_test(spend_meets_sessions_and_revenue),
        cmocka_unit_test(lookups_add_their_columns),
        cmocka_unit_test(codes_are_read_before_urls_are_stripped),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
