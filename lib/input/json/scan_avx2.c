#include "input/json/scanner.h"

#if defined(__x86_64__)
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#include "input/json/scan_loop.h"

#include <immintrin.h>

TARGET static ALWAYS_INLINE __m256i load(const char *at) {
    return _mm256_loadu_si256((const void *)at);
}

TARGET static ALWAYS_INLINE uint32_t block_differences(const char *a, const char *b) {
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(a), load(b)));
}

TARGET static ALWAYS_INLINE uint32_t block_find(const char *at, char byte) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(at), _mm256_set1_epi8(byte)));
}

/* With bit 1 flipped the quote is 0x20 and controls stay below it, so one signed comparison finds both. */
TARGET static ALWAYS_INLINE uint32_t block_specials(const char *at) {
    __m256i bytes = load(at);
    __m256i low = _mm256_cmpgt_epi8(_mm256_set1_epi8(0x21), _mm256_xor_si256(bytes, _mm256_set1_epi8(2)));
    return (uint32_t)_mm256_movemask_epi8(_mm256_or_si256(low, _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\\'))));
}

/* Moves up to 16 digits to the end of a vector, then joins neighbours into pairs, fours and eights. */
TARGET static ALWAYS_INLINE bool padded_int(Text text, int64_t *value) {
    static const int8_t moves[32] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
                                     0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15};
    int64_t negative = text.data[0] == '-';
    size_t count = text.length - (size_t)negative;
    if (UNLIKELY(count - 1 >= 16)) return false;
    __m128i digits = _mm_sub_epi8(_mm_loadu_si128((const void *)(text.data + negative)), _mm_set1_epi8('0'));
    digits = _mm_shuffle_epi8(digits, _mm_loadu_si128((const void *)(moves + count)));
    __m128i pairs = _mm_maddubs_epi16(digits, _mm_set1_epi16(1 << 8 | 10));
    __m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
    int64_t eights = _mm_cvtsi128_si64(_mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000)));
    *value = (((int64_t)(uint32_t)eights * 100000000 + (eights >> 32)) ^ -negative) + negative;
    return !_mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x80 - 10)));
}

const ScanPath SCAN_AVX2 = {"avx2", scan, is_balanced};
#endif
