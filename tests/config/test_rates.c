/* `currency.report` and `currency.rates`. */
#include "config/money/currency.h"
#include "support/configs.h"
#include "support/testing.h"

enum { MARCH_2 = 20514 }; /* 2026-03-02, a Monday */

/* Laid out as the ECB's history is. */
#define HISTORY "Date,USD,JPY,CYP,GBP,\n2026-03-02,1.25,160,N/A,N/A,\n2026-02-27,1.5,150,N/A,0.75,\n"
#define IN(code) "{'currency': {'report': '" code "', 'rates': 'r.csv'}}"

static double converted(const Settings *settings, int32_t date, const char *currency, double amount) {
    Money money = {text_of(currency), amount};
    Error error;
    if (to_report_currency(settings, date, &money, &error) != GA4_OK) fail_msg("%s", error.message);
    assert_true(text_equals(money.currency, settings->currency.report));
    return money.amount;
}

static void assert_no_rate(const Settings *settings, int32_t date, const char *currency, const char *expected) {
    Error error;
    assert_int_equal(to_report_currency(settings, date, &(Money){text_of(currency), 1}, &error), GA4_BAD_CONFIG);
    if (!strstr(error.message, expected)) fail_msg("%s", error.message);
}

static void a_date_takes_the_latest_rate_of_its_week(void **state) {
    (void)state;
    give_file("r.csv", TEXT(HISTORY));
    const Settings *settings = settings_from(IN("usd"));
    assert_true(converted(settings, MARCH_2, "EUR", 100) == 125);
    assert_true(converted(settings, MARCH_2 - 1, "EUR", 100) == 150);
    assert_true(converted(settings, MARCH_2 + 7, "JPY", 320) == 2.5);
    assert_true(converted(settings, MARCH_2, "GBP", 3) == 5);
    assert_true(converted(settings, MARCH_2 + 99, "USD", 3) == 3 && converted(settings, MARCH_2, "AED", 0) == 0);
    assert_no_rate(settings, MARCH_2 + 8, "JPY", "r.csv has no rate for JPY on 2026-03-10 or in the week before");
    assert_no_rate(settings, MARCH_2 - 4, "EUR", "no rate for USD on 2026-02-26");
    assert_no_rate(settings, MARCH_2, "CYP", "no rate for CYP on 2026-03-02");
    assert_no_rate(settings, MARCH_2, "AED", "no rate for AED on 2026-03-02");
    Money unnamed = {NO_TEXT, 7};
    assert_int_equal(to_report_currency(settings, MARCH_2, &unnamed, &(Error){0}), GA4_OK);
    assert_true(!unnamed.currency.data && unnamed.amount == 7);
    settings_release(settings);

    give_file("r.csv", TEXT("Tag;eur\n02.03.2026;0,8\n"));
    settings = settings_from("{'currency': {'report': 'EUR', 'rates': {'file': 'r.csv', 'base': 'USD'}}}");
    assert_true(converted(settings, MARCH_2, "USD", 10) == 8);
    settings_release(settings);
}

static void a_longer_history_changes_only_its_new_dates(void **state) {
    (void)state;
    give_file("r.csv", TEXT(HISTORY));
    const Settings *before = settings_from(IN("USD"));
    give_file("r.csv", TEXT(HISTORY "2026-03-03,1.3,160,N/A,N/A,\n"));
    const Settings *after = settings_from(IN("USD")), *other = settings_from(IN("JPY"));
    assert_true(before->fingerprint == after->fingerprint && other->fingerprint != after->fingerprint);
    assert_true(rates_digest(before, MARCH_2) == rates_digest(after, MARCH_2));
    assert_true(rates_digest(before, MARCH_2 + 1) != rates_digest(after, MARCH_2 + 1));
    settings_release(before);
    settings_release(after);
    settings_release(other);
}

static void rates_that_could_mislead_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"date,GBP\n2026-03-02,1\n", "line 1: there is no column USD"},
        {"date,USD,EUR\n2026-03-02,1,0.8\n", "line 2: the rates are taken to be for one EUR"},
        {"date,USD\n2026-03-02,1.2\n20260302,1.3\n", "line 3: repeats the date of line 2"},
        {"date,USD\n2026-03-02,0\n", "'0' cannot be a rate for USD"},
        {"date,currency,rate\n2026-03-02,USD,1.2\n", "found no rates"},
        {"date;USD\n2026-03-02;1,234\n", "is ambiguous"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        give_file("r.csv", text_of(cases[i][0]));
        assert_refused(IN("USD"), cases[i][1]);
    }
    assert_refused("{'currency': {'rates': 'r.csv'}}", "set currency.report first");
    assert_refused("{'currency': {'report': 'euro'}}", "'EURO' is not a currency code");
#define WITH_SPEND "{'currency': {'report': 'USD'}, 'spend': [{'file': 's.csv', 'source': 'a', 'medium': 'b'}]}"
    give_file("s.csv", TEXT("date,cost\n2026-03-02,5\n"));
    assert_refused(WITH_SPEND, "line 2: a cost in no currency cannot be converted");
    give_file("s.csv", TEXT("date,cost\n2026-03-02,$5\n2026-03-03,€5\n"));
    assert_refused(WITH_SPEND, "line 3: EUR on 2026-03-03 needs a rate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_date_takes_the_latest_rate_of_its_week),
        cmocka_unit_test(a_longer_history_changes_only_its_new_dates),
        cmocka_unit_test(rates_that_could_mislead_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
