/* Look-ups, and the CSV reader under them. */
#include "support/configs.h"
#include "support/testing.h"
#include "tables/joins.h"

enum { MARCH_2 = 20514 }; /* 2026-03-02 */

static void cells_are_read_as_people_write_them(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } numbers[] = {{"1,234.5", 1234.5},   {"1.234,5", 1234.5}, {"1 234,5", 1234.5},   {"1'234.5", 1234.5},
                   {"$1,234.50", 1234.5}, {"12,5 €", 12.5},    {"EUR 3", 3},          {"(2.5)", -2.5},
                   {"−2.5", -2.5},        {"3.2%", 0.032},     {"0,125", 0.125},      {"1.5E+03", 1500},
                   {"1,23,456", 123456},  {".5", 0.5},         {"1.234.567", 1234567}};
    Cell cell;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const char *problem = cell_parse(text_of(numbers[i].text), CELL_REAL, (Spelling){0}, &cell);
        if (problem || cell.real != numbers[i].value) fail_msg("%s", numbers[i].text);
    }
    static const char *const dates[] = {"2026-03-02",
                                        "20260302",
                                        "2026/3/2",
                                        "02.03.2026",
                                        "2-Mar-26",
                                        "Mon, Mar 2, 2026",
                                        "2026-03-02 00:00:00",
                                        "Monday, 2nd March 2026"};
    for (size_t i = 0; i < COUNT_OF(dates); i++) {
        if (cell_parse(text_of(dates[i]), CELL_DATE, (Spelling){0}, &cell) || cell.whole != MARCH_2) {
            fail_msg("%s", dates[i]);
        }
    }
    static const char *const neither[] = {"1.234", "02/03/2026", "12abc", "1.2K",
                                          "1,2,3", "2026-02-30", "1e999", "<10"};
    for (size_t i = 0; i < COUNT_OF(neither); i++) {
        assert_non_null(cell_parse(text_of(neither[i]), CELL_REAL, (Spelling){0}, &cell));
        assert_non_null(cell_parse(text_of(neither[i]), CELL_DATE, (Spelling){0}, &cell));
    }
}

static const Column *column_named(const Batch *batch, const char *name) {
    assert_true(ga4_column_index(batch->table, name) >= 0);
    return &batch->columns[ga4_column_index(batch->table, name)];
}

static void joins_are_typed_and_chained(void **state) {
    (void)state;
    give_file("console.csv", TEXT("Date,Page,Url Clicks,CTR\n2 Mar 2026,https://a/x,7,2.5%\n2 Mar 2026,https://a/X,8,\n"
                                  "Total,,15,\n"));
    give_file("weeks.csv", TEXT("date,week\n2026-03-02,09\n2026-03-03,10\n"));
    give_file("periods.csv", TEXT("week,starts,closed\n9.0,2026-03-01,Yes\n"));
    const Settings *settings = settings_from(
        "{'lookups': [{'file': 'console.csv', 'table': 'landing_pages',"
        "  'key': ['date', {'name': 'landing_page', 'from': 'Page'}],"
        "  'columns': [{'name': 'clicks', 'from': 'url clicks', 'type': 'int64'}, {'name': 'ctr', 'type': 'double'}]},"
        " {'file': 'weeks.csv', 'table': ['sessions', 'landing_pages'], 'key': 'date',"
        "  'columns': {'name': 'week', 'type': 'int64'}},"
        " {'file': 'periods.csv', 'table': 'landing_pages', 'key': 'week',"
        "  'columns': [{'name': 'starts', 'type': 'date'}, {'name': 'closed', 'type': 'bool'}]}]}");
    assert_int_equal(ga4_column_index(&settings->tables[TABLE_SESSIONS], "week"), SESSIONS_COLUMN_COUNT);
    Batch *batch = batch_new(&settings->tables[TABLE_LANDING_PAGES]);
    const char *pages[] = {"https://a/x", "https://a/x", "https://a/X", NULL};
    for (int i = 0; i < 4; i++) {
        Row row = batch_add_row(batch);
        set_date(row, COLUMN_DATE, MARCH_2 + (i == 0));
        set_text(row, LANDING_PAGES_LANDING_PAGE, text_of(pages[i]));
    }
    assert_true(batch_seal(batch) && join_lookups(settings, batch));

    const Column *clicks = column_named(batch, "clicks"), *ctr = column_named(batch, "ctr");
    assert_true(cell_is_null(clicks, 0) && cell_is_null(clicks, 3) && cell_is_null(ctr, 2));
    assert_true(cell_int(clicks, GA4_TYPE_INT64, 1) == 7 && cell_int(clicks, GA4_TYPE_INT64, 2) == 8);
    assert_true(cell_double(ctr, 1) == 0.025);
    assert_true(cell_is_null(column_named(batch, "starts"), 0));
    assert_int_equal(cell_int(column_named(batch, "starts"), GA4_TYPE_DATE, 3), MARCH_2 - 1);
    assert_true(cell_int(column_named(batch, "closed"), GA4_TYPE_BOOL, 3));
    batch_free(batch);
    settings_release(settings);
}

static void no_break_spaces_match_spaces(void **state) {
    (void)state;
    give_file("l.csv", TEXT("campaign,owner\nSpring\xC2\xA0Sale,Ann\nWinter sale,Bo\n"));
    const Settings *settings =
        settings_from("{'lookups': [{'file': 'l.csv', 'table': 'sessions', 'key': 'campaign'}]}");
    Arena scratch = {.memory = &settings->memory};
    const Lookup *lookup = settings->lookups->items;
    assert_int_equal(lookup_find(lookup, &(Cell){.text = TEXT("spring sale")}, &scratch)->line, 2);
    assert_int_equal(lookup_find(lookup, &(Cell){.text = TEXT("Winter\xE2\x80\xAFsale")}, &scratch)->line, 3);
    assert_null(lookup_find(lookup, &(Cell){.text = TEXT("Wintersale")}, &scratch));
    arena_free(&scratch);
    settings_release(settings);
}

#define LOOKUP(table, key) "{'lookups': [{'file': 'l.csv', 'table': '" table "', 'key': '" key "'}]}"

static void lookups_that_could_mislead_are_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"country,x\nPeru,1\n\n PERU ,1\n", LOOKUP("sessions", "country"),
         "line 4: duplicate key 'PERU', first on line 2"},
        {"date,x\n2026-03-02,1\n20260302,2\n", LOOKUP("sessions", "date"), "duplicate key"},
        {"country,x\nCosta Rica,1\nCosta\xC2\xA0Rica,1\n", LOOKUP("sessions", "country"), "line 3: duplicate key"},
        {"country,x\n,1\n", LOOKUP("sessions", "country"), "the key 'country' is empty"},
        {"country,City\n", LOOKUP("sessions", "country"), "sessions already has a column 'city'"},
        {"country,x\n", LOOKUP("sessions", "contry"), "did you mean 'country'?"},
        {"revenue,x\n", LOOKUP("sessions", "revenue"), "a key must be text"},
        {"source,custom_channel\n", LOOKUP("channels", "source"), "only if its key is response_code"},
        {"response_code,x\n", LOOKUP("channels", "response_code"), "response_code_parameters"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        give_file("l.csv", text_of(cases[i][0]));
        assert_refused(cases[i][1], cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_read_as_people_write_them),
        cmocka_unit_test(joins_are_typed_and_chained),
        cmocka_unit_test(no_break_spaces_match_spaces),
        cmocka_unit_test(lookups_that_could_mislead_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
