#include "base/buffer.h"
#include "base/fold.h"
#include "base/hash.h"
#include "formats/regex/regex.h"
#include "support/testing.h"

#include <regex.h>

static const Memory MEMORY;

static bool matches(const char *pattern, Text text) {
    Arena arena = {.memory = &MEMORY};
    const Regex *regex;
    Error error;
    if (regex_compile(text_of(pattern), &arena, &regex, &error) != GA4_OK) fail_msg("%s", error.message);
    bool found = regex_matches(regex, folded(text, &arena));
    arena_free(&arena);
    return found;
}

static void shorthands_mean_what_users_expect(void **state) {
    (void)state;
    static const char *const pattern_hit_miss[][3] = {
        {"^\\d+$", "2026", "ddd"},
        {"(?i)^E-?mail$", "e-MAIL", "emails"},
        {"^\\w+\\s\\S$", "Größe_1 x", "a-b x"},
        {"^[\\d\\-_]+$", "1-_", "\\"},
        {"^[^\\W_]+$", "añ1", "a_"},
        {"^\\D\\W$", "a-", "1-"},
        {"\\bsale\\b", "big-sale", "wholesale"},
        {"a\\B", "ab", "a"},
        {"^(?:a|b)+?c$", "abc", "c"},
        {"^caf.$", "CAFÉ", "cafés"},
        {"^[А-Я]+$", "привет", "privet"},
        {"^[^É]$", "e", "é"},
        {"^[[:upper:]][[:digit:]][]a]$", "é1]", "11]"},
        {"a\\.b\\/", "a.b/", "axb/"},
        {"^(a{40}b){2}$|x", "x", "ab"},
        {"^$", "", "a"},
    };
    for (size_t i = 0; i < COUNT_OF(pattern_hit_miss); i++) {
        const char *const *row = pattern_hit_miss[i];
        if (!matches(row[0], text_of(row[1])) || matches(row[0], text_of(row[2]))) fail_msg("%s", row[0]);
    }
}

static void traps_are_refused_with_the_mend(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"(a)\\1", "back-references"}, {"a(?!b)", "look-ahead"},       {"*sale*", "write .*"},
        {"a++", "nothing to repeat"},  {"[:digit:]", "two pairs"},     {"\\p{L}", "unknown escape"},
        {"a|", "stray '|'"},           {"(a", "not closed"},           {"a)", "has no '('"},
        {"[a", "not closed"},          {"[z-a]", "upwards"},           {"a{3,1}", "write a count"},
        {"a{999}", "255 at most"},     {"(a{255}){255}", "over 1023"}, {"(((){255}){255}){255}", "over 1023"},
        {"a\\", "backslash"},          {"\bsale", "backspace"},        {"[[:vowel:]]", "unknown class"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {.memory = &MEMORY};
        const Regex *regex;
        Error error = {0};
        regex_compile(text_of(cases[i][0]), &arena, &regex, &error);
        if (!strstr(error.message, cases[i][1])) fail_msg("%s gave '%s'", cases[i][0], error.message);
        arena_free(&arena);
    }
}

/* A matcher that backtracks, or starts again at each character, would not finish. */
static void long_texts_are_read_once(void **state) {
    (void)state;
    static char text[300000];
    memset(text, 'a', sizeof text);
    assert_false(matches("(a*)*(a|aa)+.*.*b", (Text){text, sizeof text}));
}

static uint64_t pick(uint64_t *seed, uint64_t choices) {
    return hash_number(++*seed, 1) % choices;
}

static void add_random_pattern(Buffer *pattern, uint64_t *seed, int depth) {
    static const char *const atoms[] = {"a", "B", "c", ".", "[ab]", "[^a]", "[B-C]"};
    static const char *const repeats[] = {"", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}", "{0}"};
    for (uint64_t branch = pick(seed, 3) / 2 + 1; branch--;) {
        /* glibc errs on anchors in repeated groups. */
        if (depth == 0 && pick(seed, 2)) buffer_printf(pattern, "^");
        for (uint64_t parts = 1 + pick(seed, 3); parts--;) {
            bool is_group = depth < 2 && pick(seed, 4) == 0;
            buffer_printf(pattern, "%s", is_group ? "(" : atoms[pick(seed, COUNT_OF(atoms))]);
            if (is_group) add_random_pattern(pattern, seed, depth + 1);
            buffer_printf(pattern, "%s%s", is_group ? ")" : "", repeats[pick(seed, COUNT_OF(repeats))]);
        }
        if (depth == 0 && pick(seed, 2)) buffer_printf(pattern, "$");
        if (branch) buffer_printf(pattern, "|");
    }
}

static void agrees_with_libc(void **state) {
    (void)state;
#ifndef __GLIBC__
    skip(); /* musl errs on nested counts */
#endif
    uint64_t seed = 0;
    for (int round = 0; round < 1000; round++) {
        Arena arena = {.memory = &MEMORY};
        Buffer pattern = {.memory = &MEMORY};
        /* Every other pattern lies across two words of positions. */
        if (round % 2) buffer_printf(&pattern, "x{60}|");
        add_random_pattern(&pattern, &seed, 0);
        const Regex *ours;
        regex_t theirs;
        Error error;
        assert_int_equal(regex_compile(buffer_text(&pattern), &arena, &ours, &error), GA4_OK);
        assert_int_equal(regcomp(&theirs, pattern.data, REG_EXTENDED | REG_ICASE | REG_NOSUB), 0);
        for (int trial = 0; trial < 30; trial++) {
            char text[8] = "";
            for (uint64_t i = pick(&seed, sizeof text); i--;) text[i] = (char)('a' + pick(&seed, 4));
            bool expected = regexec(&theirs, text, 0, NULL, 0) == 0;
            if (regex_matches(ours, text_of(text)) != expected) fail_msg("%s on '%s'", pattern.data, text);
        }
        regfree(&theirs);
        buffer_free(&pattern);
        arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shorthands_mean_what_users_expect),
        cmocka_unit_test(traps_are_refused_with_the_mend),
        cmocka_unit_test(long_texts_are_read_once),
        cmocka_unit_test(agrees_with_libc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
