#include "formats/codecs/xxh64.h"

static const uint64_t PRIME1 = 0x9E3779B185EBCA87, PRIME2 = 0xC2B2AE3D27D4EB4F, PRIME3 = 0x165667B19E3779F9,
                      PRIME4 = 0x85EBCA77C2B2AE63, PRIME5 = 0x27D4EB2F165667C5;

static ALWAYS_INLINE uint64_t rotated(uint64_t value, int bits) {
    return value << bits | value >> (64 - bits);
}

static ALWAYS_INLINE uint64_t mixed(uint64_t lane, uint64_t word) {
    return rotated(lane + word * PRIME2, 31) * PRIME1;
}

static void add_stripes(Xxh64 *hash, const char *at, size_t count) {
    uint64_t a = hash->lanes[0], b = hash->lanes[1], c = hash->lanes[2], d = hash->lanes[3];
    for (; count--; at += XXH64_STRIPE) {
        a = mixed(a, load64(at)), b = mixed(b, load64(at + 8));
        c = mixed(c, load64(at + 16)), d = mixed(d, load64(at + 24));
    }
    hash->lanes[0] = a, hash->lanes[1] = b, hash->lanes[2] = c, hash->lanes[3] = d;
}

void xxh64_start(Xxh64 *hash) {
    *hash = (Xxh64){.lanes = {PRIME1 + PRIME2, PRIME2, 0, 0 - PRIME1}};
}

void xxh64_add(Xxh64 *hash, Text bytes) {
    size_t held = hash->size % XXH64_STRIPE, first = LESSER(bytes.length, XXH64_STRIPE - held);
    hash->size += bytes.length;
    memcpy(hash->partial_stripe + held, bytes.data, first);
    if (held + first < XXH64_STRIPE) return;
    add_stripes(hash, hash->partial_stripe, 1);
    add_stripes(hash, bytes.data + first, (bytes.length - first) / XXH64_STRIPE);
    size_t left = hash->size % XXH64_STRIPE;
    memcpy(hash->partial_stripe, bytes.data + bytes.length - left, left);
}

uint64_t xxh64_value(const Xxh64 *hash) {
    const uint64_t *lanes = hash->lanes;
    uint64_t value = PRIME5;
    if (hash->size >= XXH64_STRIPE) {
        value = rotated(lanes[0], 1) + rotated(lanes[1], 7) + rotated(lanes[2], 12) + rotated(lanes[3], 18);
        for (int i = 0; i < 4; i++) value = (value ^ mixed(0, lanes[i])) * PRIME1 + PRIME4;
    }
    value += hash->size;
    const char *at = hash->partial_stripe, *end = at + hash->size % XXH64_STRIPE;
    for (; end - at >= 8; at += 8) value = rotated(value ^ mixed(0, load64(at)), 27) * PRIME1 + PRIME4;
    for (; end - at >= 4; at += 4) value = rotated(value ^ load32(at) * PRIME1, 23) * PRIME2 + PRIME3;
    for (; at < end; at++) value = rotated(value ^ (uint8_t)*at * PRIME5, 11) * PRIME1;
    value = (value ^ value >> 33) * PRIME2;
    value = (value ^ value >> 29) * PRIME3;
    return value ^ value >> 32;
}
