/* CRC-32 by carry-less multiplication, for a file that has defined TARGET, Vector, vector_of and multiply_halves.
 *
 * Sixteen bytes can be replaced by zeros if their product with a power of x is added to bytes further on. Four vectors
 * are carried through the input in this way, and the tables take what is left. */
#ifndef GA4_FORMATS_CODECS_CRC32_FOLD_H
#define GA4_FORMATS_CODECS_CRC32_FOLD_H

#include "formats/codecs/crc32.h"

TARGET static ALWAYS_INLINE Vector load_vector(const char *at) {
    Vector vector;
    memcpy(&vector, at, sizeof vector);
    return vector;
}

TARGET static ALWAYS_INLINE uint32_t crc32_folded(uint32_t crc, Text bytes) {
    enum { WIDTH = sizeof(Vector), STRIDE = 4 * WIDTH };
    if (bytes.length < 2 * (size_t)STRIDE) return crc32_portable(crc, bytes);
    /* x^(8 STRIDE + 32) and x^(8 STRIDE - 32) modulo the polynomial, bits reversed. */
    const Vector powers = STRIDE == 64    ? vector_of(0x154442BD4, 0x1C6E41596)
                          : STRIDE == 128 ? vector_of(0x1E88EF372, 0x14A7FE880)
                                          : vector_of(0x11542778A, 0x1322D1430);
    const char *at = bytes.data, *end = at + bytes.length;
    Vector a = load_vector(at) ^ (Vector) { ~crc }, b = load_vector(at + WIDTH);
    Vector c = load_vector(at + 2 * WIDTH), d = load_vector(at + 3 * WIDTH);
    for (at += STRIDE; end - at >= STRIDE; at += STRIDE) {
        a = multiply_halves(a, powers) ^ load_vector(at);
        b = multiply_halves(b, powers) ^ load_vector(at + WIDTH);
        c = multiply_halves(c, powers) ^ load_vector(at + 2 * WIDTH);
        d = multiply_halves(d, powers) ^ load_vector(at + 3 * WIDTH);
    }
    const Vector carried[] = {a, b, c, d};
    crc = crc32_portable(UINT32_MAX, (Text){(const char *)carried, STRIDE});
    return crc32_portable(crc, (Text){at, (size_t)(end - at)});
}

#endif
