#include "formats/codecs/crc32.h"

#if defined(__aarch64__)
#include <arm_neon.h>

#if defined(__clang__)
#define TARGET __attribute__((target("aes")))
#else
#define TARGET __attribute__((target("+crypto")))
#endif
typedef uint64x2_t Vector;

TARGET static ALWAYS_INLINE Vector vector_of(uint64_t low, uint64_t high) {
    return (Vector){low, high};
}

TARGET static ALWAYS_INLINE Vector multiply_halves(Vector a, Vector b) {
    /* Older versions of clang declare the intrinsics only if the whole file may use them. */
    Vector low, high;
    __asm__("pmull %0.1q, %1.1d, %2.1d" : "=w"(low) : "w"(a), "w"(b));
    __asm__("pmull2 %0.1q, %1.2d, %2.2d" : "=w"(high) : "w"(a), "w"(b));
    return low ^ high;
}

#include "formats/codecs/crc32_fold.h"

TARGET uint32_t crc32_pmull(uint32_t crc, Text bytes) {
    return crc32_folded(crc, bytes);
}
#endif
