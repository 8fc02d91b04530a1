/* Unaligned little-endian loads and stores, and variable-length integers: the forms that everything stored uses. */
#ifndef GA4_BASE_BYTES_H
#define GA4_BASE_BYTES_H

#include "base/memory.h"

#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "libga4 needs a little-endian processor"
#endif

enum { VARINT_MAX = 10 };

static inline uint64_t load64(const void *from) {
    uint64_t value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline uint32_t load32(const void *from) {
    uint32_t value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void store64(void *to, uint64_t value) {
    memcpy(to, &value, sizeof value);
}

static inline void store32(void *to, uint32_t value) {
    memcpy(to, &value, sizeof value);
}

/* memcpy without the call for the short strings that events are made of. Touches nothing outside either range. */
static ALWAYS_INLINE void copy_bytes(char *to, const char *from, size_t size) {
    if (size >= 16) {
        if (size > 64) {
            memcpy(to, from, size);
            return;
        }
        if (size > 32) {
            memcpy(to + 16, from + 16, 16);
            memcpy(to + size - 32, from + size - 32, 16);
        }
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 4) {
        size_t step = (size >> 3) << 2;
        store32(to, load32(from));
        store32(to + step, load32(from + step));
        store32(to + size - 4 - step, load32(from + size - 4 - step));
        store32(to + size - 4, load32(from + size - 4));
    } else if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

static ALWAYS_INLINE bool same_bytes(const char *a, const char *b, size_t size) {
    if (size > 16) {
        if (size > 32) return memcmp(a, b, size) == 0;
        return ((load64(a) ^ load64(b)) | (load64(a + 8) ^ load64(b + 8)) |
                (load64(a + size - 16) ^ load64(b + size - 16)) | (load64(a + size - 8) ^ load64(b + size - 8))) == 0;
    }
    if (size >= 4) {
        size_t step = (size >> 3) << 2, last = size - 4;
        return ((load32(a) ^ load32(b)) | (load32(a + step) ^ load32(b + step)) |
                (load32(a + last - step) ^ load32(b + last - step)) | (load32(a + last) ^ load32(b + last))) == 0;
    }
    return size == 0 || (a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1]);
}

/* Returns the end of what it wrote. */
static inline char *store_varint(char *to, uint64_t value) {
    for (; value >= 0x80; value >>= 7) *to++ = (char)(value | 0x80);
    *to++ = (char)value;
    return to;
}

/* Not every x86-64 has the instruction, and the builtin would be a call. */
static ALWAYS_INLINE size_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

static inline uint64_t zigzag(int64_t value) {
    return ((uint64_t)value << 1) ^ (uint64_t)(value >> 63);
}

static inline int64_t unzigzag(uint64_t value) {
    return (int64_t)((value >> 1) ^ (0 - (value & 1)));
}

#endif
