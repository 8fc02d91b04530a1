/* Keeps one copy of each text that repeats, so that a waiting event holds three bytes in its place. It only
 * grows, up to a fixed size; texts that find no room are stored in full. Any number of threads may use it at once. */
#ifndef GA4_BASE_DICTIONARY_H
#define GA4_BASE_DICTIONARY_H

#include "base/buffer.h"
#include "base/hash.h"

#include <stdatomic.h>

enum { DICTIONARY_LARGEST = 4 * MIB, DICTIONARY_WAYS = 4, DICTIONARY_ALIGNMENT = 4, REFERENCE_SIZE = 3 };

/* All zeros is a dictionary that holds nothing. */
typedef struct {
    char *entries; /* each is a 16-bit length and the text */
    size_t capacity;
    _Atomic uint32_t *slots; /* an entry's number from 1 in the low bits, and part of its hash above */
    size_t slot_mask;
    char apart[64]; /* keeps the one member that changes off the others' cache line */
    atomic_size_t used;
} Dictionary;

extern const Dictionary NO_DICTIONARY;

/* What one thread has seen once. A text enters the dictionary the second time, so that unique ones do not fill it. */
typedef struct {
    uint16_t marks[8192];
} Sightings;

/* It has room for `least` bytes of entries even past `capacity`. False when memory runs out. */
bool dictionary_init(Dictionary *dictionary, const Memory *memory, size_t capacity, size_t least);
void dictionary_free(Dictionary *dictionary, const Memory *memory);

/* Entries that were saved, while no other thread uses it. False if they make no sense or find no room. */
bool dictionary_append(Dictionary *dictionary, Text entries);

static inline size_t dictionary_entry_size(size_t length) {
    return (2 + length + DICTIONARY_ALIGNMENT - 1) / DICTIONARY_ALIGNMENT * DICTIONARY_ALIGNMENT;
}

/* Gives the entry's end. */
char *store_dictionary_entry(char *to, Text text);

/* Always three bytes of varint: a length that varies would be mispredicted, on writing and on reading. */
static ALWAYS_INLINE uint32_t reference_to(size_t number) {
    uint32_t code = (uint32_t)number * 2 + 1;
    return (code & 0x7F) | (code << 1 & 0x7F00) | (code << 2 & 0x7F0000) | 0x8080;
}

static ALWAYS_INLINE uint32_t code_in_reference(uint32_t bytes) {
    return (bytes & 0x7F) | (bytes >> 1 & 0x3F80) | (bytes >> 2 & 0x1FC000);
}

/* The dictionary's copy of the text if it has or makes one, else the text itself. */
Text dictionary_share(Dictionary *dictionary, Sightings *sightings, Text text);

static ALWAYS_INLINE Text dictionary_entry(const Dictionary *dictionary, size_t number) {
    const unsigned char *entry = (const unsigned char *)dictionary->entries + number * DICTIONARY_ALIGNMENT;
    return (Text){(const char *)entry + 2, (size_t)entry[0] | (size_t)entry[1] << 8};
}

/* Writes text as `read_shared` reads it: by number if it is one of the dictionary's copies, else in full. `to` has room
 * for VARINT_MAX more than its length. */
static ALWAYS_INLINE char *store_shared(char *to, const Dictionary *dictionary, Text text) {
    size_t offset = (uintptr_t)text.data - 2 - (uintptr_t)dictionary->entries, number = offset / DICTIONARY_ALIGNMENT;
    if (offset < dictionary->capacity && offset % DICTIONARY_ALIGNMENT == 0 &&
        dictionary_entry(dictionary, number).length == text.length) {
        store32(to, reference_to(number));
        return to + REFERENCE_SIZE;
    }
    if (!text.data) return store_varint(to, 0);
    to = store_varint(to, (text.length + 1) * 2);
    copy_bytes(to, text.data, text.length);
    return to + text.length;
}

static ALWAYS_INLINE Text read_shared(Reader *reader, const Dictionary *dictionary) {
    uint64_t code = reader->end - reader->at >= 4 ? load32(reader->at) : 0;
    if ((code & 0x808080) == 0x8080) {
        code = code_in_reference((uint32_t)code);
        reader->at += REFERENCE_SIZE;
    } else {
        code = read_varint(reader);
    }
    if (!(code & 1)) return code ? read_bytes(reader, code / 2 - 1) : NO_TEXT;
    if (LIKELY(code / 2 < dictionary->capacity / DICTIONARY_ALIGNMENT)) return dictionary_entry(dictionary, code / 2);
    reader->failed = true;
    return NO_TEXT;
}

#endif
