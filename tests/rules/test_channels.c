#include "base/file.h"
#include "rules/custom_channels.h"
#include "support/configs.h"
#include "support/testing.h"

#include <stdio.h>

static const char *shown(const char *text) {
    return text ? text : "null";
}

static void assert_label(const ga4_config *config, const char *const touch[4], ga4_label label, const char *expected) {
    const char *found;
    assert_int_equal(ga4_classify(config, touch[0], touch[1], touch[2], touch[3], label, &found), GA4_OK);
    if (expected ? !found || strcmp(found, expected) != 0 : found != NULL) {
        fail_msg("%s / %s / %s at %s: expected %s, found %s", shown(touch[0]), shown(touch[1]), shown(touch[2]),
                 shown(touch[3]), shown(expected), shown(found));
    }
}

#define TOUCH(...) ((const char *const[4]){__VA_ARGS__})

static void google_rules_apply_in_order(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {NULL, NULL, NULL, "Direct"},
        {"(Direct)", "(not set)", "cross-network", "Direct"},
        {"google", "cpc", "PMax Cross-Network", "Cross-network"},
        {"Google Shopping", "ppc", NULL, "Paid Shopping"},
        {"google", "cpc", "eshop", "Paid Shopping"},
        {"google", "cpc", "workshop_shop", "Paid Shopping"},
        {"google", "cpc", "myshopping", "Paid Shopping"},
        {"GOOGLE", "CPC", "workshop", "Paid Search"},
        {"google", "cpm", NULL, "Paid Search"},
        {"facebook", "paid_social", NULL, "Paid Social"},
        {"youtube.com", "retargeting", NULL, "Paid Video"},
        {"x.example", "cpm", NULL, "Display"},
        {"google", "banner", NULL, "Display"},
        {"x.example", "ecpv", NULL, "Paid Other"},
        {"x.example", "email", "Shop now", "Organic Shopping"},
        {"x.example", "Social Media", NULL, "Organic Social"},
        {"imageshack", "referral", NULL, "Organic Social"},
        {"x.example", "my_video_ad", NULL, "Organic Video"},
        {"bing", NULL, NULL, "Organic Search"},
        {NULL, "organic", NULL, "Organic Search"},
        {"chatgpt.com", "ai-assistant", NULL, "AI Assistant"},
        {"email", "link", NULL, "Referral"},
        {"E-Mail", "x", NULL, "Email"},
        {"x", "e mail", NULL, "Email"},
        {"x", "affiliate", NULL, "Affiliates"},
        {"sms", "audio", NULL, "Audio"},
        {"sms", "push", NULL, "SMS"},
        {"x", "web_push", NULL, "Mobile Push Notifications"},
        {"firebase", "x", NULL, "Mobile Push Notifications"},
        {"x", "pushy", NULL, "Unassigned"},
        {"x", "unpaid", NULL, "Unassigned"},
    };
    ga4_config *config = config_from("{}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_label(config, TOUCH(cases[i][0], cases[i][1], cases[i][2]), GA4_LABEL_CHANNEL, cases[i][3]);
    }
    assert_label(config, TOUCH("google"), GA4_LABEL_CUSTOM_CHANNEL, NULL);
    assert_label(config, TOUCH("google"), GA4_LABEL_MARKETING_GROUP, NULL);
    ga4_config_free(config);
}

static void every_listed_source_has_its_category(void **state) {
    (void)state;
    Memory memory = {0};
    Buffer list = {.memory = &memory};
    Error error;
    assert_int_equal(file_load(SOURCE_DIR "/lib/config/source-categories.csv", MIB, &list, &error), GA4_OK);
    buffer_add_byte(&list, '\0');
    ga4_config *config = config_from("{}");
    int count = 0;
    for (char *rest = strchr(list.data, '\n') + 1; *rest; count++) {
        const char *source = strsep(&rest, ","), *category = strsep(&rest, "\n"), *channel;
        ga4_classify(config, source, "cpc", NULL, NULL, GA4_LABEL_CHANNEL, &channel);
        assert_true(text_equals_ignoring_case(text_of(channel + strlen("Paid ")), text_of(category)));
    }
    assert_int_equal(count, 819);
    assert_int_equal(load_quoted(config, "{'channels': {'source_categories': {'video': ['Clips', 'bing']}}}"), GA4_OK);
    assert_label(config, TOUCH("clips"), GA4_LABEL_CHANNEL, "Organic Video");
    assert_label(config, TOUCH("bing"), GA4_LABEL_CHANNEL, "Organic Video");
    ga4_config_free(config);
    buffer_free(&list);
}

static void classify_reads_the_landing_page_as_a_session_does(void **state) {
    (void)state;
    ga4_config *config = config_with_given_files(NULL, NULL);
    assert_label(config, TOUCH(NULL, NULL, NULL, "/?gclid=1"), GA4_LABEL_CHANNEL, "Paid Search");
    assert_label(config, TOUCH("google", "organic", NULL, "/?dclid=1"), GA4_LABEL_CHANNEL, "Display");
    assert_label(config, TOUCH("news", "email", NULL, "/?gclid=1"), GA4_LABEL_CHANNEL, "Email");
    assert_label(config, TOUCH(NULL, NULL, NULL, "/?utm_source=a&utm_medium=sms"), GA4_LABEL_CHANNEL, "SMS");
    assert_label(config, TOUCH("a.shop.example", "referral", NULL, "https://shop.example/"), GA4_LABEL_CHANNEL,
                 "Direct");
    ga4_config_free(config);
}

static bool condition_holds(const char *when) {
    char json[500];
    snprintf(json, sizeof json, "{'channels': {'rules': [{'channel': 'A', 'when': %s}]}}", when);
    const Settings *settings = settings_from(json);
    Arena scratch = {.memory = &settings->memory};
    TrafficSource arrival = {{TEXT("Adobe"), NOT_SET, TEXT("ÉTÉ_2026"), TEXT("hero"), NO_TEXT, NO_TEXT},
                             TEXT("Unassigned"),
                             TEXT("https://a.example/Sale/x?fbclid=1&Ref=a%20b&msclkid=2&e=#gclid=3")};
    bool matched = !label_session(settings, &arrival, &arrival, &scratch).is_unmapped;
    arena_free(&scratch);
    settings_release(settings);
    return matched;
}

static void each_operator_and_subject(void **state) {
    (void)state;
    static const char *const holds_and_fails[][2] = {
        {"{'source': 'ADOBE'}", "{'source': 'adob'}"},
        {"{'source': ['a','b','c','d','e','f','g','Adobe']}", "{'source': {'one_of': ['a','b','c','d','e','f','g']}}"},
        {"{'source_medium': 'adobe / (not set)'}", "{'source_medium': {'suffix': '/ email'}}"},
        {"{'campaign': {'prefix': 'été', 'suffix': 2026}}", "{'campaign': {'prefix': 'été', 'suffix': 2025}}"},
        {"{'content': {'contains': ['x', 'ER']}}", "{'term': {'regex': '.*'}}"},
        {"{'term': {'present': false}, 'medium': {'present': false}}", "{'source': {'present': false}}"},
        {"{'landing_path': {'regex': '^/sale/\\\\w$'}}", "{'landing_page': {'prefix': '/sale'}}"},
        {"{'url_param': {'ref': 'A B', 'e': {'present': false}}}", "{'url_param': {'gclid': {'present': true}}}"},
        {"{'click_id': 'msclkid'}", "{'click_id': 'fbclid'}"},
        {"{'any': [{'source': 'x'}, {'default_channel': 'unassigned'}]}", "{'any': [{'source': 'x'}, {'term': 'x'}]}"},
        {"{'all': [{'source': 'adobe'}, {'not': {'term': 'x'}}]}", "{'all': [{'source': 'adobe'}, {'term': 'x'}]}"},
        {"{'not': {'source': 'adobe', 'content': 'x'}}", "{'not': [{'content': 'x'}, {'source': 'adobe'}]}"},
    };
    for (size_t i = 0; i < COUNT_OF(holds_and_fails); i++) {
        if (!condition_holds(holds_and_fails[i][0])) fail_msg("should hold: %s", holds_and_fails[i][0]);
        if (condition_holds(holds_and_fails[i][1])) fail_msg("should fail: %s", holds_and_fails[i][1]);
    }
    assert_true(condition_holds("{}"));
}

#define RULE(when) "{'channels': {'rules': [{'channel': 'A', 'when': " when "}]}}"

static void rules_that_could_never_match_are_refused(void **state) {
    (void)state;
    assert_refused(RULE("{'sorce': 'a'}"), "channels.rules[0].when.sorce: unknown key; did you mean 'source'?");
    assert_refused(RULE("{'source': {'contain': 'a'}}"), "did you mean 'contains'?");
    assert_refused(RULE("{'source': []}"), "would never match");
    assert_refused(RULE("{'source': null}"), "not null");
    assert_refused(RULE("{'campaign': '(not set)'}"), "\"present\": false");
    assert_refused(RULE("{'source_medium': 'google/cpc'}"), "spaces around the slash");
    assert_refused(RULE("{'custom_channel': 'A'}"), "only channels.groups");
    assert_refused(RULE("{'any': {'source': 'a', 'medium': 'b'}}"), "an object for each alternative");
    assert_refused(RULE("{'url_param': 'gclid'}"), "must name parameters");
    assert_refused(RULE("{'term': {'regex': '(a)\\\\1'}}"), "when.term.regex: cannot use '(a)\\1': back-references");
}

static ga4_config *config_with_codes(void) {
    give_file("codes.csv", TEXT("Code,Activity,Media type\nC1,Spring,Print\nC2,Spring,Radio\nC3,Autumn,Print\n"));
    give_file("groups.csv", TEXT("activity,media_type,marketing_group_id\nspring,print,70\nSpring,Radio,71\n"));
    give_file("labels.csv", TEXT("marketing_group_id,channel,category\n70,Catalogue,Offline\n"));
    return config_from(
        "{'channels': {'response_code_parameters': ['rc', 'code'],"
        " 'rules': [{'channel': 'Mail', 'name': 'mail', 'when': {'medium': 'email'}},"
        "           {'channel': 'Tagged', 'when': {'medium': ['email', 'cpc']}}],"
        " 'groups': [{'group': 10, 'when': {'custom_channel': ['mail', 'catalogue']}}]},"
        "'lookups': [{'table': 'channels', 'file': 'codes.csv', 'key': {'name': 'response_code', 'from': 'code'}},"
        " {'table': 'channels', 'file': 'groups.csv', 'key': ['activity', 'media_type']},"
        " {'name': 'labels', 'table': 'channels', 'file': 'labels.csv', 'key': 'marketing_group_id',"
        "  'columns': [{'name': 'custom_channel', 'from': 'channel'}, 'category']}]}");
}

static void codes_reclassify_what_no_rule_maps(void **state) {
    (void)state;
    static const struct {
        const char *touch[4], *channel, *group, *rule;
    } cases[] = {
        {{"a", "email", NULL, "/?rc=C1"}, "Mail", "10", "mail"},
        {{"a", "cpc"}, "Tagged", "Unmapped", "channels.rules[1]"},
        {{"a", "print", NULL, "/?code=C3&RC=c1+"}, "Catalogue", "70", "lookup:labels"},
        {{NULL, NULL, NULL, "/?code=C2"}, "Unmapped", "71", NULL},
        {{NULL, NULL, NULL, "/?rc=C3"}, "Unmapped", "Unmapped", NULL},
        {{NULL, NULL, NULL, "/?rc="}, "Direct", "Unmapped", "fallback:direct"},
        {{"a"}, "Direct", "Unmapped", "fallback:direct"},
        {{"a", "referral"}, "Unmapped", "Unmapped", NULL},
    };
    ga4_config *config = config_with_codes();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_label(config, cases[i].touch, GA4_LABEL_CUSTOM_CHANNEL, cases[i].channel);
        assert_label(config, cases[i].touch, GA4_LABEL_MARKETING_GROUP, cases[i].group);
        assert_label(config, cases[i].touch, GA4_LABEL_MATCHED_RULE, cases[i].rule);
    }
    assert_int_equal(load_quoted(config, "{'channels': {'unmatched': 'default_channel', 'default_group': 99}}"),
                     GA4_OK);
    assert_label(config, TOUCH("a", "referral"), GA4_LABEL_CUSTOM_CHANNEL, "Referral");
    assert_label(config, TOUCH("a", "referral"), GA4_LABEL_MARKETING_GROUP, "99");
    ga4_config_free(config);
}

static void rules_see_the_chosen_touch(void **state) {
    (void)state;
    ga4_config *config = config_with_codes();
    const Settings *usual = settings_acquire(config);
    assert_int_equal(ga4_config_set(config, "channels.touch", "own"), GA4_OK);
    const Settings *own = settings_acquire(config);
    Arena scratch = {.memory = &usual->memory};
    TrafficSource direct = {touch_as_reported((Touch){0}), TEXT("Direct"), TEXT("/")};
    TrafficSource mail = {{.source = TEXT("a"), .medium = TEXT("email")}, TEXT("Email"), TEXT("/?rc=C1")};

    assert_string_equal(label_session(usual, &direct, &mail, &scratch).custom_channel.data, "Mail");
    Labels labels = label_session(own, &direct, &mail, &scratch);
    assert_string_equal(labels.custom_channel.data, "Catalogue");
    assert_true(text_equals(labels.response_code, TEXT("C1")) && !labels.code_is_unknown);
    direct.landing_page = TEXT("/?rc=ZZ");
    labels = label_session(own, &direct, &mail, &scratch);
    assert_true(text_equals(labels.response_code, TEXT("ZZ")) && labels.code_is_unknown && labels.is_unmapped);

    arena_free(&scratch);
    settings_release(usual);
    settings_release(own);
    ga4_config_free(config);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(google_rules_apply_in_order),
        cmocka_unit_test(every_listed_source_has_its_category),
        cmocka_unit_test(classify_reads_the_landing_page_as_a_session_does),
        cmocka_unit_test(each_operator_and_subject),
        cmocka_unit_test(rules_that_could_never_match_are_refused),
        cmocka_unit_test(codes_reclassify_what_no_rule_maps),
        cmocka_unit_test(rules_see_the_chosen_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
