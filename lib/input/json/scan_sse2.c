#include "input/json/scanner.h"

#if defined(__x86_64__)
#define TARGET
#include "input/json/scan_loop.h"

#include <emmintrin.h>

static ALWAYS_INLINE __m128i load(const char *at) {
    return _mm_loadu_si128((const void *)at);
}

static ALWAYS_INLINE uint32_t bits_of(__m128i first, __m128i second) {
    return (uint32_t)_mm_movemask_epi8(first) | (uint32_t)_mm_movemask_epi8(second) << 16;
}

static ALWAYS_INLINE uint32_t block_differences(const char *a, const char *b) {
    return ~bits_of(_mm_cmpeq_epi8(load(a), load(b)), _mm_cmpeq_epi8(load(a + 16), load(b + 16)));
}

static ALWAYS_INLINE uint32_t block_find(const char *at, char byte) {
    return bits_of(_mm_cmpeq_epi8(load(at), _mm_set1_epi8(byte)), _mm_cmpeq_epi8(load(at + 16), _mm_set1_epi8(byte)));
}

static ALWAYS_INLINE uint32_t block_specials(const char *at) {
    __m128i space = _mm_set1_epi8(' ');
    return block_find(at, '"') | block_find(at, '\\') |
           bits_of(_mm_cmplt_epi8(load(at), space), _mm_cmplt_epi8(load(at + 16), space));
}

static ALWAYS_INLINE bool padded_int(Text text, int64_t *value) {
    return parse_int(text, value);
}

const ScanPath SCAN_SSE2 = {"sse2", scan, is_balanced};
#endif
