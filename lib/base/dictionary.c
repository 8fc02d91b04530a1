#include "base/dictionary.h"

enum { SHORTEST = 3, LONGEST = 1024, NUMBER_BITS = 21, BYTES_PER_SLOT = 64 };
#define NUMBER_MASK ((1U << NUMBER_BITS) - 1)

const Dictionary NO_DICTIONARY;

/* No lookup goes past one bucket, so a fixed seed gives nobody a way to slow it down. */
static ALWAYS_INLINE uint64_t hash_of(Text text) {
    return hash_text(text, 0);
}

static ALWAYS_INLINE _Atomic uint32_t *bucket_of(const Dictionary *dictionary, uint64_t hash) {
    return &dictionary->slots[hash * DICTIONARY_WAYS & dictionary->slot_mask];
}

static ALWAYS_INLINE uint32_t tag_of(uint64_t hash) {
    return (uint32_t)(hash >> 32) & ~NUMBER_MASK;
}

static void index_entry(Dictionary *dictionary, uint64_t hash, size_t offset) {
    _Atomic uint32_t *bucket = bucket_of(dictionary, hash);
    uint32_t slot = tag_of(hash) | (uint32_t)(offset / DICTIONARY_ALIGNMENT + 1);
    for (int way = 0; way < DICTIONARY_WAYS; way++) {
        uint32_t vacant = 0;
        if (atomic_compare_exchange_strong(&bucket[way], &vacant, slot)) return;
    }
}

bool dictionary_init(Dictionary *dictionary, const Memory *memory, size_t capacity, size_t least) {
    size_t rounded = 64 * KIB;
    while (rounded * 2 <= LESSER(capacity, (size_t)DICTIONARY_LARGEST) || rounded < least) rounded *= 2;
    /* With room for the longest length that a damaged entry at the very end could claim. */
    char *entries = memory_alloc(memory, rounded + UINT16_MAX + 2);
    _Atomic uint32_t *slots = memory_zeroed(memory, rounded / BYTES_PER_SLOT, sizeof *slots);
    *dictionary = (Dictionary){entries, rounded, slots, rounded / BYTES_PER_SLOT - 1, {0}, 0};
    if (!entries || !slots) {
        dictionary_free(dictionary, memory);
        return false;
    }
    return true;
}

void dictionary_free(Dictionary *dictionary, const Memory *memory) {
    memory_free(memory, dictionary->entries);
    memory_free(memory, (void *)dictionary->slots);
    *dictionary = (Dictionary){0};
}

bool dictionary_append(Dictionary *dictionary, Text entries) {
    size_t start = atomic_load(&dictionary->used), end = start + entries.length;
    if (entries.length % DICTIONARY_ALIGNMENT || end > dictionary->capacity) return false;
    if (entries.length) memcpy(dictionary->entries + start, entries.data, entries.length);
    for (size_t offset = start; offset < end;) {
        Text text = dictionary_entry(dictionary, offset / DICTIONARY_ALIGNMENT);
        if (offset + 2 + text.length > end) return false;
        index_entry(dictionary, hash_of(text), offset);
        offset += dictionary_entry_size(text.length);
    }
    atomic_store(&dictionary->used, end);
    return true;
}

char *store_dictionary_entry(char *to, Text text) {
    size_t size = dictionary_entry_size(text.length);
    store32(to + size - 4, 0);
    to[0] = (char)(text.length & 0xFF);
    to[1] = (char)(text.length >> 8);
    memcpy(to + 2, text.data, text.length);
    return to + size;
}

static Text add_entry(Dictionary *dictionary, uint64_t hash, Text text) {
    /* A part of a text could otherwise pass for an entry, by the length that seems to stand before it. */
    for (size_t i = 0; i < text.length; i++) {
        if ((unsigned char)text.data[i] <= LONGEST >> 8) return text;
    }
    size_t size = dictionary_entry_size(text.length), offset = atomic_load(&dictionary->used);
    do {
        if (offset + size > dictionary->capacity) return text;
    } while (!atomic_compare_exchange_weak(&dictionary->used, &offset, offset + size));
    char *entry = dictionary->entries + offset;
    store_dictionary_entry(entry, text);
    index_entry(dictionary, hash, offset);
    return (Text){entry + 2, text.length};
}

static __attribute__((noinline)) Text find_or_add(Dictionary *dictionary, Sightings *sightings, Text text) {
    if (text.length - SHORTEST > LONGEST - SHORTEST) return text;
    uint64_t hash = hash_of(text);
    _Atomic uint32_t *bucket = bucket_of(dictionary, hash);
    for (int way = 0; way < DICTIONARY_WAYS; way++) {
        uint32_t slot = atomic_load_explicit(&bucket[way], memory_order_acquire);
        if (UNLIKELY(slot == 0)) {
            uint16_t *mark = &sightings->marks[(hash >> 20) % COUNT_OF(sightings->marks)], before = *mark;
            *mark = (uint16_t)(hash >> 48);
            return before == *mark ? add_entry(dictionary, hash, text) : text;
        }
        if ((slot & ~NUMBER_MASK) != tag_of(hash)) continue;
        Text entry = dictionary_entry(dictionary, (slot & NUMBER_MASK) - 1);
        if (LIKELY(text_equals(entry, text))) return entry;
    }
    return text;
}

/* Most texts are short and first in their bucket, which takes neither a loop nor a saved register. */
Text dictionary_share(Dictionary *dictionary, Sightings *sightings, Text text) {
    if (text.length < 4 || text.length > 16) return find_or_add(dictionary, sightings, text);
    uint64_t hash = hash_of(text);
    uint32_t number = (atomic_load_explicit(bucket_of(dictionary, hash), memory_order_acquire) ^ tag_of(hash)) - 1;
    if (UNLIKELY(number >= NUMBER_MASK)) return find_or_add(dictionary, sightings, text);
    Text entry = dictionary_entry(dictionary, number);
    return LIKELY(text_equals(text, entry)) ? entry : find_or_add(dictionary, sightings, text);
}
