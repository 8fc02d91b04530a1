/* A set of keys, which are hashes, in a fixed room: it can hold keys that were never added. */
#ifndef GA4_STORE_KEY_FILTER_H
#define GA4_STORE_KEY_FILTER_H

#include <stdbool.h>
#include <stdint.h>

/* A key's word goes by its top bits, so that rising keys read the filter from front to back. */
enum { KEY_FILTER_BITS = 14, KEY_FILTER_SHIFT = 64 - KEY_FILTER_BITS };

typedef struct {
    uint64_t words[1 << KEY_FILTER_BITS];
} KeyFilter;

static inline uint64_t key_filter_bits(uint64_t key) {
    return (uint64_t)1 << (key & 63) | (uint64_t)1 << (key >> 6 & 63) | (uint64_t)1 << (key >> 12 & 63);
}

static inline void key_filter_add(KeyFilter *filter, uint64_t key) {
    filter->words[key >> KEY_FILTER_SHIFT] |= key_filter_bits(key);
}

static inline bool key_filter_has(const KeyFilter *filter, uint64_t key) {
    return (filter->words[key >> KEY_FILTER_SHIFT] & key_filter_bits(key)) == key_filter_bits(key);
}

#endif
