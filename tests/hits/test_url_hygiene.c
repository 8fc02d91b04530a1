/* urls.strip_parameters. */
#include "support/scenario.h"

#define NAMED "{'urls': {'strip_parameters': ['gclid', 'email', 'utm_source']}}"
#define ALL "{'urls': {'strip_parameters': '*'}}"

#define stripped_to(config, url, wanted)                                                     \
    (given("1s u/1 page_view page_location=" url " page_referrer=" url), configured(config), \
     expect("events", "page_location,page_referrer", wanted "|" wanted))

SCENARIO(named_parameters_go_and_the_rest_stays_as_typed) {
    stripped_to(NAMED, "/p?gclid=1&x=2", "/p?x=2");
    stripped_to(NAMED, "/p?x=%2F+&GCLID=1&y&gclid=2&z=", "/p?x=%2F+&y&z=");
    stripped_to(NAMED, "/p?gclid=1&email#top", "/p#top");
    stripped_to(NAMED, "/p?%65mail=a", "/p");
    stripped_to(NAMED, "/p?xgclid=1&gclidx=2&x=gclid", "/p?xgclid=1&gclidx=2&x=gclid");
    stripped_to(NAMED, "/p#?gclid=1", "/p#?gclid=1");
    stripped_to(ALL, "/p?a=1&b#top", "/p#top");
    stripped_to(NULL, "/p?gclid=1", "/p?gclid=1");
}

SCENARIO(tags_and_click_ids_are_read_first) {
    given("1s u/1 x page_location=/p?gclid=1\n 1s v/1 x page_location=/p?utm_source=news&utm_campaign=c");
    configured(ALL);
    expect("sessions", "source,campaign,landing_page,exit_page", "google|~|/p|/p; news|c|/p|/p");
}

static bool some_table_shows(const char *config, const char *secret) {
    Collector *collector = collect(config, NULL);
    push_lines(collector,
               "1s u/1 page_view page_location=/p?email=jane page_referrer=/r?email=jane page_location=/q?email=jane\n"
               "2s u/1 purchase page_location=/p?email=jane transaction_id=T [a]\n"
               "3s u/1 purchase page_location=/p?email=jane transaction_id=T [a]\n"
               "4s v/1 x page_referrer=/r?email=jane bot=1\n 5s - page_view page_location=/p?email=jane",
               false);
    collect_finish(collector);
    bool is_shown = false;
    for (int table = 0; table < TABLE_COUNT; table++) {
        const Collected *rows = &collector->tables[table];
        for (size_t i = 0; i < rows->rows.count; i++) is_shown |= strstr(rows->rows.items[i], secret) != NULL;
    }
    collect_free(collector);
    return is_shown;
}

SCENARIO(no_table_shows_a_stripped_value) {
    assert_true(some_table_shows(NULL, "jane"));
    assert_false(some_table_shows(NAMED, "jane"));
    assert_false(some_table_shows(ALL, "jane"));
    assert_false(
        some_table_shows("{'urls': {'strip_parameters': 'email'}, 'channels': {'response_code_parameters': 'r'},"
                         "'columns': [{'name': 'came_from', 'key': 'page_referrer', 'tables': ['sessions']}],"
                         "'exclude': {'params': [{'key': 'page_referrer'}]}}",
                         "jane"));
}

static void assert_rejected_as(const char *config, const char *record, const char *wanted) {
    Collector *collector = collect(config, "rejects");
    assert_status(collector, ga4_push_json(collector->pipeline, record, strlen(record)), GA4_BAD_INPUT);
    assert_null(strstr(ga4_pipeline_message(collector->pipeline), "jane"));
    collect_finish(collector);
    assert_null(strstr(rows_of(collector, "rejects", "reason"), "jane"));
    assert_string_equal(rows_of(collector, "rejects", "text"), wanted);
    collect_free(collector);
}

SCENARIO(rejects_are_stripped_however_json_spells_the_url) {
    assert_rejected_as(NAMED, "{\"u\":\"/p?x=1&email=jane#a\",}", "{\"u\":\"/p?x=1#a\",}\n");
    assert_rejected_as(NAMED, "{\"u\":\"/p?gclid=1&x=2\",\"v\":\"a&b\",}", "{\"u\":\"/p?x=2\",\"v\":\"a&b\",}\n");
    assert_rejected_as(NAMED, "{\"u\":\"/p?x\\u003d1\\u0026email\\u003djane\",}", "{\"u\":\"/p?x\\u003d1\",}\n");
    assert_rejected_as(NAMED, "{\"u\":\"/p\\u003Femail\\u003Djane\",}", "{\"u\":\"/p\",}\n");
    assert_rejected_as(NAMED, "{\"u\":\"/p?email=\\\"jane\\\"\",}", "{\"u\":\"/p\",}\n");
    assert_rejected_as(NAMED, "{\"u\":\"/a&b=1?email=jane\",}", "{\"u\":\"/a&b=1\",}\n");
    assert_rejected_as(NAMED, "{\"u\":\"/p?email=a\\qjane\"}", "{\"u\":\"/p\"}\n");
    assert_rejected_as(NAMED, "{\"u\":\"/p?email=\"jane\"\", \"v\":1}", "{\"u\":\"/p\", \"v\":1}\n");
    assert_rejected_as(NAMED, "{\"u\":\"/p?email=jane@exa", "{\"u\":\"/p\n");
    assert_rejected_as(ALL, "{\"u\":\"/p?jane@example.com\",\"t\":\"Why? Q & A\",}",
                       "{\"u\":\"/p\",\"t\":\"Why? Q & A\",}\n");
    assert_rejected_as(NAMED, "{\"event_timestamp\":\"/p?email=jane\"}", "{\"event_timestamp\":\"/p\"}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_parameters_go_and_the_rest_stays_as_typed),
        cmocka_unit_test(tags_and_click_ids_are_read_first),
        cmocka_unit_test(no_table_shows_a_stripped_value),
        cmocka_unit_test(rejects_are_stripped_however_json_spells_the_url),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
