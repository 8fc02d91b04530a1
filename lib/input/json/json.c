#include "input/json/json.h"

#include "base/utf8.h"

/* The four hex digits of a \u escape at `at`, or -1. */
static ALWAYS_INLINE int32_t code_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u') return -1;
    int a = hex_digit(at[2]), b = hex_digit(at[3]), c = hex_digit(at[4]), d = hex_digit(at[5]);
    return (a | b | c | d) < 0 ? -1 : a << 12 | b << 8 | c << 4 | d;
}

static char simple_escape(char letter) {
    switch (letter) {
    case '"':
    case '\\':
    case '/': return letter;
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    default: return 0;
    }
}

static const char *decode_escape(const char *at, char **to) {
    if (at[1] != 'u') {
        *(*to)++ = simple_escape(at[1]);
        return at + 2;
    }
    int32_t point = code_unit(at);
    at += 6;
    int32_t low = point >= 0xD800 && point < 0xDC00 ? code_unit(at) : -1;
    if (low >= 0xDC00 && low < 0xE000) {
        point = 0x10000 + ((point - 0xD800) << 10) + (low - 0xDC00);
        at += 6;
    }
    bool usable = point != 0 && (point < 0xD800 || point >= 0xE000);
    *to = utf8_store(*to, usable ? (uint32_t)point : UTF8_REPLACEMENT);
    return at;
}

static Text decode(Text raw, bool ill_formed, Arena *arena) {
    char *decoded = arena_alloc(arena, ill_formed ? 3 * raw.length : raw.length), *to = decoded;
    if (!decoded) return TEXT("");
    for (const char *at = raw.data, *end = at + raw.length; at < end;) {
        if (*at == '\\') {
            at = decode_escape(at, &to);
            continue;
        }
        const char *escape = memchr(at, '\\', (size_t)(end - at));
        Text plain = text_between(at, escape ? escape : end);
        if (!ill_formed) copy_bytes(to, plain.data, plain.length);
        to = ill_formed ? utf8_mend(to, plain) : to + plain.length;
        at += plain.length;
    }
    return text_between(decoded, to);
}

/* Skips plain ASCII a word at a time. A borrow can only flag bytes after the first true one. */
static const char *next_special(const char *at) {
    const uint64_t ones = 0x0101010101010101;
    for (;; at += 8) {
        uint64_t word = load64(at);
        uint64_t flagged = word | (word - ones * 0x20) | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones);
        if (flagged & ones * 0x80) return at + __builtin_ctzll(flagged & ones * 0x80) / 8;
    }
}

bool json_string(Json *json, Arena *arena, Text *text) {
    const char *start = json->at, *at = start;
    bool escaped = false, ill_formed = false;
    for (at = next_special(at); *at != '"'; at = next_special(at)) {
        size_t length;
        if (*at == '\\') {
            length = code_unit(at) >= 0 ? 6 : simple_escape(at[1]) ? 2 : 0;
            escaped = true;
        } else if ((unsigned char)*at >= 0x80) {
            length = utf8_length(at, at + 4);
            ill_formed |= length == 0;
            length += length == 0;
        } else {
            length = 0;
        }
        if (length == 0) {
            json->at = at + (*at == '\\');
            return json_fail(json, *at == '\\' ? "an escape such as \\n or \\u00e9" : "a closing quote");
        }
        at += length;
    }
    json->at = at + 1;
    *text = text_between(start, at);
    if (arena && (escaped || ill_formed)) *text = decode(*text, ill_formed, arena);
    return true;
}

bool json_key(Json *json, Arena *arena, Text *key) {
    if (json_peek(json) != '"') return json_fail(json, "a name in double quotes");
    json->at++;
    if (!json_string(json, arena, key)) return false;
    if (json_peek(json) != ':') return json_fail(json, "':'");
    json->at++;
    return true;
}

static const char *after_digits(const char *at) {
    if (!is_digit(*at)) return NULL;
    while (is_digit(*at)) at++;
    return at;
}

static const char *after_number(const char *at) {
    at += *at == '-';
    at = *at == '0' ? at + 1 : after_digits(at);
    if (at && *at == '.') at = after_digits(at + 1);
    if (at && ascii_lower(*at) == 'e') at = after_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

bool json_bare(Json *json, Text *token) {
    static const Text words[] = {TEXT_CONSTANT("true"), TEXT_CONSTANT("false"),    TEXT_CONSTANT("null"),
                                 TEXT_CONSTANT("NaN"),  TEXT_CONSTANT("Infinity"), TEXT_CONSTANT("-Infinity")};
    const char *end = after_number(json->at);
    for (size_t i = 0; !end && i < COUNT_OF(words); i++) {
        if (same_bytes(json->at, words[i].data, words[i].length)) end = json->at + words[i].length;
    }
    if (!end) return json_fail(json, "a value");
    *token = text_between(json->at, end);
    json->at = end;
    return true;
}

bool json_skip_nested(Json *json, int depth) {
    Text ignored;
    char opener = json_peek(json);
    if (opener != '"' && opener != '{' && opener != '[') return json_bare(json, &ignored);
    if (opener != '"' && depth == MAX_NESTING) return json_fail(json, NULL);
    json->at++;
    if (opener == '"') return json_string(json, NULL, &ignored);
    char closer = opener == '{' ? '}' : ']';
    for (bool first = true; json_peek(json) != closer; first = false) {
        if (!first && *json->at != ',') return json_fail(json, opener == '{' ? "',' or '}'" : "',' or ']'");
        json->at += !first;
        if (opener == '{' && !json_key(json, NULL, &ignored)) return false;
        if (!json_skip_nested(json, depth + 1)) return false;
    }
    json->at++;
    return true;
}
