/* Parses a pattern straight into its automaton. */
#include "formats/regex/regex_characters.h"

enum { MAX_GROUP_DEPTH = 16, MAX_REPEAT = 255, MAX_ATOMS = 4 * MAX_REGEX_POSITIONS, UNBOUNDED = MAX_REPEAT + 1 };

typedef struct {
    uint64_t bits[REGEX_WORDS];
} Positions;

/* A part of the pattern: where its matches can start and end, and whether one is empty. */
typedef struct {
    Positions first, last;
    bool can_be_empty;
} Fragment;

typedef struct {
    Pattern pattern;
    Arena *arena;
    size_t count, atoms;
    Positions anchors[ANCHOR_COUNT];
    Positions follow[MAX_REGEX_POSITIONS];
    CharacterSet characters[MAX_REGEX_POSITIONS];
} Parser;

static const Fragment EMPTY = {.can_be_empty = true};
static const char TOO_LARGE[] =
    "it has over 1023 characters with repeats written out; split it, or use a list of values";

static void add_all(Positions *to, const Positions *from) {
    for (size_t i = 0; i < REGEX_WORDS; i++) to->bits[i] |= from->bits[i];
}

static void link_positions(Parser *parser, const Positions *from, const Positions *to) {
    for (size_t word = 0; word < REGEX_WORDS; word++) {
        for (uint64_t bits = from->bits[word]; bits; bits &= bits - 1) {
            add_all(&parser->follow[word * 64 + (size_t)__builtin_ctzll(bits)], to);
        }
    }
}

static void append(Parser *parser, Fragment *whole, const Fragment *next) {
    link_positions(parser, &whole->last, &next->first);
    if (whole->can_be_empty) add_all(&whole->first, &next->first);
    if (!next->can_be_empty) whole->last = (Positions){0};
    add_all(&whole->last, &next->last);
    whole->can_be_empty &= next->can_be_empty;
}

static Fragment new_position(Parser *parser, CharacterSet characters) {
    Fragment fragment = {0};
    if (parser->count == MAX_REGEX_POSITIONS) {
        pattern_refuse(&parser->pattern, TOO_LARGE);
        return fragment;
    }
    size_t position = parser->count++;
    parser->characters[position] = characters;
    fragment.first.bits[position / 64] = fragment.last.bits[position / 64] = (uint64_t)1 << (position % 64);
    return fragment;
}

static Fragment parse_alternatives(Parser *parser, int depth);

static Fragment parse_group(Parser *parser, int depth) {
    Pattern *pattern = &parser->pattern;
    if (pattern_take(pattern, "?i)")) return EMPTY; /* case is always ignored */
    if (!pattern_take(pattern, "?:") && !pattern_take(pattern, "?i:") && pattern_take(pattern, "?")) {
        pattern_refuse(pattern, "of the (?...) forms only (?:...) and (?i) are supported; for a look-ahead or "
                                "look-behind use \"not\" or \"all\"");
    }
    if (depth == MAX_GROUP_DEPTH) pattern_refuse(pattern, "groups are nested over 16 deep");
    Fragment group = parse_alternatives(parser, depth + 1);
    if (!pattern_take(pattern, ")")) pattern_refuse(pattern, "a '(' is not closed; write \\( to match a parenthesis");
    return group;
}

static Fragment parse_atom(Parser *parser, int depth) {
    static const char *const anchors[ANCHOR_COUNT] = {"^", "$", "\\b", "\\B"};
    Pattern *pattern = &parser->pattern;
    /* Repeats of an empty group make no positions, but still take time. */
    if (++parser->atoms > MAX_ATOMS) pattern_refuse(pattern, TOO_LARGE);
    if (pattern->rest.length && strchr("*+?{", pattern->rest.data[0])) {
        pattern_refuse(pattern, "a *, +, ? or { has nothing to repeat; write .* for any text, or put \\ before it");
    }
    if (pattern->rest.length == 0) return EMPTY;
    if (pattern_take(pattern, "(")) return parse_group(parser, depth);
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
        if (!pattern_take(pattern, anchors[anchor])) continue;
        Fragment fragment = new_position(parser, (CharacterSet){0});
        add_all(&parser->anchors[anchor], &fragment.first);
        return fragment;
    }
    return new_position(parser, parse_characters(pattern, parser->arena));
}

static int parse_count(Pattern *pattern, int absent) {
    if (pattern->rest.length == 0 || !is_digit(pattern->rest.data[0])) return absent;
    int count = 0;
    while (pattern->rest.length && is_digit(pattern->rest.data[0]) && count <= MAX_REPEAT) {
        count = count * 10 + (pattern->rest.data[0] - '0');
        pattern->rest = (Text){pattern->rest.data + 1, pattern->rest.length - 1};
    }
    if (count > MAX_REPEAT) pattern_refuse(pattern, "a count can be 255 at most");
    return count;
}

typedef struct {
    int least, most;
} Repeat;

static Repeat parse_repeat(Pattern *pattern) {
    Repeat repeat = {0, UNBOUNDED};
    if (pattern_take(pattern, "+")) {
        repeat.least = 1;
    } else if (pattern_take(pattern, "?")) {
        repeat.most = 1;
    } else if (pattern_take(pattern, "{")) {
        repeat.least = parse_count(pattern, -1);
        repeat.most = pattern_take(pattern, ",") ? parse_count(pattern, UNBOUNDED) : repeat.least;
        if (repeat.least < 0 || repeat.most < repeat.least || !pattern_take(pattern, "}")) {
            pattern_refuse(pattern, "write a count as {2}, {2,} or {2,5}, or \\{ to match a brace");
        }
    } else if (!pattern_take(pattern, "*")) {
        return (Repeat){1, 1};
    }
    pattern_take(pattern, "?"); /* a lazy repeat matches the same texts */
    return repeat;
}

/* A counted repeat is written out, by parsing its atom again. */
static Fragment parse_repeated(Parser *parser, int depth) {
    Pattern *pattern = &parser->pattern;
    Text atom = pattern->rest;
    Fragment whole = EMPTY, copy = parse_atom(parser, depth);
    Repeat repeat = parse_repeat(pattern);
    Text after = pattern->rest;
    int copies = repeat.most == UNBOUNDED ? GREATER(repeat.least, 1) : repeat.most;
    for (int i = 0; i < copies && !pattern->problem; i++) {
        pattern->rest = atom;
        if (i > 0) copy = parse_atom(parser, depth);
        if (repeat.most == UNBOUNDED && i == copies - 1) link_positions(parser, &copy.last, &copy.first);
        copy.can_be_empty |= i >= repeat.least;
        append(parser, &whole, &copy);
    }
    pattern->rest = pattern->problem ? (Text){after.data, 0} : after;
    return whole;
}

static Fragment parse_alternatives(Parser *parser, int depth) {
    Pattern *pattern = &parser->pattern;
    Fragment any = {0};
    do {
        Fragment sequence = EMPTY;
        const char *start = pattern->rest.data;
        while (pattern->rest.length && !strchr("|)", pattern->rest.data[0])) {
            Fragment next = parse_repeated(parser, depth);
            append(parser, &sequence, &next);
        }
        if (depth == 0 && pattern->rest.data == start && !text_starts_with(pattern->rest, TEXT(")"))) {
            pattern_refuse(pattern, "an empty alternative would match everything; remove the stray '|'");
        }
        add_all(&any.first, &sequence.first);
        add_all(&any.last, &sequence.last);
        any.can_be_empty |= sequence.can_be_empty;
    } while (pattern_take(pattern, "|"));
    return any;
}

static const uint64_t *keep_sets(Arena *arena, const Positions *sets, size_t count, size_t words) {
    uint64_t *kept = arena_zeroed(arena, count * words, sizeof *kept);
    for (size_t i = 0; kept && i < count; i++) memcpy(kept + i * words, sets[i].bits, words * sizeof *kept);
    return kept;
}

static const Regex *finish(const Parser *parser, const Positions *first) {
    Arena *arena = parser->arena;
    size_t count = parser->count, words = (count + 63) / 64;
    Regex *regex = arena_alloc(arena, sizeof *regex);
    uint64_t *ascii = arena_zeroed(arena, 128 * words, sizeof *ascii);
    CharacterSet *characters = arena_zeroed(arena, count, sizeof *characters);
    if (!regex || !ascii || !characters) return NULL;
    for (size_t position = 0; position < count; position++) {
        characters[position] = parser->characters[position];
        for (uint32_t c = 0; c < 128; c++) {
            ascii[c * words + position / 64] |= (uint64_t)character_set_has(&characters[position], c) << position % 64;
        }
    }
    *regex = (Regex){.words = words, .is_anchored = true, .ascii = ascii, .characters = characters};
    regex->first = keep_sets(arena, first, 1, words);
    regex->follow = keep_sets(arena, parser->follow, count, words);
    regex->anchors = keep_sets(arena, parser->anchors, ANCHOR_COUNT, words);
    for (size_t i = 0; i < words; i++) {
        regex->is_anchored &= (first->bits[i] & ~parser->anchors[AT_START].bits[i]) == 0;
        regex->has_word_edges |= parser->anchors[AT_WORD_EDGE].bits[i] || parser->anchors[OFF_WORD_EDGE].bits[i];
    }
    return regex;
}

ga4_status regex_compile(Text pattern, Arena *arena, const Regex **regex, Error *error) {
    Parser *parser = memory_zeroed(arena->memory, 1, sizeof *parser);
    if (!parser) return fail_memory(error);
    parser->pattern.rest = pattern;
    parser->arena = arena;
    if (pattern.length > MAX_REGEX_SIZE) pattern_refuse(&parser->pattern, "it is longer than 4096 bytes; split it");
    if (text_contains(pattern, TEXT("\b"))) {
        pattern_refuse(&parser->pattern, "JSON reads \\b as a backspace; double the backslash");
    }
    Fragment accepting = new_position(parser, (CharacterSet){0}), whole = parse_alternatives(parser, 0);
    if (parser->pattern.rest.length) pattern_refuse(&parser->pattern, "a ')' has no '('; write \\) to match it");
    append(parser, &whole, &accepting);
    const char *problem = parser->pattern.problem;
    *regex = problem ? NULL : finish(parser, &whole.first);
    memory_free(arena->memory, parser);
    if (arena->failed) return fail_memory(error);
    pattern.length = LESSER(pattern.length, 100);
    return problem ? fail(error, GA4_BAD_CONFIG, "cannot use '%.*s': %s", TEXT_ARGS(pattern), problem) : GA4_OK;
}
