#include "base/date.h"
#include "base/file.h"
#include "rules/conditions.h"
#include "support/configs.h"
#include "support/testing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void defaults_are_those_documented(void **state) {
    (void)state;
    const Settings *s = settings_from("{}");
    assert_int_equal(s->fingerprint, 0);
    assert_int_equal(s->threads, 1);
    assert_int_equal(s->memory_limit, 1024 * MIB);
    assert_int_equal(s->item_attribution.max_entries, MIB);
    assert_int_equal(s->item_attribution.lookback, MICROS_PER_DAY);
    assert_string_equal(s->item_attribution.click_events.items[0].data, "select_item");
    assert_int_equal(s->sessions.hold, 72 * MICROS_PER_HOUR);
    assert_int_equal(s->sessions.lookback, 90 * MICROS_PER_DAY);
    assert_true(s->as_of == NO_DATE && s->max_lateness == -1 && !s->temp_folder);
    assert_false(s->gate.is_configured || s->has_custom_channels);
    assert_string_equal(s->scanner, "auto");
    assert_int_equal(s->brands.count, 1);
    assert_string_equal(s->brands.items[0].name.data, "default");
    settings_release(s);
}

static void values_are_compiled(void **state) {
    (void)state;
    const Settings *s = settings_from(
        "\xEF\xBB\xBF{\r\n'memory_limit': '1.5 GiB', 'as_of': '1970-01-11', 'sessions.model': 'GA4',"
        "'brands': [{'name': 'Süd', 'property_id': 123456789, 'exports': '/x', 'hostnames': 'a.example, b.example'}],"
        "'exclude': {'countries': ['Türkiye', 'ΕΛΛΑΣ', 'Россия'], 'params': [{'key': 'bot', 'equals': true}]},"
        "'item_attribution': {'lookback_hours': 0.5, 'scope': 'session'}, 'urls': {'strip_parameters': '*'},"
        "'channels': {'click_ids': [{'name': 'FBCLID', 'source': 'meta', 'medium': 'cpc'}]}}\r\n");
    assert_int_equal(s->memory_limit, 1536 * MIB);
    assert_int_equal(s->as_of, 10);
    assert_int_equal(s->sessions.model, MODEL_GA4);
    assert_string_equal(s->brands.items[0].property_id.data, "123456789");
    assert_true(name_set_has(&s->brands.items[0].hostnames, TEXT("B.Example")));
    assert_true(name_set_has(&s->gate.countries, TEXT("TÜRKİYE")) && name_set_has(&s->gate.countries, TEXT("ελλας")));
    assert_true(name_set_has(&s->gate.countries, TEXT("РОССИЯ")));
    assert_false(name_set_has(&s->gate.countries, TEXT("Turkiye")) || name_set_has(&s->gate.countries, NO_TEXT));
    assert_true(name_set_has(&s->gate.params.items[0].equals, TEXT("TRUE")) && isnan(s->gate.params.items[0].above));
    assert_int_equal(s->item_attribution.lookback, MICROS_PER_HOUR / 2);
    assert_true(s->item_attribution.same_session && s->urls.strip_all && s->gate.is_configured);
    for (size_t i = 1; i < s->click_ids.count; i++) assert_string_not_equal(s->click_ids.items[i].name.data, "fbclid");
    assert_true(text_equals(s->click_ids.items[0].name, TEXT("fbclid")) && s->click_ids.items[0].paid);
    settings_release(s);
}

static void changes_merge_and_leave_earlier_settings_alone(void **state) {
    (void)state;
    ga4_config *config = config_from("{'sessions': {'lookback_days': 7}, 'columns': [{'name': 'plan'}]}");
    const Settings *before = settings_acquire(config);
    assert_int_equal(ga4_config_set(config, "exclude.countries", "Peru, Chad"), GA4_OK);
    assert_int_equal(ga4_config_set(config, "sessions", "{\"hold_seconds\": 60}"), GA4_OK);
    assert_int_equal(ga4_config_set(config, "memory_limit", "64M"), GA4_OK);
    assert_int_equal(ga4_config_set(config, "threads", "3"), GA4_OK);
    assert_int_equal(ga4_config_set(config, "threads", "null"), GA4_OK);
    assert_int_equal(ga4_config_set(config, "threads", "many"), GA4_BAD_CONFIG);
    assert_int_equal(load_quoted(config, "{'sessions': {'lookback_days': 1}, 'scanner': 'x'}"), GA4_BAD_CONFIG);
    assert_int_equal(ga4_config_set(config, NULL, ""), GA4_MISUSE);
    assert_int_equal(ga4_column_index(ga4_config_table(config, TABLE_EVENTS), "plan"), EVENTS_COLUMN_COUNT);
    assert_null(ga4_config_table(config, TABLE_COUNT));
    const Settings *after = settings_acquire(config);
    ga4_config_free(config);
    assert_int_equal(before->sessions.hold, 72 * MICROS_PER_HOUR);
    assert_int_equal(after->sessions.hold, 60 * MICROS_PER_SECOND);
    assert_int_equal(after->sessions.lookback, 7 * MICROS_PER_DAY);
    assert_int_equal(after->item_attribution.max_entries, 65536);
    assert_int_equal(after->threads, 1);
    assert_true(name_set_has(&after->gate.countries, TEXT("chad")));
    settings_release(before);
    settings_release(after);
}

static void lists_of_sources_cover_what_they_say(void **state) {
    (void)state;
    const Settings *s =
        settings_from("{'sessions': {'ignore_referrals': 'PayPal.com, *.pay.example, www.bank.example'},"
                      "'exclude': {'sessions_from': 'asana.com, *.Tools.example'}}");
    static const struct {
        const char *source;
        bool is_ignored, is_excluded;
    } cases[] = {
        {"paypal.com", true, false},
        {"a.b.PAYPAL.com", true, false},
        {"paypal.com.", true, false},
        {"notpaypal.com", false, false},
        {"paypal.com.example", false, false},
        {"pay.example", true, false},
        {"3ds.pay.example", true, false},
        {"bank.example", true, false},
        {"blog.bank.example", false, false},
        {"asana.com", false, true},
        {"app.asana.com", false, false},
        {"tools.example", false, true},
        {"wiki.tools.example", false, true},
        {"", false, false},
        {".", false, false},
        {"..", false, false},
        {NULL, false, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(source_is_listed(&s->sessions.ignore_referrals, text_of(cases[i].source)),
                         cases[i].is_ignored);
        assert_int_equal(source_is_listed(&s->gate.sessions_from, text_of(cases[i].source)), cases[i].is_excluded);
    }
    settings_release(s);
}

static void sessions_checks_and_sources_are_compiled(void **state) {
    (void)state;
    const Settings *usual = settings_from("{}");
    const Settings *s = settings_from("{'sessions': {'background_events': [], 'last_non_direct': 'own'},"
                                      "'checks': {'off': 'export, Order_Revenue', 'order_revenue_tolerance': 0.5},"
                                      "'brands': [{'name': 'a', 'hostnames': 'A.example, b.example'}],"
                                      "'channels': {'source_categories': {'ai': 'Bot.example'}}}");
    assert_int_equal(usual->sessions.background_events.count, 10);
    assert_int_equal(s->sessions.background_events.count, 0);
    assert_true(s->sessions.ignores_ga4_answer && !usual->sessions.ignores_ga4_answer);
    for (int check = 0; check < CHECK_NAME_COUNT; check++) {
        assert_int_equal(s->checks.is_off[check], check == CHECK_EXPORT || check == CHECK_ORDER_REVENUE);
    }
    assert_true(s->checks.order_revenue_tolerance == 0.5);
    assert_int_equal(s->brands.items[0].hostname_list.count, 2);
    assert_string_equal(s->brands.items[0].hostname_list.items[0].data, "a.example");
    assert_int_equal(source_category(&usual->channels->sources, TEXT("claude.ai")), AI_SOURCE);
    assert_int_equal(source_category(&s->channels->sources, TEXT("bot.example")), AI_SOURCE);
    settings_release(usual);
    settings_release(s);
}

static void funnels_have_steps_with_conditions(void **state) {
    (void)state;
    const Settings *usual = settings_from("{}");
    assert_string_equal(usual->funnels.items[1].name.data, "checkout");
    assert_string_equal(usual->funnel_steps.items[usual->funnels.items[1].first_step + 1].event.data,
                        "add_shipping_info");
    const Settings *s = settings_from(
        "{'funnels': [{'name': 'trial', 'steps': [{'name': 'Pricing', 'event': 'page_view',"
        "'when': {'page_path': {'prefix': '/pricing'}, 'not': {'hostname': 'b.example'}}}, 'sign_up']}]}");
    const FunnelStep *steps = s->funnel_steps.items;
    assert_true(s->funnels.count == 1 && s->funnels.items[0].step_count == 2 && !steps[1].page);
    assert_string_equal(steps[0].name.data, "Pricing");
    assert_string_equal(steps[1].name.data, "sign_up");
    Arena scratch = {.memory = &s->memory};
    assert_true(
        page_meets(steps[0].page, &(EventPage){.location = TEXT("https://a.example/Pricing/team?x")}, &scratch));
    assert_false(page_meets(steps[0].page, &(EventPage){.location = TEXT("https://b.example/pricing")}, &scratch));
    assert_false(page_meets(steps[0].page, &(EventPage){.screen = TEXT("/pricing")}, &scratch));
    arena_free(&scratch);
    settings_release(usual);
    settings_release(s);

    char json[400] = "{'funnels': [{'name': 'a', 'steps': '";
    size_t length = strlen(json);
    for (int i = 0; i <= MAX_FUNNEL_STEPS; i++) length += (size_t)snprintf(json + length, sizeof json - length, "x,");
    snprintf(json + length, sizeof json - length, "'}]}");
    assert_refused(json, "at most 64 steps");
}

static void columns_go_to_their_tables(void **state) {
    (void)state;
    const Settings *s = settings_from("{'columns': [{'name': 'size', 'from': 'item_param', 'type': 'int64'}],"
                                      "'ecommerce': {'dimensions': 'size, item_brand', 'events': ['view_cart']}}");
    const CustomColumn *size = &s->columns.items[0], *brand = &s->columns.items[1];
    assert_int_equal(ga4_column_type(&s->tables[TABLE_ITEMS], size->column[TABLE_ITEMS]), GA4_TYPE_INT64);
    assert_int_equal(ga4_column_type(&s->tables[TABLE_ECOMMERCE], size->column[TABLE_ECOMMERCE]), GA4_TYPE_TEXT);
    assert_int_equal(size->column[TABLE_ATTRIBUTED_ITEMS], ATTRIBUTED_ITEMS_COLUMN_COUNT);
    assert_int_equal(size->column[TABLE_EVENTS], 0);
    assert_true(brand->origin == FROM_ITEM_FIELD && brand->item_slot == ITEM_BRAND);
    assert_int_equal(s->funnel_events.items[0].column, ECOMMERCE_COLUMN_COUNT + 2);
    settings_release(s);
}

static void refusals_name_the_place_and_the_mend(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'sesions': {}}", "sesions: unknown key; did you mean 'sessions'?"},
        {"{'sessions': {'lookback': 1}}", "did you mean 'sessions.lookback_days'?"},
        {"{'ignore_referrals': []}", "did you mean 'sessions.ignore_referrals'?"},
        {"{'Threads': 1}", "did you mean 'threads'?"},
        {"{'brands': [{'name': 'a', 'hostname': 'x'}]}", "brands[0].hostname: unknown key; did you mean 'hostnames'?"},
        {"{'exports': 'x'}", "exports: is a key of a brand"},
        {"{'channels': {'rules': [{'source': 'x'}]}}", "source: unknown key; the keys here are channel, name, when"},
        {"{'exclude': {'countries': 'Peru, USA'}}", "'USA' would match no session"},
        {"{'threads': 1, 'threads': 2}", "threads: duplicate key"},
        {"{'sessions.model': 'ga4', 'sessions': {'model': 'ga4'}}", "sessions.model: is given twice"},
        {"{} x", "remove what follows"},
        {"{\n'threads': 1,\n}", "line 3"},
        {"{'key_events': ['a',]}", "trailing comma"},
        {"{\n// note\n}", "no comments"},
        {"{'as_of': 'a\\d'}", "backslash must be doubled"},
        {"{'as_of': 'a\\u0000b'}", "NUL"},
        {"{'as_of': '\xE9'}", "not UTF-8"},
        {"", "empty"},
        {"[]", "must be an object"},
        {"{'sessions': 3}", "sessions: must be an object"},
        {"{'threads': 65}", "from 0 to 64"},
        {"{'memory_limit': 256}", "such as 256M"},
        {"{'as_of': '2026-02-30'}", "YYYY-MM-DD"},
        {"{'sessions': {'lookback_days': 4000}}", "ten years"},
        {"{'sessions': {'model': 'first'}}", "did you mean 'first_event'?"},
        {"{'brands': [{'name': '../x'}]}", "cannot name a folder"},
        {"{'brands': [{'name': 'Süd'}, {'name': 'SÜD'}]}", "brands[1].name: is the same as that of brands[0]"},
        {"{'brands': [{'name': 'a', 'property_id': 'G-1'}]}", "not a property id"},
        {"{'brands': [{'name': 'a', 'property_id': 12345678901234567890}]}", "put it in quotes"},
        {"{'brands': [{'name': 'a', 'hostnames': ['https://a.example']}]}", "without a scheme"},
        {"{'brands': [{}]}", "needs the key 'name'"},
        {"{'exclude': {'params': [{'key': 'a', 'above': 5, 'below': 1}]}}", "write two rules"},
        {"{'exclude': {'params': [{'key': 'a', 'above': null}]}}", "params[0].above: is null"},
        {"{'urls': {'strip_parameters': ['utm_*']}}", "would strip nothing"},
        {"{'columns': [{'name': 'Page_Path'}]}", "events already has a column 'page_path'"},
        {"{'columns': [{'name': 'a'}, {'name': 'A'}]}", "columns[1].name: events already has"},
        {"{'columns': [{'name': 'a b'}]}", "cannot name a column"},
        {"{'columns': [{'name': '_table_id'}]}", "cannot name a column"},
        {"{'columns': [{'name': 'a', 'tables': 'items'}]}", "this column can go to events"},
        {"{'columns': [{'name': 'a', 'tables': ['session']}]}", "did you mean 'sessions'?"},
        {"{'ecommerce': {'dimensions': ['item_varient']}}", "did you mean 'item_variant'?"},
        {"{'ecommerce': {'events': ['purchase']}}", "already has a column"},
        {"{'checks': {'required_codes': ['A']}}", "response_code_parameters"},
        {"{'checks': {'off': ['order_revenu']}}",
         "checks.off[0]: unknown value 'order_revenu'; did you mean 'order_revenue'?"},
        {"{'checks': {'order_revenue_tolerance': -1}}", "in percent"},
        {"{'sessions': {'last_non_direct': 'mine'}}", "The choices are ga4, own"},
        {"{'sessions': {'ignore_referrals': 'pay*.com'}}", "a wildcard is written *.example.com"},
        {"{'exclude': {'sessions_from': '*.'}}", "would match no source"},
        {"{'funnels': [{'name': 'a'}]}", "funnels[0]: needs the key 'steps'"},
        {"{'funnels': [{'name': 'a', 'steps': []}]}", "funnels[0].steps: is empty"},
        {"{'funnels': [{'name': 'a', 'steps': 'x'}, {'name': 'a', 'steps': 'y'}]}", "has the name of funnels[0]"},
        {"{'funnels': [{'name': 'a', 'steps': [{'event': 'x', 'when': {'source': 'y'}}]}]}", "are page_location"},
        {"{'funnels': [{'name': 'a', 'steps': [{'event': 'x', 'when': {'page_path': 'cart'}}]}]}", "with a slash"},
        {"{'channels': {'rules': [{'channel': 'a', 'when': {'page_path': '/'}}]}}", "page_path: unknown key"},
        {"{'spend': [{'file': 'absent.csv'}]}", "spend[0].file: cannot open"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_refused(cases[i][0], cases[i][1]);
}

static void limits_are_refused(void **state) {
    (void)state;
    char *json = calloc(MAX_CONFIG_SIZE + 2, 1);
    memset(json, '[', 40);
    memset(json + 40, ']', 40);
    assert_refused(json, "nested more than 32 deep");
    memset(json, '[', 100000);
    assert_refused(json, "not valid JSON");
    memset(json, ' ', MAX_CONFIG_SIZE + 1);
    assert_refused(json, "4 MiB at most");
    free(json);
}

static void errors_name_the_file(void **state) {
    (void)state;
    ga4_config *config = config_with_given_files(NULL, NULL);
    give_file("a.json", TEXT("{\"temp_folder\": \"tmp\", \"checks\": {}}"));
    give_file("b.json", TEXT("{\"threads\": -1}"));
    assert_int_equal(ga4_config_load_file(config, "/etc/ga4/a.json"), GA4_OK);
    assert_int_equal(ga4_config_set(config, "key_events", "sign_up"), GA4_OK);
    const Settings *settings = settings_acquire(config);
    assert_string_equal(settings->temp_folder, "/etc/ga4/tmp");
    assert_int_equal(ga4_config_load_file(config, "x/b.json"), GA4_BAD_CONFIG);
    assert_string_equal(ga4_config_message(config), "x/b.json: threads: must be a whole number from 0 to 64, not '-1'");
    assert_int_equal(ga4_config_load_file(config, "x/c.json"), GA4_BAD_CONFIG);
    settings_release(settings);
    ga4_config_free(config);
}

static void *allocate_until(void *context, void *pointer, size_t size) {
    if (size) return (*(int *)context)-- == 0 ? NULL : realloc(pointer, size);
    free(pointer);
    return NULL;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    give_file("a.csv", TEXT("\"country\",area\nPeru,\"the \"\"south\"\"\"\n"));
    give_file("s.csv", TEXT("date,source,medium,cost,brand\n2026-03-02,Bing,cpc,1,North\n"));
    for (int allowed = 0, left = -1; left < 0; allowed++) {
        left = allowed;
        ga4_config *config = config_with_given_files(allocate_until, &left);
        ga4_status status = config ? load_quoted(config, "{'brands': [{'name': 'North', 'hostnames': 'a,b'}], "
                                                         "'columns': [{'name': 'x'}], 'key_events': 'a,b',"
                                                         "'channels': {'rules': [{'channel': 'A', 'when': {'source': "
                                                         "{'regex': 'a[b-d]{200}'}, 'term': 'x'}}]},"
                                                         "'lookups': [{'file': 'a.csv', 'table': 'sessions', 'key': "
                                                         "'country'}], 'spend': [{'file': 's.csv'}]}")
                                   : GA4_NO_MEMORY;
        assert_int_equal(status, left < 0 ? GA4_NO_MEMORY : GA4_OK);
        ga4_config_free(config);
    }
}

static void the_manual_lists_every_key_with_its_default(void **state) {
    (void)state;
    Memory memory = {0};
    Buffer manual = {.memory = &memory};
    Error error;
    assert_int_equal(file_load(SOURCE_DIR "/docs/configuration.md", MIB, &manual, &error), GA4_OK);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        char entry[400];
        bool fits_a_cell = option->fallback && !strchr(option->fallback, ',');
        snprintf(entry, sizeof entry, fits_a_cell ? "`%s` | `%s`" : "`%s`", option->key, option->fallback);
        assert_true(!option->fallback || text_contains(buffer_text(&manual), text_of(option->fallback)));
        if (!text_contains(buffer_text(&manual), text_of(entry))) fail_msg("docs/configuration.md lacks %s", entry);
    }
    buffer_free(&manual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_those_documented),
        cmocka_unit_test(values_are_compiled),
        cmocka_unit_test(changes_merge_and_leave_earlier_settings_alone),
        cmocka_unit_test(lists_of_sources_cover_what_they_say),
        cmocka_unit_test(sessions_checks_and_sources_are_compiled),
        cmocka_unit_test(funnels_have_steps_with_conditions),
        cmocka_unit_test(columns_go_to_their_tables),
        cmocka_unit_test(refusals_name_the_place_and_the_mend),
        cmocka_unit_test(limits_are_refused),
        cmocka_unit_test(errors_name_the_file),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(the_manual_lists_every_key_with_its_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
