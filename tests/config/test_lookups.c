/* Look-ups, spend files, and the CSV reader under both. */
#include "support/configs.h"
#include "support/testing.h"
#include "tables/joins.h"

#include <iconv.h>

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
        const char *problem = cell_parse(text_of(numbers[i].text), GA4_TYPE_DOUBLE, (Spelling){0}, &cell);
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
        if (cell_parse(text_of(dates[i]), GA4_TYPE_DATE, (Spelling){0}, &cell) || cell.whole != MARCH_2) {
            fail_msg("%s", dates[i]);
        }
    }
    static const char *const neither[] = {"1.234", "02/03/2026", "12abc", "1.2K",
                                          "1,2,3", "2026-02-30", "1e999", "<10"};
    for (size_t i = 0; i < COUNT_OF(neither); i++) {
        assert_non_null(cell_parse(text_of(neither[i]), GA4_TYPE_DOUBLE, (Spelling){0}, &cell));
        assert_non_null(cell_parse(text_of(neither[i]), GA4_TYPE_DATE, (Spelling){0}, &cell));
    }
}

#define SPEND(more) "{'spend': [{'file': 's.csv', 'source': 'Google', 'medium': 'CPC'" more "}]}"

/* Each file says: on 2 March, "Spring, EU" cost 1234.5 euros for 1,200 clicks; on the 13th, Brand cost 2. */
static void assert_spend(Text file, const char *json) {
    give_file("s.csv", file);
    const Settings *settings = settings_from(json);
    const SpendRow *rows = settings->spend.items;
    assert_int_equal(settings->spend.count, 2);
    assert_string_equal(rows[0].source.data, "google");
    assert_string_equal(rows[0].medium.data, "cpc");
    assert_string_equal(rows[0].campaign.data, "Spring, EU");
    assert_string_equal(rows[0].currency.data, "EUR");
    assert_true(rows[0].date == MARCH_2 && rows[0].cost == 1234.5 && rows[0].clicks == 1200);
    assert_true(rows[1].date == MARCH_2 + 11 && rows[1].cost == 2 && rows[1].clicks == 0);
    settings_release(settings);
}

static void spend_layouts_give_the_same_rows(void **state) {
    (void)state;
    assert_spend(TEXT("date,source,medium,campaign,currency,cost,clicks\n"
                      "2026-03-02,GOOGLE,cpc,\"Spring, EU\",eur,1234.5,1200\n2026-03-13,google,cpc,Brand,EUR,2"),
                 "{'spend': [{'file': 's.csv'}]}");
    assert_spend(TEXT("\xEF\xBB\xBFsep=;\r\nSpend \"March;;\r\n;;\r\n Tag ;CAMPAIGN;Kosten;Clicks;\r\n"
                      "02/03/2026;Spring, EU;1.234,50;1.200;\r\n;;;;\r\n13/03/2026;Brand;2;;\r\nTotal;;1.236,50;;\r\n"),
                 SPEND(", 'currency': 'EUR', 'headers': {'date': 'tag', 'cost': 'Kosten'}"));
    assert_spend(TEXT("Reporting starts,Reporting ends,Campaign name,Amount spent (EUR),Link clicks\n"
                      "2026-03-02,2026-03-13,,1236.5,1200\n2026-03-02,2026-03-02,\"Spring, EU\",1234.5,1200\n"
                      "2026-03-13,2026-03-13,Brand,2,\n"),
                 SPEND(""));

    char report[] = "Campaign report\n\"March 2, 2026 - March 13, 2026\"\n"
                    "Day\tCampaign status\tCampaign\tCurrency code\tCost\tCost / conv.\tClicks\tImpr.\n"
                    "2026-03-02\tEnabled\tSpring, EU\tEUR\t\"1,234.50\"\t0\t\"1,200\"\t9\n"
                    "2026-03-13\tPaused\tBrand\tEUR\t2.00\t0\t --\t9\n"
                    "2026-03-13\tTotal: Account\t --\tEUR\t2.00\t0\t0\t9\n";
    char utf16[2 * sizeof report], *from = report, *to = utf16;
    size_t left = strlen(report), room = sizeof utf16;
    to = mempcpy(to, "\xFF\xFE", 2);
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    assert_spend(text_between(utf16, to), SPEND(""));
}

static void unclear_spend_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"date,cost\n02/03/2026,1\n", "s.csv: line 2: '02/03/2026' in the column 'date' is ambiguous"},
        {"date,cost\n13/03/2026,1\n03/14/2026,1\n", "line 3: '03/14/2026' in the column 'date' has day and month"},
        {"date;cost\n2026-03-02;1.234\n", "set \"decimal\""},
        {"date;cost\n2026-03-02;1.5\n2026-03-03;1,5\n", "does not fit the decimal mark"},
        {"date,cost\n2026-03-02,1,5\n", "line 2: has 3 cells but the header has 2"},
        {"date,campaign,cost\n2026-03-02,\"a\nb\",1\n,c,1\n", "line 4: the date is empty"},
        {"date,cost\n2026-03-02,\"1\n", "not closed"},
        {"Report\nweek,cost\n", "line 2: found no header with a column 'date'; the nearest is 'week,cost'"},
        {"date,cost,Cost\n", "two columns are called 'Cost'"},
        {"date,cost,brand\n2026-03-02,1,south\n", "'south' is not the name of one of the brands"},
        {"date,cost\n2026-03-02,1e300\n", "too large"},
        {"Reporting starts,Reporting ends,Spend\n2026-03-01,2026-03-31,1\n", "breakdown by day"},
        {"date,campaign,cost\n2026-03-02,\xE9t\xE9,1\n", "line 2: the encoding is not UTF-8"},
        {"PK\3\4\xFF", "workbook"},
        {"", "found no header"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        give_file("s.csv", text_of(cases[i][0]));
        assert_refused(SPEND(""), cases[i][1]);
    }
    give_file("s.csv", TEXT("Day,Campaign name,Amount spent (EUR)\n2026-03-02,A,1\n2026-03-02,,x\n"));
    assert_refused(SPEND(""), "line 3: 'x'"); /* only a first row without a campaign is Meta's total */
    give_file("s.csv", TEXT("date;cost\n02/03/2026;1.234\n"));
    assert_refused("{'spend': [{'file': 's.csv', 'date_order': 'dmy'}]}", "there is no source");
    const Settings *settings = settings_from(SPEND(", 'decimal': 'comma', 'date_order': 'dmy'"));
    assert_true(settings->spend.items[0].cost == 1234 && settings->spend.items[0].date == MARCH_2);
    settings_release(settings);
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

#define LOOKUP(table, key) "{'lookups': [{'file': 'l.csv', 'table': '" table "', 'key': '" key "'}]}"

static void lookups_that_could_mislead_are_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"country,x\nPeru,1\n\n PERU ,1\n", LOOKUP("sessions", "country"),
         "line 4: duplicate key 'PERU', first on line 2"},
        {"date,x\n2026-03-02,1\n20260302,2\n", LOOKUP("sessions", "date"), "duplicate key"},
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
        cmocka_unit_test(spend_layouts_give_the_same_rows),
        cmocka_unit_test(unclear_spend_is_refused),
        cmocka_unit_test(joins_are_typed_and_chained),
        cmocka_unit_test(lookups_that_could_mislead_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
