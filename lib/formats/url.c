#include "formats/url.h"

#include "base/utf8.h"

static const char *find_or_end(Text text, char wanted) {
    const char *found = memchr(text.data, wanted, text.length);
    return found ? found : text_end(text);
}

Text url_without_query(Text url) {
    if (!url.data) return NO_TEXT;
    url = text_between(url.data, find_or_end(url, '?'));
    return text_between(url.data, find_or_end(url, '#'));
}

static bool is_scheme_character(char c) {
    return (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') || is_digit(c) || c == '+' || c == '-' || c == '.';
}

/* What stands between "scheme://" and the path. */
static Text authority_of(Text bare) {
    size_t scheme = 0;
    while (scheme < bare.length && is_scheme_character(bare.data[scheme])) scheme++;
    if (scheme == 0 || !text_starts_with(text_between(bare.data + scheme, text_end(bare)), TEXT("://"))) return NO_TEXT;
    Text rest = text_between(bare.data + scheme + 3, text_end(bare));
    return text_between(rest.data, find_or_end(rest, '/'));
}

Text url_host(Text url) {
    Text host = authority_of(url_without_query(url));
    if (host.length == 0) return NO_TEXT;
    const char *credentials_end = text_find_last(host, '@');
    if (credentials_end) host = text_between(credentials_end + 1, text_end(host));
    const char *bracket = host.length && host.data[0] == '[' ? memchr(host.data, ']', host.length) : NULL;
    return filled(text_between(host.data, bracket ? bracket + 1 : find_or_end(host, ':')));
}

Text url_path(Text url) {
    if (!url.data) return NO_TEXT;
    Text bare = url_without_query(url), authority = authority_of(bare);
    Text path = authority.data ? text_between(text_end(authority), text_end(bare)) : bare;
    return path.length ? path : TEXT("/");
}

Text url_query(Text url) {
    const char *mark = url.data ? memchr(url.data, '?', url.length) : NULL;
    if (!mark) return NO_TEXT;
    const char *fragment = find_or_end(url, '#');
    return fragment < mark ? NO_TEXT : text_between(mark + 1, fragment);
}

bool query_next(Text *query, Text *name, Text *value) {
    if (!query->data) return false;
    Text pair = text_between(query->data, find_or_end(*query, '&'));
    *query = pair.length < query->length ? text_between(text_end(pair) + 1, text_end(*query)) : NO_TEXT;
    *name = text_between(pair.data, find_or_end(pair, '='));
    *value = text_between(text_end(*name) + (name->length < pair.length), text_end(pair));
    return true;
}

Text url_decode(Text value, Arena *arena) {
    size_t plain = 0;
    while (plain < value.length && value.data[plain] != '%' && value.data[plain] != '+') plain++;
    char *decoded = plain < value.length ? arena_alloc(arena, value.length) : NULL, *to = decoded;
    if (!decoded) return value;
    for (const char *at = value.data, *end = text_end(value); at < end; at++) {
        if (*at == '%' && end - at > 2 && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            *to++ = (char)(hex_digit(at[1]) * 16 + hex_digit(at[2]));
            at += 2;
        } else {
            *to++ = (char)(*at == '+' ? ' ' : *at);
        }
    }
    return utf8_is_valid(text_between(decoded, to)) ? text_between(decoded, to) : value;
}

Text url_parameter(Text url, Text wanted, Arena *arena) {
    for (Text query = url_query(url), name, value; query_next(&query, &name, &value);) {
        if (text_equals_ignoring_case(name, wanted)) return filled(url_decode(value, arena));
    }
    return NO_TEXT;
}
