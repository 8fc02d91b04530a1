/* JSON syntax, byte by byte. The input ends in a NUL, which stops every loop, and JSON_PADDING bytes from there can be
 * read.
 *
 * A function that fails returns false with the cursor on the offending byte and `expected` saying what belongs there.
 */
#ifndef GA4_INPUT_JSON_JSON_H
#define GA4_INPUT_JSON_JSON_H

#include "base/arena.h"

enum { MAX_NESTING = 64, JSON_PADDING = 16 };

typedef struct {
    const char *at;
    int64_t newlines;     /* passed so far */
    const char *expected; /* after a failure; NULL if the nesting limit was passed */
} Json;

static inline bool is_json_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* Moves to the next byte that is not white space and returns it. */
static inline char json_peek(Json *json) {
    for (; is_json_space(*json->at); json->at++) json->newlines += *json->at == '\n';
    return *json->at;
}

/* Moves past `word` if it stands at the cursor. */
static inline bool json_take(Json *json, Text word) {
    bool found = same_bytes(json->at, word.data, word.length);
    if (found) json->at += word.length;
    return found;
}

static inline bool json_fail(Json *json, const char *expected) {
    json->expected = expected;
    return false;
}

/* Reads a string from just after its opening quote. With an arena, `text` has its escapes decoded and U+FFFD for each
 * ill-formed byte, lone surrogate and NUL; without, it is only checked. */
bool json_string(Json *json, Arena *arena, Text *text);

/* Reads a member's quoted name and the colon after it. */
bool json_key(Json *json, Arena *arena, Text *key);

/* Reads a number, true, false or null, or the NaN and Infinity that Python writes. */
bool json_bare(Json *json, Text *token);

/* Checks a value that stands inside `depth` objects and arrays. */
bool json_skip_nested(Json *json, int depth);

static inline bool json_skip_value(Json *json) {
    return json_skip_nested(json, 0);
}

#endif
