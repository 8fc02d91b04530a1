#include "formats/regex/regex_characters.h"

#include "base/fold.h"

enum { MAX_RANGES = 128, LAST_CHARACTER = 0x10FFFF, NO_CHARACTER = LAST_CHARACTER + 1 };

typedef struct {
    Pattern *pattern;
    CharacterRange ranges[MAX_RANGES];
    size_t count;
} SetParser;

bool pattern_take(Pattern *pattern, const char *expected) {
    size_t length = strlen(expected);
    if (!text_starts_with(pattern->rest, (Text){expected, length})) return false;
    pattern->rest = (Text){pattern->rest.data + length, pattern->rest.length - length};
    return true;
}

void pattern_refuse(Pattern *pattern, const char *problem) {
    if (!pattern->problem) pattern->problem = problem;
    pattern->rest.length = 0;
}

static void add_range(SetParser *parser, uint32_t first, uint32_t last) {
    if (parser->count == MAX_RANGES) {
        pattern_refuse(parser->pattern, "[...] lists over 128 characters; use ranges such as a-z");
    } else {
        parser->ranges[parser->count++] = (CharacterRange){first, last};
    }
}

/* `bounds` holds the first and last character of each range. */
static void add_ascii(SetParser *parser, const char *bounds) {
    for (; *bounds; bounds += 2) add_range(parser, (uint8_t)bounds[0], (uint8_t)bounds[1]);
}

static void add_word_characters(SetParser *parser, bool digits, bool underscore) {
    for (size_t i = 0; i < WORD_CHARACTERS.count; i++) {
        CharacterRange range = WORD_CHARACTERS.ranges[i];
        if ((digits || range.first != '0') && (underscore || range.first != '_')) {
            add_range(parser, range.first, range.last);
        }
    }
}

/* Replaces the ranges from `start` on, which are in rising order, with the gaps between them. */
static void invert_from(SetParser *parser, size_t start) {
    uint32_t from = 0;
    for (size_t i = start; i < parser->count; i++) {
        CharacterRange range = parser->ranges[i];
        parser->ranges[i] = (CharacterRange){from, range.first - 1};
        from = range.last + 1;
    }
    add_range(parser, from, LAST_CHARACTER);
}

static void parse_named_class(SetParser *parser) {
    static const char *const ascii[][2] = {
        {"digit:]", "09"},       {"xdigit:]", "09af"}, {"space:]", "\t\r  "}, {"blank:]", "\t\t  "},
        {"punct:]", "!/:@[`{~"}, {"graph:]", "!~"},    {"print:]", " ~"},     {"cntrl:]", "\1\37\177\177"},
    };
    Pattern *pattern = parser->pattern;
    for (size_t i = 0; i < COUNT_OF(ascii); i++) {
        if (!pattern_take(pattern, ascii[i][0])) continue;
        add_ascii(parser, ascii[i][1]);
        return;
    }
    bool word = pattern_take(pattern, "word:]"), digits = word || pattern_take(pattern, "alnum:]");
    if (digits || pattern_take(pattern, "alpha:]") || pattern_take(pattern, "lower:]") ||
        pattern_take(pattern, "upper:]")) {
        add_word_characters(parser, digits, word);
    } else {
        pattern_refuse(pattern, "unknown class; use [:alpha:], [:alnum:], [:digit:], [:space:] or [:punct:]");
    }
}

/* After a backslash. Gives the character, or adds a whole class and gives NO_CHARACTER. */
static uint32_t parse_escape(SetParser *parser) {
    Pattern *pattern = parser->pattern;
    if (pattern->rest.length == 0) {
        pattern_refuse(pattern, "it ends in a backslash; double it to match one");
        return NO_CHARACTER;
    }
    uint32_t c = take_character(&pattern->rest), small = lower_case(c);
    if (c == 't' || c == 'n' || c == 'r') return c == 't' ? '\t' : c == 'n' ? '\n' : '\r';
    if (c >= 0x80) return c;
    size_t start = parser->count;
    if (small == 'd' || small == 's') {
        add_ascii(parser, small == 'd' ? "09" : "\t\r  ");
    } else if (small == 'w') {
        add_word_characters(parser, true, true);
    } else if (is_digit((char)c)) {
        pattern_refuse(pattern, "back-references are not supported; write the alternatives out");
    } else if (c == '<' || c == '>') {
        pattern_refuse(pattern, "write \\b for the edge of a word, or < and > without the backslash");
    } else if (small >= 'a' && small <= 'z') {
        pattern_refuse(pattern, "unknown escape; use \\d, \\w, \\s, \\b, ^, $, [...] or the character itself");
    } else {
        return c;
    }
    if (c != small) invert_from(parser, start);
    return NO_CHARACTER;
}

static uint32_t parse_character(SetParser *parser) {
    return pattern_take(parser->pattern, "\\") ? parse_escape(parser) : take_character(&parser->pattern->rest);
}

static void add_character(SetParser *parser, uint32_t c) {
    if (c != NO_CHARACTER) add_range(parser, lower_case(c), lower_case(c));
}

static void parse_bracket_item(SetParser *parser) {
    Pattern *pattern = parser->pattern;
    if (pattern_take(pattern, "[:")) {
        parse_named_class(parser);
        return;
    }
    if (pattern_take(pattern, "[.") || pattern_take(pattern, "[=")) {
        pattern_refuse(pattern, "[.x.] and [=x=] are not supported; list the characters, and write \\[ for a bracket");
        return;
    }
    uint32_t first = parse_character(parser);
    bool can_be_range = first != NO_CHARACTER && pattern->rest.length > 1 && pattern->rest.data[1] != ']';
    if (!can_be_range || !pattern_take(pattern, "-")) {
        add_character(parser, first);
        return;
    }
    uint32_t last = parse_character(parser);
    if (last < first || last == NO_CHARACTER) {
        pattern_refuse(pattern, "a range in [...] does not run upwards; put a literal '-' last");
    }
    add_range(parser, first, last);
}

static void parse_bracket(SetParser *parser) {
    Pattern *pattern = parser->pattern;
    const char *start = pattern->rest.data;
    do {
        if (pattern->rest.length == 0) {
            pattern_refuse(pattern, "a '[' is not closed; write \\[ to match a bracket");
            return;
        }
        parse_bracket_item(parser);
    } while (!pattern_take(pattern, "]"));
    Text inside = text_between(start, pattern->rest.data - 1);
    if (inside.length > 2 && inside.data[0] == ':' && text_ends_with(inside, TEXT(":"))) {
        pattern_refuse(pattern, "a class needs two pairs of brackets, as in [[:digit:]]");
    }
}

CharacterSet parse_characters(Pattern *pattern, Arena *arena) {
    SetParser parser = {.pattern = pattern};
    if (pattern_take(pattern, ".")) return (CharacterSet){.negated = true};
    bool negated = pattern_take(pattern, "[^");
    if (negated || pattern_take(pattern, "[")) {
        parse_bracket(&parser);
    } else {
        add_character(&parser, parse_character(&parser));
    }
    CharacterRange *ranges = arena_zeroed(arena, parser.count, sizeof *ranges);
    if (!ranges) return (CharacterSet){0};
    return (CharacterSet){memcpy(ranges, parser.ranges, parser.count * sizeof *ranges), parser.count, negated};
}
