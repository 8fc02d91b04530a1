/* POSIX extended regular expressions, with Perl's common shorthands, for channel rules.
 *
 * libc's matcher follows the host's locale, locks and allocates on each call, and can take exponential time. This one
 * tracks the set of pattern positions that can come next (Glushkov's automaton), so it reads the text once. */
#ifndef GA4_FORMATS_REGEX_REGEX_H
#define GA4_FORMATS_REGEX_REGEX_H

#include "base/arena.h"
#include "base/error.h"

enum { MAX_REGEX_SIZE = 4096, MAX_REGEX_POSITIONS = 1024, REGEX_WORDS = MAX_REGEX_POSITIONS / 64 };

typedef struct Regex Regex;

/* GA4_BAD_CONFIG says what is wrong with the pattern and how to mend it. */
ga4_status regex_compile(Text pattern, Arena *arena, const Regex **regex, Error *error);

/* Whether it matches anywhere in a text that is in lower case. Any number of threads may call it at once. */
bool regex_matches(const Regex *regex, Text text);

#endif
