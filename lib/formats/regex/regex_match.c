#include "base/fold.h"
#include "formats/regex/regex_automaton.h"

static const CharacterRange WORD_RANGES[] = {{'0', '9'},   {'A', 'Z'},    {'_', '_'},     {'a', 'z'},      {0xC0, 0xD6},
                                             {0xD8, 0xF6}, {0xF8, 0x24F}, {0x386, 0x52F}, {0x1E00, 0x1FFF}};
const CharacterSet WORD_CHARACTERS = {WORD_RANGES, COUNT_OF(WORD_RANGES), false};

static bool in_ranges(const CharacterSet *set, uint32_t c) {
    for (size_t i = 0; i < set->count; i++) {
        if (c >= set->ranges[i].first && c <= set->ranges[i].last) return true;
    }
    return false;
}

bool character_set_has(const CharacterSet *set, uint32_t c) {
    uint32_t capital = c >= 0x80 ? upper_case(c) : c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c;
    return (in_ranges(set, c) || in_ranges(set, capital)) != set->negated;
}

static ALWAYS_INLINE void add_followers(const Regex *regex, size_t words, uint64_t *to, size_t word, uint64_t bits) {
    for (; bits; bits &= bits - 1) {
        const uint64_t *follow = regex->follow + (word * 64 + (size_t)__builtin_ctzll(bits)) * words;
        for (size_t i = 0; i < words; i++) to[i] |= follow[i];
    }
}

/* Moves past the anchors that hold here, a bit for each Anchor, and past any that this brings up. */
static ALWAYS_INLINE void pass_anchors(const Regex *regex, size_t words, uint64_t *next, unsigned holding) {
    uint64_t open[REGEX_WORDS];
    for (size_t i = 0; i < words; i++) {
        open[i] = 0;
        for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
            if (holding >> anchor & 1) open[i] |= regex->anchors[anchor * words + i];
        }
    }
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t i = 0; i < words; i++) {
            uint64_t passed = next[i] & open[i];
            open[i] &= ~passed;
            moved |= passed != 0;
            add_followers(regex, words, next, i, passed);
        }
    }
}

static uint64_t positions_taking(const Regex *regex, size_t word, uint64_t candidates, uint32_t c) {
    uint64_t taking = 0;
    for (; candidates; candidates &= candidates - 1) {
        int bit = __builtin_ctzll(candidates);
        taking |= (uint64_t)character_set_has(&regex->characters[word * 64 + bit], c) << bit;
    }
    return taking;
}

static ALWAYS_INLINE bool run(const Regex *regex, size_t words, Text text) {
    uint64_t next[REGEX_WORDS], taken[REGEX_WORDS];
    bool in_word = false;
    for (size_t i = 0; i < words; i++) next[i] = regex->first[i];
    for (unsigned holding = 1U << AT_START;; holding = 0) {
        uint32_t c = 0;
        if (text.length == 0) {
            holding |= 1U << AT_END;
        } else if (LIKELY((c = (uint8_t)text.data[0]) < 0x80)) {
            text = (Text){text.data + 1, text.length - 1};
        } else {
            Text rest = text;
            c = take_character(&rest);
            text = rest;
        }
        if (UNLIKELY(regex->has_word_edges)) {
            bool was_in_word = in_word;
            in_word = in_ranges(&WORD_CHARACTERS, c);
            holding |= 1U << (in_word != was_in_word ? AT_WORD_EDGE : OFF_WORD_EDGE);
        }
        if (holding) pass_anchors(regex, words, next, holding);
        if (next[0] >> ACCEPTING & 1) return true;
        if (holding >> AT_END & 1) return false;

        uint64_t alive = 0;
        for (size_t i = 0; i < words; i++) {
            taken[i] =
                LIKELY(c < 0x80) ? next[i] & regex->ascii[c * words + i] : positions_taking(regex, i, next[i], c);
            alive |= taken[i];
            next[i] = regex->first[i];
        }
        if (!alive && regex->is_anchored) return false;
        for (size_t i = 0; i < words; i++) add_followers(regex, words, next, i, taken[i]);
    }
}

bool regex_matches(const Regex *regex, Text text) {
    /* Most patterns fit one word, and the constant lets their state stay in registers. */
    return regex->words <= 1 ? run(regex, 1, text) : run(regex, regex->words, text);
}
