#include "formats/codecs/crc32.h"

#include "base/platform.h"

/* A CRC is linear, so a byte's remainder is the sum of the remainders of its bits. */
#define BYTES1(sum, a) (sum), (sum) ^ (a)
#define BYTES2(sum, a, b) BYTES1(sum, a), BYTES1((sum) ^ (b), a)
#define BYTES4(sum, a, b, c, d) \
    BYTES2(sum, a, b), BYTES2((sum) ^ (c), a, b), BYTES2((sum) ^ (d), a, b), BYTES2((sum) ^ (c) ^ (d), a, b)
#define BYTES6(sum, e, f, ...)                                                                    \
    BYTES4(sum, __VA_ARGS__), BYTES4((sum) ^ (e), __VA_ARGS__), BYTES4((sum) ^ (f), __VA_ARGS__), \
        BYTES4((sum) ^ (e) ^ (f), __VA_ARGS__)
#define BYTES8(a, b, c, d, e, f, g, h)                                                     \
    BYTES6(0, e, f, a, b, c, d), BYTES6(g, e, f, a, b, c, d), BYTES6(h, e, f, a, b, c, d), \
        BYTES6((g) ^ (h), e, f, a, b, c, d)

/* Row n is for a byte that n more follow. Its bit b leaves x^(39 + 8n - b) modulo the polynomial. */
static const uint32_t REMAINDERS[8][256] = {
    {BYTES8(0x77073096, 0xEE0E612C, 0x076DC419, 0x0EDB8832, 0x1DB71064, 0x3B6E20C8, 0x76DC4190, 0xEDB88320)},
    {BYTES8(0x191B3141, 0x32366282, 0x646CC504, 0xC8D98A08, 0x4AC21251, 0x958424A2, 0xF0794F05, 0x3B83984B)},
    {BYTES8(0x01C26A37, 0x0384D46E, 0x0709A8DC, 0x0E1351B8, 0x1C26A370, 0x384D46E0, 0x709A8DC0, 0xE1351B80)},
    {BYTES8(0xB8BC6765, 0xAA09C88B, 0x8F629757, 0xC5B428EF, 0x5019579F, 0xA032AF3E, 0x9B14583D, 0xED59B63B)},
    {BYTES8(0x3D6029B0, 0x7AC05360, 0xF580A6C0, 0x30704BC1, 0x60E09782, 0xC1C12F04, 0x58F35849, 0xB1E6B092)},
    {BYTES8(0xCB5CD3A5, 0x4DC8A10B, 0x9B914216, 0xEC53826D, 0x03D6029B, 0x07AC0536, 0x0F580A6C, 0x1EB014D8)},
    {BYTES8(0xA6770BB4, 0x979F1129, 0xF44F2413, 0x33EF4E67, 0x67DE9CCE, 0xCFBD399C, 0x440B7579, 0x8816EAF2)},
    {BYTES8(0xCCAA009E, 0x4225077D, 0x844A0EFA, 0xD3E51BB5, 0x7CBB312B, 0xF9766256, 0x299DC2ED, 0x533B85DA)},
};

uint32_t crc32_portable(uint32_t crc, Text bytes) {
    size_t at = 0;
    crc = ~crc;
    for (; at + 8 <= bytes.length; at += 8) {
        uint64_t word = load64(bytes.data + at) ^ crc;
        crc = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) crc ^= REMAINDERS[i][(uint8_t)(word >> (56 - 8 * i))];
    }
    for (; at < bytes.length; at++) crc = crc >> 8 ^ REMAINDERS[0][(uint8_t)(crc ^ (uint8_t)bytes.data[at])];
    return ~crc;
}

int crc32_paths(Crc32Path *paths[MOST_CRC32_PATHS]) {
    int count = 0;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("vpclmulqdq") && __builtin_cpu_supports("avx512f")) paths[count++] = crc32_avx512;
    if (__builtin_cpu_supports("vpclmulqdq") && __builtin_cpu_supports("avx2")) paths[count++] = crc32_vpclmul;
    if (__builtin_cpu_supports("pclmul")) paths[count++] = crc32_pclmul;
#elif defined(__aarch64__)
    if (platform_has_pmull()) paths[count++] = crc32_pmull;
#endif
    paths[count++] = crc32_portable;
    return count;
}

uint32_t crc32_add(uint32_t crc, Text bytes) {
    Crc32Path *paths[MOST_CRC32_PATHS];
    crc32_paths(paths);
    return paths[0](crc, bytes);
}
