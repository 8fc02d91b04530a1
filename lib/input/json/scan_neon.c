#include "input/json/scanner.h"

#if defined(__aarch64__)
#define TARGET
#include "input/json/scan_loop.h"

#include <arm_neon.h>

static ALWAYS_INLINE uint8x16_t load(const char *at) {
    return vld1q_u8((const uint8_t *)at);
}

/* Gives each lane its own bit, then adds neighbours until a byte holds eight lanes. */
static ALWAYS_INLINE uint32_t bits_of(uint8x16_t first, uint8x16_t second) {
    uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    uint8x16_t sums = vpaddq_u8(vandq_u8(first, weights), vandq_u8(second, weights));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}

static ALWAYS_INLINE uint32_t block_differences(const char *a, const char *b) {
    return ~bits_of(vceqq_u8(load(a), load(b)), vceqq_u8(load(a + 16), load(b + 16)));
}

static ALWAYS_INLINE uint32_t block_find(const char *at, char byte) {
    uint8x16_t wanted = vdupq_n_u8((uint8_t)byte);
    return bits_of(vceqq_u8(load(at), wanted), vceqq_u8(load(at + 16), wanted));
}

static ALWAYS_INLINE uint8x16_t specials_of(uint8x16_t bytes) {
    uint8x16_t outside_ascii_text = vcltq_s8(vreinterpretq_s8_u8(bytes), vdupq_n_s8(' '));
    return vorrq_u8(outside_ascii_text, vorrq_u8(vceqq_u8(bytes, vdupq_n_u8('"')), vceqq_u8(bytes, vdupq_n_u8('\\'))));
}

static ALWAYS_INLINE uint32_t block_specials(const char *at) {
    return bits_of(specials_of(load(at)), specials_of(load(at + 16)));
}

static ALWAYS_INLINE bool padded_int(Text text, int64_t *value) {
    return parse_int(text, value);
}

const ScanPath SCAN_NEON = {"neon", scan, is_balanced};
#endif
