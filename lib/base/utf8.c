#include "base/utf8.h"

size_t utf8_length(const char *at, const char *end) {
    const unsigned char *bytes = (const unsigned char *)at;
    unsigned lead = bytes[0];
    if (lead < 0x80) return lead != 0;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if ((size_t)(end - at) < length) return 0;
    /* The second byte's range shuts out overlong forms, surrogates and what lies past U+10FFFF. */
    unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned greatest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (bytes[1] < least || bytes[1] > greatest) return 0;
    for (size_t i = 2; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
    }
    return length;
}

bool utf8_is_valid(Text text) {
    for (size_t at = 0; at < text.length;) {
        if (text.length >= 8 && !beyond_plain_ascii(load64(text.data + LESSER(at, text.length - 8)))) {
            at += 8;
            continue;
        }
        size_t length = utf8_length(text.data + at, text.data + text.length);
        if (length == 0) return false;
        at += length;
    }
    return true;
}

/* Written so that the compiler makes vectors of it. */
static bool is_ascii_without_nul(Text text) {
    uint8_t seen[64] = {0}, all = 0;
    size_t at = 0;
    for (; at + sizeof seen <= text.length; at += sizeof seen) {
        for (size_t i = 0; i < sizeof seen; i++) seen[i] |= (uint8_t)(text.data[at + i] | (text.data[at + i] - 1));
    }
    for (; at < text.length; at++) all |= (uint8_t)(text.data[at] | (text.data[at] - 1));
    for (size_t i = 0; i < sizeof seen; i++) all |= seen[i];
    return all < 0x80;
}

static size_t offset_at(const char *offsets, size_t width, size_t place) {
    return width == 4 ? load32(offsets + 4 * place) : load64(offsets + 8 * place);
}

bool utf8_all_are_valid(const char *bytes, const char *offsets, size_t width, size_t count) {
    size_t end = offset_at(offsets, width, count);
    Text all = text_between(bytes + offset_at(offsets, width, 0), bytes + end);
    if (is_ascii_without_nul(all)) return true;
    /* The whole can be valid though a character is cut between two texts. */
    for (size_t i = 0; offset_at(offsets, width, i) < end; i++) {
        if (((uint8_t)bytes[offset_at(offsets, width, i)] & 0xC0) == 0x80) return false;
    }
    return utf8_is_valid(all);
}

char *utf8_store(char *to, uint32_t code_point) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    int followers = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    *to++ = (char)(leads[followers] | code_point >> (6 * followers));
    while (followers--) *to++ = (char)(0x80 | ((code_point >> (6 * followers)) & 0x3F));
    return to;
}

char *utf8_mend(char *to, Text text) {
    for (size_t at = 0; at < text.length;) {
        size_t length = utf8_length(text.data + at, text.data + text.length);
        copy_bytes(to, text.data + at, length);
        to = length ? to + length : utf8_store(to, UTF8_REPLACEMENT);
        at += length ? length : 1;
    }
    return to;
}

Text utf8_mended(Text text, Arena *arena) {
    if (LIKELY(utf8_is_valid(text))) return text;
    char *mended = arena_alloc(arena, 3 * text.length);
    return mended ? text_between(mended, utf8_mend(mended, text)) : TEXT("");
}

/* C0 and C1 controls, DEL, and the marks that reorder or break a line. */
static bool steers_terminal(const unsigned char *c, size_t length) {
    if (length == 1) return c[0] < 0x20 || c[0] == 0x7F;
    if (length == 2) return c[0] == 0xC2 && c[1] < 0xA0;
    return c[0] == 0xE2 &&
           ((c[1] == 0x80 && c[2] >= 0xA8 && c[2] <= 0xAE) || (c[1] == 0x81 && c[2] >= 0xA6 && c[2] <= 0xA9));
}

void utf8_printable(char *to, size_t size, Text text) {
    size_t used = 0;
    for (size_t at = 0; at < text.length;) {
        size_t length = utf8_length(text.data + at, text.data + text.length);
        bool shown = length && !steers_terminal((const unsigned char *)text.data + at, length);
        size_t width = shown ? length : 1;
        if (used + width >= size) break;
        memmove(to + used, shown ? text.data + at : "?", width);
        used += width;
        at += length ? length : 1;
    }
    to[used] = '\0';
}
