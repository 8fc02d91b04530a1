/* Borrowed UTF-8, compared and searched without regard to the locale. */
#ifndef GA4_BASE_TEXT_H
#define GA4_BASE_TEXT_H

#include "base/bytes.h"

/* Null when `data` is NULL. */
typedef ga4_text Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})
#define TEXT_CONSTANT(literal) \
    { "" literal, sizeof(literal) - 1 }
#define NO_TEXT ((Text){NULL, 0})
#define NOT_SET TEXT("(not set)")
/* The two arguments of "%.*s". */
#define TEXT_ARGS(text) (int)(text).length, (text).data ? (text).data : ""

static inline Text text_of(const char *string) {
    return (Text){string, string ? strlen(string) : 0};
}

static inline const char *text_end(Text text) {
    return text.data + text.length;
}

static inline Text text_between(const char *start, const char *end) {
    return (Text){start, (size_t)(end - start)};
}

/* Returns the end of the copy. */
static inline char *text_copy(char *to, Text text) {
    if (text.length) memcpy(to, text.data, text.length);
    return to + text.length;
}

/* Null and the empty string are equal here. */
static ALWAYS_INLINE bool text_equals(Text a, Text b) {
    return a.length == b.length && same_bytes(a.data, b.data, a.length);
}

/* Null for what GA4 leaves blank: null, the empty string and "(not set)". */
static ALWAYS_INLINE Text filled(Text text) {
    return text.length == 0 || text_equals(text, NOT_SET) ? NO_TEXT : text;
}

static inline Text text_or(Text first, Text second) {
    return first.data ? first : second;
}

static inline char ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* -1 if it is none. */
static inline int hex_digit(char c) {
    // clang-format off
    static const int8_t one_more[256] = {['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
                                         ['A'] = 11, 12, 13, 14, 15, 16,
                                         ['a'] = 11, 12, 13, 14, 15, 16};
    // clang-format on
    return one_more[(uint8_t)c] - 1;
}

/* Folds A to Z only. */
static inline bool text_equals_ignoring_case(Text a, Text b) {
    if (a.length != b.length) return false;
    for (size_t i = 0; i < a.length; i++) {
        if (a.data[i] != b.data[i] && ascii_lower(a.data[i]) != ascii_lower(b.data[i])) return false;
    }
    return true;
}

/* By bytes; null sorts first. */
int text_compare(Text a, Text b);
bool text_starts_with(Text text, Text prefix);
bool text_ends_with(Text text, Text suffix);
bool text_contains(Text text, Text part);
/* Where `byte` last occurs, or NULL. */
const char *text_find_last(Text text, char byte);
/* Without the ASCII white space at either end. */
Text text_trim(Text text);

#endif
