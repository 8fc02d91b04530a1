/* UTF-8: checking it, mending it, and making it safe to show. */
#ifndef GA4_BASE_UTF8_H
#define GA4_BASE_UTF8_H

#include "base/arena.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

/* Not 0 if any of the eight bytes is NUL or beyond ASCII. */
static inline uint64_t beyond_plain_ascii(uint64_t word) {
    return (word | (word - 0x0101010101010101)) & 0x8080808080808080;
}

/* Whether no byte is NUL or beyond ASCII. It reads up to 32 bytes past the end, and so spares most texts a loop. */
static ALWAYS_INLINE bool padded_is_plain_ascii(Text text) {
    typedef int8_t Bytes __attribute__((vector_size(16), aligned(1), may_alias));
    typedef uint64_t Words __attribute__((vector_size(16)));
    static const Bytes PLACES = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const Bytes *at = (const Bytes *)text.data;
    Bytes unusual = {0};
    for (; text.length > 32; text.length -= 32, at += 2) unusual |= (at[0] <= 0) | (at[1] <= 0);
    int8_t left = (int8_t)text.length;
    unusual |= ((at[0] <= 0) & (PLACES < left)) | ((at[1] <= 0) & (PLACES + 16 < left));
    return !(((Words)unusual)[0] | ((Words)unusual)[1]);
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
