/* The scanner against cJSON, on generated JSON and on every path. */
#include "support/cjson_oracle.h"
#include "support/deliver.h"
#include "support/traffic.h"

#include <stdio.h>

static const Memory MALLOC;

typedef struct {
    Buffer json;
    uint64_t state;
    bool is_spaced;
} Author;

static size_t below(Author *author, size_t bound) {
    author->state = author->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(author->state >> 33) % bound;
}

#define ADD_ONE_OF(author, choices) add_quoted(&(author)->json, (choices)[below(author, COUNT_OF(choices))])

static void add_token(Author *author, const char *token) {
    static const char *const spaces[] = {"", "", " ", "\n  ", "\t", "\r\n"};
    add_quoted(&author->json, token);
    if (author->is_spaced) ADD_ONE_OF(author, spaces);
}

/* Runs of every length put each kind of character at every place in a vector. */
static void add_string(Author *author) {
    static const char *const pieces[] = {"",     "\\'",     "\\\\",    "\\/", "\\n\\t\\b\\f\\r", "é",    "€",    "😀",
                                         "\x7F", "\\u00e9", "\\u001F", "},{", "\\ud83d\\uDE00",  "\xFF", "\xC3", "[:"};
    add_quoted(&author->json, "'");
    for (size_t count = below(author, 4); count > 0; count--) {
        add_repeated(&author->json, "x", below(author, 70));
        ADD_ONE_OF(author, pieces);
    }
    add_token(author, "'");
}

static void add_leaf(Author *author, ValueType type) {
    static const char *const integers[] = {"0",
                                           "-1",
                                           "'7'",
                                           "'-9223372036854775808'",
                                           "'9223372036854775807'",
                                           "1609459200.0",
                                           "1e3",
                                           "'-1791687472713826038'",
                                           "123456789"};
    static const char *const reals[] = {"0.1",    "-2.5E-7", "'1.0E-4'", "'NaN'", "1.7976931348623157e308",
                                        "5e-324", "22"};
    static const char *const truths[] = {"true", "false", "'true'", "'false'"};
    if (type == VALUE_INT) ADD_ONE_OF(author, integers);
    if (type == VALUE_DOUBLE) ADD_ONE_OF(author, reals);
    if (type == VALUE_BOOL) ADD_ONE_OF(author, truths);
    if (type == VALUE_TEXT && below(author, 8)) {
        add_string(author);
    } else if (type == VALUE_TEXT) {
        add_token(author, below(author, 2) ? "12.50" : "true");
    }
}

static void add_members(Author *author, FieldId parent, size_t count);

static void add_value(Author *author, FieldId field) {
    if (below(author, 10) == 0) {
        add_token(author, "null");
    } else if (field_names_a_user(field)) {
        add_string(author);
    } else if (field_is_leaf(field)) {
        add_leaf(author, FIELDS[field].type);
    } else if (FIELDS[field].type == VALUE_RECORD) {
        add_token(author, "{");
        add_members(author, field, below(author, 4));
    } else {
        add_token(author, "[");
        for (size_t count = below(author, 4); count > 0; count--) {
            add_token(author, "{");
            add_members(author, field, below(author, 4));
            if (count > 1) add_token(author, ",");
        }
        add_token(author, "]");
    }
}

/* In any order, some twice, some unknown; then the closing brace. */
static void add_members(Author *author, FieldId parent, size_t count) {
    for (; count > 0; count--) {
        FieldId field;
        do {
            field = (FieldId)below(author, FIELD_COUNT);
        } while (FIELDS[field].parent != parent || field == FIELD_EVENT_DATE || field == FIELD_EVENT_TIMESTAMP ||
                 field == FIELD_EVENT_NAME);
        const char *dot = strrchr(FIELDS[field].path.data, '.'), *key = dot ? dot + 1 : FIELDS[field].path.data;
        size_t spelling = below(author, 20);
        if (spelling == 0) {
            buffer_printf(&author->json, "\"\\u%04x%s\"", key[0], key + 1);
        } else {
            buffer_printf(&author->json, "\"%s%s\"", key, spelling == 1 ? "_new" : "");
        }
        add_token(author, "");
        add_token(author, ":");
        add_value(author, field);
        if (count > 1) add_token(author, ",");
    }
    add_token(author, "}");
}

static Text write_event(Author *author) {
    author->json.size = 0;
    author->is_spaced = below(author, 3) == 0;
    add_token(author, "{'event_name':'a',");
    add_members(author, FIELD_ROOT, 1 + below(author, 12));
    return buffer_text(&author->json);
}

static Verdict judge(Oracle *oracle, Text json) {
    Verdict verdict = oracle_judge(oracle, json);
    if (verdict.disagreement) fail_msg("%s: %.*s", verdict.disagreement, TEXT_ARGS(json));
    return verdict;
}

static void generated_events_read_as_cjson_reads_them(void **state) {
    (void)state;
    Oracle *oracle = oracle_new();
    Author author = {{.memory = &MALLOC}, 1, false};
    for (int i = 0; i < 2000; i++) assert_int_equal(judge(oracle, write_event(&author)).compared, 1);
    buffer_free(&author.json);
    oracle_free(oracle);
}

static void one_wrong_byte_is_judged_as_cjson_judges_it(void **state) {
    (void)state;
    static const char bytes[] = "\"\\{}[],: \n0-e.tn\0\x1F\x80";
    Oracle *oracle = oracle_new();
    Author author = {{.memory = &MALLOC}, 2, false};
    int refused = 0;
    for (int i = 0; i < 2000; i++) {
        Text json = write_event(&author);
        judge(oracle, json);
        size_t at = below(&author, json.length);
        author.json.data[at] = bytes[below(&author, sizeof bytes - 1)];
        refused += judge(oracle, json).events == 0;
    }
    assert_in_range(refused, 200, 1800);
    buffer_free(&author.json);
    oracle_free(oracle);
}

static void export_rows_read_as_cjson_reads_them(void **state) {
    (void)state;
    Oracle *oracle = oracle_new();
    const unsigned dialects[] = {SHOP_BQ_EXTRACT, SHOP_CONSOLE | SHOP_SORTED_KEYS, SHOP_PRETTY | SHOP_BARE_INTEGERS};
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        shop_options options = shop_defaults();
        options.events = 150;
        options.dialect = dialects[i];
        Traffic traffic = traffic_of(options);
        for (const shop_event *event = traffic.events; event < traffic.events + traffic.count; event++) {
            assert_int_equal(judge(oracle, (Text){event->json, event->length}).compared, 1);
        }
        traffic_free(&traffic);
    }
    oracle_free(oracle);
}

/* cJSON takes most of these, so the grammar decides. */
static void what_is_not_json_is_refused(void **state) {
    (void)state;
    const char *const values[] = {"01",    "1.", ".5",   "+1",   "1e",       "-",     "tru",   "nul",     "'\t'",
                                  "'\\x'", "",   "[1,]", "[,1]", "{'a':1,}", "{a:1}", "{'a'}", "'\\u12'", "1 2"};
    Oracle *oracle = oracle_new();
    for (size_t i = 0; i < 2 * COUNT_OF(values); i++) {
        Buffer json = {.memory = &MALLOC};
        add_quoted(&json, i % 2 ? "{'event_name':'a','user_id':" : "{'event_name':'a','new':");
        add_quoted(&json, values[i / 2]);
        add_quoted(&json, "}");
        if (judge(oracle, buffer_text(&json)).events) fail_msg("%s was taken", values[i / 2]);
        buffer_free(&json);
    }
    oracle_free(oracle);
}

static void braces_are_counted_alike_on_every_path(void **state) {
    (void)state;
    Author author = {{.memory = &MALLOC}, 3, false};
    for (int i = 0; i < 100; i++) {
        Text json = text_trim(write_event(&author));
        PathNames paths = scan_path_names();
        for (const char **name = paths.names; *name; name++) {
            for (size_t length = 1; length <= json.length; length++) {
                assert_int_equal(scan_path(*name)->is_balanced((Text){json.data, length}), length == json.length);
            }
        }
    }
    buffer_free(&author.json);
}

static void every_path_gives_the_same_tables(void **state) {
    (void)state;
    shop_options options = shop_defaults();
    options.events = 400;
    Traffic traffic = traffic_of(options);
    PathNames paths = scan_path_names();
    Collector *runs[COUNT_OF(paths.names)];
    size_t count = 0;
    for (; paths.names[count]; count++) {
        char config[64];
        snprintf(config, sizeof config, "{'scanner': '%s'}", paths.names[count]);
        print_message("%s\n", paths.names[count]);
        runs[count] = collect(config, NULL);
        push_traffic_in_bulk(runs[count], &traffic);
        collect_finish(runs[count]);
        assert_int_equal(row_count(runs[count], "events"), 400);
        assert_same_tables(runs[0], runs[count], ALL_TABLES);
    }
#if defined(__x86_64__) || defined(__aarch64__)
    assert_true(count >= 2);
#endif
    while (count) collect_free(runs[--count]);
    traffic_free(&traffic);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_events_read_as_cjson_reads_them),
        cmocka_unit_test(one_wrong_byte_is_judged_as_cjson_judges_it),
        cmocka_unit_test(export_rows_read_as_cjson_reads_them),
        cmocka_unit_test(what_is_not_json_is_refused),
        cmocka_unit_test(braces_are_counted_alike_on_every_path),
        cmocka_unit_test(every_path_gives_the_same_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
