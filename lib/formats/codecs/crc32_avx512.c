#include "formats/codecs/crc32.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,pclmul,vpclmulqdq")))
typedef __m512i Vector;

TARGET static ALWAYS_INLINE Vector vector_of(int64_t low, int64_t high) {
    return (Vector){low, high, low, high, low, high, low, high};
}

TARGET static ALWAYS_INLINE Vector multiply_halves(Vector a, Vector b) {
    return _mm512_clmulepi64_epi128(a, b, 0x00) ^ _mm512_clmulepi64_epi128(a, b, 0x11);
}

#include "formats/codecs/crc32_fold.h"

TARGET uint32_t crc32_avx512(uint32_t crc, Text bytes) {
    return crc32_folded(crc, bytes);
}
#endif
