/* Numbers and dates, held against libc in the C locale and against literals. */
#include "base/date.h"
#include "base/hash.h"
#include "base/number.h"
#include "support/testing.h"

#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 60000 };

static uint64_t draw(uint64_t *counter) {
    return hash_number(++*counter, 7);
}

/* Without a NUL or spare room, so that a sanitizer sees any read outside. */
static Text exact_copy(const char *string) {
    Text text = text_of(string);
    char *copy = malloc(text.length + !text.length);
    assert_non_null(copy);
    return (Text){memcpy(copy, text.data, text.length), text.length};
}

static void expect_int(const char *string, int64_t expected) {
    Text text = exact_copy(string);
    int64_t value = 0;
    if (!parse_int(text, &value) || value != expected) fail_msg("%s read as %" PRId64, string, value);
    free((void *)text.data);
}

static void expect_as_strtod(const char *string) {
    Text text = exact_copy(string);
    double value = 0, expected = strtod(string, NULL);
    bool read = parse_double(text, &value);
    if (isinf(expected) ? read : !read || load64(&value) != load64(&expected)) fail_msg("%s read as %a", string, value);
    free((void *)text.data);
}

static void expect_written(double value, const char *expected) {
    char text[NUMBER_TEXT_MAX];
    *format_double(text, value) = '\0';
    assert_string_equal(text, expected);
}

static void integers_of_every_length_match_libc(void **state) {
    (void)state;
    for (uint64_t counter = 0, round = 0; round < ROUNDS; round++) {
        int64_t value = round < 2 ? INT64_MIN + (int64_t)round : (int64_t)draw(&counter) >> (round % 64);
        char expected[NUMBER_TEXT_MAX], text[NUMBER_TEXT_MAX];
        snprintf(expected, sizeof expected, "%" PRId64, value);
        *format_int(text, value) = '\0';
        assert_string_equal(text, expected);
        expect_int(expected, value);
    }
}

static void an_integer_may_have_a_fraction_or_exponent_that_keeps_it_whole(void **state) {
    (void)state;
    expect_int("+7", 7);
    expect_int("-0.0", 0);
    expect_int("1.6e9", 1600000000);
    expect_int("1200E-2", 12);
    expect_int("0e99999999999999999999999", 0);
    expect_int("0000000000000000000000000012.000000000000000000000000", 12);
    expect_int("9.223372036854775807e+18", INT64_MAX);
    expect_int("-92233720368547758080e-1", INT64_MIN);
    const char *refused[] = {"1.5", "9223372036854775808",      "-9223372036854775809", "18446744073709551617", "1e19",
                             "NaN", "1.0000000000000000000001", "1e-99999999999"};
    int64_t value;
    for (size_t i = 0; i < COUNT_OF(refused); i++) assert_false(parse_int(text_of(refused[i]), &value));
}

static void what_is_no_number_is_refused(void **state) {
    (void)state;
    const char *refused[] = {NULL, "", "-", ".", "e5", "1e", "1e+", "--1", " 1", "1 ", "1,5", "1.2.3", "0x10", "infin"};
    int64_t whole;
    double real;
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(parse_int(text_of(refused[i]), &whole));
        assert_false(parse_double(text_of(refused[i]), &real));
    }
    for (size_t length = 1; length <= 18; length++) {
        for (size_t i = 0; i < length * 256; i++) {
            char text[] = "109010901090109010", byte = (char)(i % 256);
            if (byte && strchr("0123456789+-.eE", byte)) continue;
            text[i / 256] = byte;
            assert_false(parse_int((Text){text, length}, &whole));
            assert_false(parse_double((Text){text, length}, &real));
        }
    }
}

static void doubles_are_read_as_strtod_reads_them(void **state) {
    (void)state;
    const char *edges[] = {"-0",
                           ".5",
                           "5.",
                           "9007199254740993",
                           "9007199254740993.0",
                           "4503599627370497.5",
                           "1e23",
                           "1.7976931348623158e308",
                           "1.7976931348623159e308",
                           "2.4703282292062328e-324",
                           "1e-400",
                           "1e99999999999999999999",
                           "1e-99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(edges); i++) expect_as_strtod(edges[i]);
    char text[1200];
    for (int last = 0; last < 2; last++) {
        snprintf(text, sizeof text, "9007199254740993.%01000d", last);
        expect_as_strtod(text);
    }
    for (uint64_t counter = 0, round = 0; round < 4 * ROUNDS; round++) {
        size_t length = 2 + draw(&counter) % 24;
        for (size_t i = 0; i < length; i++) text[i] = (char)('0' + draw(&counter) % 10);
        text[draw(&counter) % length] = '.';
        int range = round % 8 ? 20 : 340;
        snprintf(text + length, 16, "e%d", (int)(draw(&counter) % (uint64_t)(2 * range)) - range);
        if (round % 2) text[length] = '\0';
        expect_as_strtod(text);
    }
    double value;
    assert_true(parse_double(TEXT("nAn"), &value) && isnan(value));
    assert_true(parse_double(TEXT("Infinity"), &value) && value > DBL_MAX);
    assert_true(parse_double(TEXT("-INF"), &value) && value < -DBL_MAX);
}

static int significant_digits(const char *text) {
    int count = 0, through_last = 0;
    for (; *text && *text != 'e'; text++) {
        if (is_digit(*text) && (count || *text != '0')) count++;
        if (*text > '0') through_last = count;
    }
    return through_last;
}

static void expect_shortest_and_nearest(double value) {
    char text[NUMBER_TEXT_MAX], other[64];
    *format_double(text, value) = '\0';
    if (strtod(text, NULL) != value) fail_msg("%a written as %s", value, text);
    int count = significant_digits(text);
    snprintf(other, sizeof other, "%.*e", count - 2, value);
    if (count > 1 && strtod(other, NULL) == value) fail_msg("%s is longer than %s", text, other);
    snprintf(other, sizeof other, "%.*e", count - 1, value);
    if (strtod(other, NULL) == value && strtold(other, NULL) != strtold(text, NULL)) fail_msg("%s for %s", text, other);
}

static void doubles_are_written_shortest(void **state) {
    (void)state;
    for (int exponent = -1074; exponent < 1024; exponent++) expect_shortest_and_nearest(ldexp(1, exponent));
    for (uint64_t counter = 0, round = 0; round < ROUNDS; round++) {
        double mantissa = (double)(draw(&counter) >> 11 | 1);
        expect_shortest_and_nearest(ldexp(mantissa, (int)(round % 100) - 90));
        expect_shortest_and_nearest((double)(1 + (draw(&counter) >> (10 + round % 50))) / pow(10, (double)(round % 9)));
        if (round % 16 == 0) expect_shortest_and_nearest(ldexp(mantissa, (int)(draw(&counter) % 2040) - 1074));
    }
}

static void doubles_are_laid_out_alike_in_any_locale(void **state) {
    (void)state;
    const char *locales[] = {"de_DE.UTF-8", "C"};
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        if (!setlocale(LC_ALL, locales[i])) continue;
        expect_written(22, "22");
        expect_written(-0.0, "-0.0");
        expect_written(0.1 + 0.2, "0.30000000000000004");
        expect_written(1e20, "100000000000000000000");
        expect_written(1e21, "1e+21");
        expect_written(1e-6, "0.000001");
        expect_written(-1.5e-7, "-1.5e-7");
        expect_written(0x1p-44, "5.684341886080802e-14");
        expect_written(-DBL_MAX, "-1.7976931348623157e+308");
        expect_written(0x1p-1074, "5e-324");
        expect_written(-NAN, "NaN");
        expect_written(-INFINITY, "-Infinity");
        double value;
        assert_true(parse_double(TEXT("1.5e300"), &value) && value == 1.5e300);
    }
}

static void dates_and_times_match_gmtime(void **state) {
    (void)state;
    uint64_t counter = 0;
    for (int32_t date = FIRST_DATE; date <= LAST_DATE; date += date > -30000 && date < 50000 ? 1 : 97) {
        int64_t of_day = (int64_t)(draw(&counter) % MICROS_PER_DAY);
        time_t seconds = (time_t)date * 86400 + of_day / MICROS_PER_SECOND;
        struct tm t;
        assert_non_null(gmtime_r(&seconds, &t));
        char expected[96], text[28];
        snprintf(expected, sizeof expected, "%04d-%02d-%02dT%02d:%02d:%02d.%06dZ", t.tm_year + 1900, t.tm_mon + 1,
                 t.tm_mday, t.tm_hour, t.tm_min, t.tm_sec, (int)(of_day % MICROS_PER_SECOND));
        *format_timestamp(text, date * MICROS_PER_DAY + of_day) = '\0';
        assert_string_equal(text, expected);
        int32_t dashed, compact;
        assert_true(parse_date(text_between(text, format_date(text, date)), &dashed) && dashed == date);
        assert_true(parse_date(text_between(text, format_compact_date(text, date)), &compact) && compact == date);
    }
}

static void impossible_dates_are_refused(void **state) {
    (void)state;
    const char *refused[] = {"",         "20260229",   "19000229", "20261301",   "20260001",  "20260100", "20260431",
                             "00000101", "2026/03/02", "2026-3-2", "2026-03-0x", "202603021", "2026030:"};
    int32_t date;
    for (size_t i = 0; i < COUNT_OF(refused); i++) assert_false(parse_date(text_of(refused[i]), &date));
    assert_true(parse_date(TEXT("9999-12-31"), &date) && date == LAST_DATE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_of_every_length_match_libc),
        cmocka_unit_test(an_integer_may_have_a_fraction_or_exponent_that_keeps_it_whole),
        cmocka_unit_test(what_is_no_number_is_refused),
        cmocka_unit_test(doubles_are_read_as_strtod_reads_them),
        cmocka_unit_test(doubles_are_written_shortest),
        cmocka_unit_test(doubles_are_laid_out_alike_in_any_locale),
        cmocka_unit_test(dates_and_times_match_gmtime),
        cmocka_unit_test(impossible_dates_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
