/* Eight bytes at a time in ordinary registers. */
#define TARGET
#include "input/json/scan_loop.h"

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (uint8_t)(value))

/* One bit for each byte that is not zero. */
static ALWAYS_INLINE uint32_t nonzero_bytes(uint64_t word) {
    uint64_t tops = (((word & EACH_BYTE(0x7F)) + EACH_BYTE(0x7F)) | word) & EACH_BYTE(0x80);
    return (uint32_t)((tops >> 7) * 0x0102040810204080 >> 56);
}

static ALWAYS_INLINE uint32_t block_differences(const char *a, const char *b) {
    uint32_t bits = 0;
    for (int i = 0; i < SCAN_BLOCK; i += 8) bits |= nonzero_bytes(load64(a + i) ^ load64(b + i)) << i;
    return bits;
}

static ALWAYS_INLINE uint32_t block_find(const char *at, char byte) {
    uint32_t bits = 0;
    for (int i = 0; i < SCAN_BLOCK; i += 8) bits |= nonzero_bytes(load64(at + i) ^ EACH_BYTE(byte)) << i;
    return ~bits;
}

static ALWAYS_INLINE uint32_t block_specials(const char *at) {
    uint32_t bits = block_find(at, '"') | block_find(at, '\\');
    for (int i = 0; i < SCAN_BLOCK; i += 8) {
        uint64_t word = load64(at + i);
        bits |= (nonzero_bytes(word & EACH_BYTE(0x80)) | (nonzero_bytes(word & EACH_BYTE(0xE0)) ^ 0xFF)) << i;
    }
    return bits;
}

static ALWAYS_INLINE bool padded_int(Text text, int64_t *value) {
    return parse_int(text, value);
}

const ScanPath SCAN_PORTABLE = {"portable", scan, is_balanced};
