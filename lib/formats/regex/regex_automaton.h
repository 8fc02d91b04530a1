/* A compiled pattern: what its parser makes and its matcher runs. */
#ifndef GA4_FORMATS_REGEX_REGEX_AUTOMATON_H
#define GA4_FORMATS_REGEX_REGEX_AUTOMATON_H

#include "formats/regex/regex.h"

typedef struct {
    uint32_t first, last;
} CharacterRange;

/* The characters that one position takes: those in the ranges, or with `negated` all others. */
typedef struct {
    const CharacterRange *ranges;
    size_t count;
    bool negated;
} CharacterSet;

/* Positions that take no character and are passed where they hold. */
typedef enum { AT_START, AT_END, AT_WORD_EDGE, OFF_WORD_EDGE, ANCHOR_COUNT } Anchor;

/* Position 0 stands for the end of the pattern. */
enum { ACCEPTING = 0 };

/* Each set of positions is `words` 64-bit words. */
struct Regex {
    size_t words;
    bool is_anchored, has_word_edges;
    const uint64_t *first;
    const uint64_t *follow;  /* a set for each position */
    const uint64_t *ascii;   /* for each ASCII character, the positions that take it */
    const uint64_t *anchors; /* a set for each Anchor */
    const CharacterSet *characters;
};

/* Ignoring case; `c` is in lower case. */
bool character_set_has(const CharacterSet *set, uint32_t c);

/* [:word:], in rising order. */
extern const CharacterSet WORD_CHARACTERS;

#endif
