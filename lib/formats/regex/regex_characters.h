/* The parts of a pattern that stand for one character: a literal, an escape such as \d, or [...]. */
#ifndef GA4_FORMATS_REGEX_REGEX_CHARACTERS_H
#define GA4_FORMATS_REGEX_REGEX_CHARACTERS_H

#include "formats/regex/regex_automaton.h"

/* The rest of a pattern, and the first thing found wrong with it. */
typedef struct {
    Text rest;
    const char *problem;
} Pattern;

bool pattern_take(Pattern *pattern, const char *expected);
/* Also drops the rest, which ends every loop of the parser. */
void pattern_refuse(Pattern *pattern, const char *problem);

/* Reads one such part from a pattern that is not at its end. */
CharacterSet parse_characters(Pattern *pattern, Arena *arena);

#endif
