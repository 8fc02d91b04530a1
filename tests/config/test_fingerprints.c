#include "support/configs.h"
#include "support/testing.h"

static uint64_t fingerprint_of(const char *json) {
    const Settings *settings = settings_from(json);
    uint64_t fingerprint = settings->fingerprint;
    settings_release(settings);
    return fingerprint;
}

#define RULE(when) "{'channels': {'rules': [{'channel': 'A', 'when': " when "}]}}"
#define LOOKUP(file) "{'lookups': [{'file': '" file "', 'table': 'sessions', 'key': 'country'}]}"

static void fingerprint_follows_meaning(void **state) {
    (void)state;
    give_file("a.csv", TEXT("country,area\nPeru,south\nChad,middle\n"));
    give_file("b.csv", TEXT("Country;Area\r\nCHAD;middle\r\nPeru;south\r\n"));
    give_file("c.csv", TEXT("country,area\nPeru,middle\nChad,south\n"));
    static const char *const same[][2] = {
        {"{}", "{'threads': 2, 'as_of': '2026-01-01', 'sessions': {'lookback_days': '90.0'}, 'key_events': []}"},
        {"{'exclude': {'countries': ['a', 'B']}}", "{'exclude.countries': 'b, A, a', 'brands': [{'name': 'x'}]}"},
        {"{'exclude': {'traffic_types': ['a', 'B']}}", "{'exclude.traffic_types': 'b,a'}"},
        {"{'sessions': {'lookback_days': 30}}", "{'sessions': {'lookback_days': 3e1}}"},
        {RULE("{'source': 'a', 'medium': ['b']}"), RULE("{'all': [{'medium': 'B'}, {'source': {'equals': 'a'}}]}")},
        {RULE("{'source': 'b', 'medium': 'a'}"), RULE("{'medium': {'one_of': ['a']}, 'source': 'b'}")},
        {RULE("{'not': {'source': 'b', 'medium': 'a'}}"), RULE("{'not': [{'medium': 'a', 'source': 'b'}]}")},
        {LOOKUP("a.csv"), LOOKUP("b.csv")},
        {LOOKUP("c.csv"), LOOKUP("./c.csv")},
    };
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_int_equal(fingerprint_of(same[i][0]), fingerprint_of(same[i][1]));
        for (size_t j = 0; j < i; j++) assert_int_not_equal(fingerprint_of(same[i][0]), fingerprint_of(same[j][0]));
    }
}

/* As version 0.1.0 printed them. Its snapshots and update folders open only while these hold. */
static void fingerprints_are_those_of_the_first_release(void **state) {
    (void)state;
    give_file("r.csv", TEXT("country,zone\nPeru,south\nNew\xC2\xA0Zealand,far\n"));
    give_file("c.csv", TEXT("response_code,custom_channel\nA1,Print\n"));
    static const struct {
        const char *json;
        uint64_t fingerprint;
    } cases[] = {
        {"{'sessions': {'last_non_direct': 'ga4'}, 'checks': {'off': [], 'order_revenue_tolerance': 5}}", 0},
        {"{'final_after_days': 5, 'key_events': 'sign_up', 'urls': {'strip_parameters': 'email'}}", 0x70870641e122cbcd},
        {"{'exclude': {'countries': 'Peru', 'sessions_from': 'www.a.example', 'params': [{'key': 'bot'}]}}",
         0x66c2d9abfa611bfe},
        {"{'sessions': {'model': 'ga4', 'lookback_days': 30, 'ignore_referrals': 'paypal.com, *.b.example'}}",
         0x94ba1f768bdfc540},
        {"{'item_attribution': {'model': 'first_click'}, 'conversions': {'max_touches': 5}}", 0xf19e43fa51c43fee},
        {"{'channels': {'click_ids': [{'name': 'x', 'source': 'a', 'medium': 'b'}], 'source_categories': {'video': "
         "'v'}}}",
         0xfeddf537d0d7324f},
        {"{'channels': {'rules': [{'channel': 'A', 'when': {'term': 'x', 'url_param': {'a': 'b'}}}]}}",
         0x87aa026e680b1d71},
        {"{'channels': {'groups': [{'group': 'G', 'when': {'custom_channel': {'regex': 'a+'}}}]}}", 0x2bf6cc6b34a380b7},
        {"{'columns': [{'name': 'plan', 'tables': 'events, sessions'}], 'ecommerce': {'dimensions': 'item_brand'}}",
         0xdf26c404f283f72e},
        {"{'lookups': [{'file': 'r.csv', 'table': 'sessions', 'key': 'country'}]}", 0x53f73cdba609038e},
        {"{'channels.response_code_parameters': 'rc', 'lookups': [{'file': 'c.csv', 'table': 'channels', 'key': "
         "'response_code'}]}",
         0xa0d89cd35d57144e},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_int_equal(fingerprint_of(cases[i].json), cases[i].fingerprint);
    const Settings *s = settings_from("{'brands': [{'name': 'a', 'hostnames': 'www.a.example, b.example'}]}");
    assert_int_equal(brand_fingerprint(s->brands.items), 0x649ebf65a84e92f4);
    settings_release(s);
}

typedef struct {
    TableSet by_rules, by_lookups;
    bool changes_rules;
} Affected;

static Affected affected_between(const char *before, const char *after) {
    const Settings *a = settings_from(before), *b = settings_from(after);
    Affected affected = {.changes_rules = a->rules_fingerprint != b->rules_fingerprint};
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (a->table_fingerprints[table].rules != b->table_fingerprints[table].rules)
            affected.by_rules |= TABLE_BIT(table);
        if (a->table_fingerprints[table].lookups != b->table_fingerprints[table].lookups)
            affected.by_lookups |= TABLE_BIT(table);
    }
    settings_release(a);
    settings_release(b);
    return affected;
}

static void a_change_reaches_only_what_depends_on_it(void **state) {
    (void)state;
    Affected rule = affected_between(RULE("{'source': 'a'}"), RULE("{'source': 'b'}"));
    assert_true(rule.changes_rules && rule.by_rules & TABLE_BIT(TABLE_CHANNELS) && !rule.by_lookups);
    assert_false(rule.by_rules & (FLAT_TABLES | TABLE_BIT(TABLE_ECOMMERCE) | TABLE_BIT(TABLE_PAGE_VIEWS)));
    assert_int_equal(affected_between("{}", "{'checks.off': 'records'}").by_rules, TABLE_BIT(TABLE_CHECKS));
    assert_int_equal(affected_between("{}", "{'exclude.countries': 'Peru'}").by_rules, DERIVED_TABLES);
    assert_int_equal(affected_between("{}", "{'urls.strip_parameters': 'a'}").by_rules, ALL_TABLES);
    Affected column = affected_between("{'columns': [{'name': 'a'}]}",
                                       "{'columns': [{'name': 'a'}, {'name': 'b', 'tables': 'sessions'}]}");
    assert_int_equal(column.by_rules, TABLE_BIT(TABLE_SESSIONS));

    give_file("a.csv", TEXT("country,zone\nPeru,south\n"));
    give_file("b.csv", TEXT("country,zone\nPeru,south\nChad,middle\n"));
    Affected row = affected_between(LOOKUP("a.csv"), LOOKUP("b.csv"));
    assert_true(row.by_lookups == TABLE_BIT(TABLE_SESSIONS) && !row.by_rules && !row.changes_rules);
}

#define CODES(file)                                                           \
    "{'channels.response_code_parameters': 'rc', 'lookups': [{'file': '" file \
    "', 'table': 'channels', 'key': 'response_code'}]}"

static void a_look_up_of_response_codes_is_a_rule(void **state) {
    (void)state;
    give_file("a.csv", TEXT("response_code,custom_channel\nA1,Print\n"));
    give_file("b.csv", TEXT("response_code,custom_channel\nA1,Radio\n"));
    Affected code = affected_between(CODES("a.csv"), CODES("b.csv"));
    assert_true(code.changes_rules && code.by_rules & TABLE_BIT(TABLE_CHANNELS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fingerprint_follows_meaning),
        cmocka_unit_test(fingerprints_are_those_of_the_first_release),
        cmocka_unit_test(a_change_reaches_only_what_depends_on_it),
        cmocka_unit_test(a_look_up_of_response_codes_is_a_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
