#include "hits/url_hygiene.h"

static bool is_stripped(const Settings *settings, Text name, Arena *arena) {
    return settings->urls.strip_all || name_set_has(&settings->urls.strip, url_decode(name, arena));
}

static char *append(char *to, Text text) {
    copy_bytes(to, text.data, text.length);
    return to + text.length;
}

Text url_strip(const Settings *settings, Text url, Arena *arena) {
    Text query = strips_urls(settings) ? url_query(url) : NO_TEXT;
    if (!query.data) return url;
    char *stripped = arena_alloc(arena, url.length), separator = '?';
    if (!stripped) return TEXT("");
    Text fragment = text_between(text_end(query), text_end(url));
    char *to = append(stripped, text_between(url.data, query.data - 1));
    for (Text name, value; query_next(&query, &name, &value);) {
        if (is_stripped(settings, name, arena)) continue;
        *to++ = separator;
        to = append(to, text_between(name.data, text_end(value)));
        separator = '&';
    }
    return text_between(stripped, append(to, fragment));
}

/* One character of JSON text, which may be an escape. An escaped quote does not end a string, so it reads as a letter.
 */
static char take_character(const char **at, const char *end) {
    char first = *(*at)++;
    if (first != '\\' || *at == end) return first;
    const char *code = *at;
    if (end - code < 5 || memcmp(code, "u00", 3) != 0 || hex_digit(code[3]) < 0 || hex_digit(code[4]) < 0) {
        ++*at;
        return 'x';
    }
    *at += 5;
    char meant = (char)(hex_digit(code[3]) * 16 + hex_digit(code[4]));
    return meant == '"' ? 'x' : meant;
}

static const char *find_in_json(const char *at, const char *end, const char *wanted, char *found) {
    for (const char *next = at; next < end; at = next) {
        *found = take_character(&next, end);
        if (*found && strchr(wanted, *found)) return at;
    }
    *found = '\0';
    return end;
}

/* Of the parameter after a '?' or '&'. Prose, as in "Why? Q & A", has none. */
static Text name_at(const char *at, const char *end) {
    char after;
    Text name = text_between(at, find_in_json(at, end, "=?&#\"", &after));
    return after == '=' || (name.length && !memchr(name.data, ' ', name.length)) ? name : NO_TEXT;
}

/* A quote that nobody escaped may be what broke the record, so one ends a value only where a string can end. */
static const char *end_of_value(const char *at, const char *end) {
    for (char found;; at++) {
        at = find_in_json(at, end, "&#\"", &found);
        if (found != '"') return at;
        const char *next = at + 1;
        while (next < end && (unsigned char)*next <= ' ') next++;
        if (next == end || *next == ',' || *next == '}' || *next == ']') return at;
    }
}

/* The record is broken, so nothing tells which of its strings are pages: all are treated as such. */
Text url_strip_in_json(const Settings *settings, Text json, Arena *arena) {
    if (!json.data || !strips_urls(settings)) return json;
    char *stripped = arena_alloc(arena, json.length), *to = stripped;
    if (!stripped) return TEXT("");
    bool lost_mark = false;
    for (const char *at = json.data, *end = text_end(json); at < end;) {
        const char *start = at;
        char character = take_character(&at, end);
        Text name = character == '?' || character == '&' ? name_at(at, end) : NO_TEXT;
        if (name.data && is_stripped(settings, name, arena)) {
            lost_mark |= character == '?';
            at = end_of_value(at, end);
        } else {
            to = append(to, lost_mark && character == '&' ? TEXT("?") : text_between(start, at));
            lost_mark = false;
        }
    }
    return text_between(stripped, to);
}

Text url_strip_in_reason(const Settings *settings, const char *reason, Arena *arena) {
    const char *excerpt = strips_urls(settings) ? strstr(reason, ", found `") : NULL;
    return url_strip_in_json(settings, excerpt ? text_between(reason, excerpt) : text_of(reason), arena);
}
