/* urls.strip_parameters. */
#include "hits/url_hygiene.h"
#include "support/configs.h"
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
    stripped_to(ALL, "/p?a=1&b#top", "/p#top");
    stripped_to(NULL, "/p?gclid=1", "/p?gclid=1");
}

static void assert_stripped(const char *config, bool is_url, const char *const cases[][2], size_t count) {
    const Settings *settings = settings_from(config);
    Arena arena = {.memory = &settings->memory};
    for (size_t i = 0; i < count; i++) {
        Text left = (is_url ? url_strip : url_strip_in_text)(settings, text_of(cases[i][0]), &arena);
        assert_string_equal(arena_copy(&arena, left).data, cases[i][1] ? cases[i][1] : cases[i][0]);
    }
    arena_free(&arena);
    settings_release(settings);
}

SCENARIO(a_parameter_is_found_however_it_is_wrapped) {
    static const char *const named[][2] = {
        {"/#/route?email=a&x=1", "/#/route?x=1"},
        {"/p#email=a&x=1", "/p#x=1"},
        {"/p?x=1&amp;email=a&amp;y=2", "/p?x=1&amp;y=2"},
        {"/p?email=o&#39;b&amp;amp;y=2", "/p?y=2"},
        {"/p?x=1?email=a&y=2", "/p?x=1&y=2"},
        {"/p?email[]=a&email%5B0%5D=b&user[email]=c&emails[]=d", "/p?emails[]=d"},
        {"/p?next=%2Fq%3Femail%3Da%2526b%26x%3D1&y=2", "/p?next=%2Fq%3Fx%3D1&y=2"},
        {"/p?next=%252Fq%253Fx%253D1%2526email%253Da&y=2", "/p?next=%252Fq%253Fx%253D1&y=2"},
        {"/p?state=email%3Da&email=b%26c%23d", "/p?state="},
        {"/p;email=a?x=1", "/p?x=1"},
        {"/email?x=email&to=email=1#email", NULL}};
    static const char *const all[][2] = {{"/p?a b&c=\"d\",e#/route?f=1", "/p#/route"},
                                         {"/p;jsessionid=1#token=2&x", "/p"},
                                         {"/p%3Femail%3Da", "/p"},
                                         {"/r&d/what%3F#/a/b=c", NULL}};
    static const char *const prose[][2] = {{"shop.example/thanks?ann@example.com", "shop.example/thanks"},
                                           {"shop.example?a=1&b=2", "shop.example"},
                                           {"{\"u\":\"\\/p?a=1\",\"v\":\"b&c=d\"}", "{\"u\":\"\\/p\",\"v\":\"b&c=d\"}"},
                                           {"Why? Q & A: and/or? R&D=fun;geo=US #1 What?Really", NULL}};
    assert_stripped(NAMED, true, named, COUNT_OF(named));
    assert_stripped(ALL, true, all, COUNT_OF(all));
    assert_stripped(ALL, false, prose, COUNT_OF(prose));
}

SCENARIO(channel_rules_see_the_url_as_it_was_sent) {
    given("1s a/1 x page_location=/p?email=ann@staff.example\n 1s b/1 x page_location=/p?email=bo&rc=A1\n"
          "1s c/1 x page_location=/p?gclid=1\n 1d c/2 x page_location=/q\n 1s d/1 x page_location=/p?x=1");
    configured("{'urls': {'strip_parameters': '*'}, 'channels': {'response_code_parameters': 'rc', 'rules': ["
               "{'channel': 'Staff', 'when': {'url_param': {'email': {'suffix': '@staff.example'}}}},"
               "{'channel': 'Mail', 'when': {'landing_page': {'contains': 'email='}, 'landing_path': '/p'}},"
               "{'channel': 'Ads', 'when': {'click_id': 'gclid'}},"
               "{'channel': 'Rest', 'when': {'url_param': {'email': {'present': false}}}}]}}");
    expect("channels", "session_key,custom_channel,response_code",
           "a-1|Staff|~; b-1|Mail|A1; c-1|Ads|~; c-2|Ads|~; d-1|Rest|~");
}

SCENARIO(tags_and_click_ids_are_read_first) {
    given("1s u/1 x page_location=/p?gclid=1\n 1s v/1 x page_location=/p?utm_source=news&utm_campaign=c");
    configured(ALL);
    expect("sessions", "source,campaign,landing_page,exit_page", "google|~|/p|/p; news|c|/p|/p");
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
        cmocka_unit_test(a_parameter_is_found_however_it_is_wrapped),
        cmocka_unit_test(channel_rules_see_the_url_as_it_was_sent),
        cmocka_unit_test(tags_and_click_ids_are_read_first),
        cmocka_unit_test(rejects_are_stripped_however_json_spells_the_url),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
