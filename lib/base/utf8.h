/* UTF-8: checking it, mending it, and making it safe to show. */
#ifndef GA4_BASE_UTF8_H
#define GA4_BASE_UTF8_H

#include "base/arena.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

/* Not 0 if any of the eight bytes is NUL or beyond ASCII. */
static inline uint64_t beyond_plain_ascii(uint64_t word) {
    return (word | (word - 0x0101010101010101)) & 0x8080808080808080;
}

/* The length of the well-formed character at `at`, or 0. NUL counts as ill-formed: databases refuse it. */
size_t utf8_length(const char *at, const char *end);
bool utf8_is_valid(Text text);
/* The same for `count` texts that lie end to end in `bytes`, between rising offsets of `width` bytes, 4 or 8. */
bool utf8_all_are_valid(const char *bytes, const char *offsets, size_t width, size_t count);

/* Writes up to 4 bytes and returns their end. */
char *utf8_store(char *to, uint32_t code_point);

/* Copies `text`, with U+FFFD for each ill-formed byte, to a place of 3 times its length. Returns the end. */
char *utf8_mend(char *to, Text text);

/* `text` itself if it is valid, else a mended copy; empty if memory runs out. */
Text utf8_mended(Text text, Arena *arena);

/* Copies as much of `text` as fits in `size` bytes with a final NUL, with '?' for ill-formed bytes and for
 * characters that steer a terminal. `to` may be `text.data`. */
void utf8_printable(char *to, size_t size, Text text);

#endif
