#include "output/parquet/parquet_dictionary.h"

#include "base/hash.h"
#include "output/cells.h"

typedef struct {
    uint32_t hash; /* 0 in an empty slot */
    uint32_t code;
    uint32_t start, length; /* of the value in `plain` */
} Slot;

enum {
    MOST_VALUES = 1 << 16,
    MOST_BYTES = 8 * MIB,
    FIRST_SLOTS = 1 << 10,
    SLOTS_IN_CACHE = 1 << 13,
    DICTIONARY_FULL = -1
};
/* The last of `seeds` is what an empty second half adds to a hash. */
enum { EMPTY_HALF = 4 };

ParquetDictionary dictionary_of(const Memory *memory) {
    ParquetDictionary dictionary = {
        .plain.memory = memory, .slots.memory = memory, .spare_slots.memory = memory, .entry_codes.memory = memory};
    /* Codes follow the order of the values, so the seeds never show in a file. */
    uint64_t seed = hash_random_seed();
    for (size_t i = 0; i < EMPTY_HALF; i++) dictionary.seeds[i] = hash_number(i, seed);
    dictionary.seeds[EMPTY_HALF] = hash_fold(dictionary.seeds[2], dictionary.seeds[3]);
    return dictionary;
}

void parquet_dictionary_free(ParquetDictionary *dictionary) {
    buffer_free(&dictionary->plain);
    buffer_free(&dictionary->slots);
    buffer_free(&dictionary->spare_slots);
    buffer_free(&dictionary->entry_codes);
}

static Slot *empty_slots(Buffer *buffer, size_t count) {
    char *slots = buffer_room(buffer, count * sizeof(Slot));
    return slots ? memset(slots, 0, count * sizeof(Slot)) : NULL;
}

bool parquet_dictionary_reset(ParquetDictionary *dictionary) {
    dictionary->plain.size = dictionary->count = 0;
    dictionary->slot_mask = FIRST_SLOTS - 1;
    return empty_slots(&dictionary->slots, FIRST_SLOTS) != NULL;
}

static void place(Slot *slots, uint32_t mask, Slot slot) {
    uint32_t at = slot.hash & mask;
    while (slots[at].hash) at = (at + 1) & mask;
    slots[at] = slot;
}

/* Each collision is a mispredicted branch, so the table stays sparse while it fits the cache. */
static bool is_crowded(const ParquetDictionary *dictionary) {
    return dictionary->count > dictionary->slot_mask / (dictionary->slot_mask < SLOTS_IN_CACHE ? 8 : 2);
}

static bool grow(ParquetDictionary *dictionary) {
    uint32_t mask = LESSER(dictionary->slot_mask * 4 + 3, 2 * MOST_VALUES - 1);
    Slot *old = (Slot *)dictionary->slots.data, *slots = empty_slots(&dictionary->spare_slots, (size_t)mask + 1);
    if (!slots) return false;
    /* Gathered first, since a branch on each slot could not be predicted. */
    uint32_t count = 0;
    for (uint32_t i = 0; i <= dictionary->slot_mask; i++) {
        old[count] = old[i];
        count += old[i].hash != 0;
    }
    for (uint32_t i = 0; i < count; i++) place(slots, mask, old[i]);
    Buffer spare = dictionary->slots;
    dictionary->slots = dictionary->spare_slots;
    dictionary->spare_slots = spare;
    dictionary->slot_mask = mask;
    return true;
}

/* Returns the new value's code, or DICTIONARY_FULL. */
static int32_t insert(ParquetDictionary *dictionary, Text value, bool is_text, uint32_t hash) {
    Buffer *plain = &dictionary->plain;
    if (dictionary->count == MOST_VALUES || plain->size + value.length > MOST_BYTES) return DICTIONARY_FULL;
    if (is_crowded(dictionary) && !grow(dictionary)) return DICTIONARY_FULL;
    char *to = buffer_room(plain, 4 + value.length);
    if (!to) return DICTIONARY_FULL;
    store32(to, (uint32_t)value.length);
    to += is_text ? 4 : 0;
    copy_bytes(to, value.data, value.length);
    buffer_end_at(plain, to + value.length);
    Slot slot = {hash, dictionary->count, (uint32_t)(to - plain->data), (uint32_t)value.length};
    place((Slot *)dictionary->slots.data, dictionary->slot_mask, slot);
    return (int32_t)dictionary->count++;
}

/* Each kind of value gets its own compiled loop. Short text hashes as any text does, in fewer steps. */
typedef enum { KIND_INT32, KIND_INT64, KIND_SHORT_TEXT, KIND_TEXT } Kind;

/* Text is taken two halves at a time and what lies past its end is masked off, so that most lengths need no branch. */
enum { HALF = 16, STRIDE = 2 * HALF };
typedef uint64_t Words __attribute__((vector_size(HALF)));

static ALWAYS_INLINE const char *mask_for(size_t length) {
    static const uint64_t ones_then_zeros[8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return (const char *)ones_then_zeros + STRIDE - length;
}

static ALWAYS_INLINE uint64_t hash_half(const char *at, const char *mask, uint64_t seed, uint64_t state) {
    return hash_fold((load64(at) & load64(mask)) ^ seed, (load64(at + 8) & load64(mask + 8)) ^ state);
}

static ALWAYS_INLINE uint64_t hash_stride(const char *at, const char *mask, const uint64_t *seeds, uint64_t state) {
    return hash_half(at, mask, seeds[0], state) + hash_half(at + HALF, mask + HALF, seeds[2], seeds[3]);
}

static ALWAYS_INLINE uint64_t number_of(const char *at, Kind kind) {
    return kind == KIND_INT32 ? load32(at) : load64(at);
}

static ALWAYS_INLINE uint64_t hash_value(Text value, Kind kind, const uint64_t *seeds) {
    if (kind < KIND_SHORT_TEXT) return hash_fold(number_of(value.data, kind) ^ seeds[0], seeds[1]);
    uint64_t state = seeds[1];
    if (kind == KIND_SHORT_TEXT)
        return hash_half(value.data, mask_for(value.length), seeds[0], state) + seeds[EMPTY_HALF];
    for (; value.length > STRIDE; value.data += STRIDE, value.length -= STRIDE) {
        state = hash_stride(value.data, mask_for(STRIDE), seeds, state);
    }
    return hash_stride(value.data, mask_for(value.length), seeds, state);
}

static ALWAYS_INLINE Words load_words(const char *at) {
    Words words;
    memcpy(&words, at, sizeof words);
    return words;
}

static ALWAYS_INLINE Words half_difference(const char *a, const char *b, const char *mask) {
    return (load_words(a) ^ load_words(b)) & load_words(mask);
}

static ALWAYS_INLINE Words stride_difference(const char *a, const char *b, const char *mask) {
    return half_difference(a, b, mask) | half_difference(a + HALF, b + HALF, mask + HALF);
}

static ALWAYS_INLINE bool same_value(Text a, Text b, Kind kind) {
    if (kind < KIND_SHORT_TEXT) return number_of(a.data, kind) == number_of(b.data, kind);
    if (UNLIKELY(a.length != b.length)) return false;
    Words difference = {0};
    if (kind == KIND_SHORT_TEXT) {
        difference = half_difference(a.data, b.data, mask_for(b.length));
    } else {
        for (; b.length > STRIDE; a.data += STRIDE, b.data += STRIDE, b.length -= STRIDE) {
            difference |= stride_difference(a.data, b.data, mask_for(STRIDE));
        }
        difference |= stride_difference(a.data, b.data, mask_for(b.length));
    }
    return (difference[0] | difference[1]) == 0;
}

static ALWAYS_INLINE bool slot_holds(const ParquetDictionary *dictionary, const Slot *slot, uint32_t hash, Text value,
                                     Kind kind) {
    return slot->hash == hash && same_value((Text){dictionary->plain.data + slot->start, slot->length}, value, kind);
}

static ALWAYS_INLINE const Slot *slot_at(const ParquetDictionary *dictionary, uint32_t at) {
    return (const Slot *)dictionary->slots.data + (at & dictionary->slot_mask);
}

static __attribute__((noinline)) int32_t probe_further(ParquetDictionary *dictionary, Text value, Kind kind,
                                                       uint32_t hash) {
    for (uint32_t at = hash; slot_at(dictionary, at)->hash; at++) {
        if (slot_holds(dictionary, slot_at(dictionary, at), hash, value, kind))
            return (int32_t)slot_at(dictionary, at)->code;
    }
    return insert(dictionary, value, kind >= KIND_SHORT_TEXT, hash);
}

static ALWAYS_INLINE int32_t code_of(ParquetDictionary *dictionary, Text value, Kind kind) {
    uint32_t hash = (uint32_t)(hash_value(value, kind, dictionary->seeds) * HASH_ODD_B >> 32) | UINT32_C(1) << 31;
    const Slot *slot = slot_at(dictionary, hash);
    if (LIKELY(slot_holds(dictionary, slot, hash, value, kind))) return (uint16_t)slot->code;
    return probe_further(dictionary, value, kind, hash);
}

static ALWAYS_INLINE Text value_at(const Column *column, Kind kind, size_t row) {
    size_t width = kind == KIND_INT32 ? 4 : 8;
    return kind < KIND_SHORT_TEXT ? (Text){(const char *)column->values + row * width, width}
                                  : cell_text(column, (uint32_t)row);
}

static ALWAYS_INLINE bool encode_each(ParquetDictionary *dictionary, Column column, Kind kind, uint32_t rows,
                                      uint16_t *codes) {
    column.is_coded = false; /* as it is, for the compiler */
    if (column.filled == rows) {
        for (size_t row = 0; row < rows; row++) {
            int32_t code = code_of(dictionary, value_at(&column, kind, row), kind);
            if (UNLIKELY(code == DICTIONARY_FULL)) return false;
            codes[row] = (uint16_t)code;
        }
        return true;
    }
    FOR_FILLED_ROWS(row, &column, rows) {
        int32_t code = code_of(dictionary, value_at(&column, kind, row), kind);
        if (UNLIKELY(code == DICTIONARY_FULL)) return false;
        *codes++ = (uint16_t)code;
    }
    return true;
}

/* Entries are at least four bytes apart, so a quarter of its offset is a place for each. */
static bool encode_entries(ParquetDictionary *dictionary, const Column *column, uint32_t rows, uint16_t *codes) {
    uint16_t *entry_codes = (uint16_t *)buffer_room(&dictionary->entry_codes, column->text.size / 2 + 2);
    if (!entry_codes) return false;
    for (size_t at = 0; at < column->text.size;) {
        Text text = entry_text(column, at);
        int32_t code = code_of(dictionary, text, KIND_TEXT);
        if (UNLIKELY(code == DICTIONARY_FULL)) return false;
        entry_codes[at / 4] = (uint16_t)code;
        at += sizeof(uint32_t) + text.length;
    }
    const uint32_t *cells = column->values;
    if (dictionary->count == 1) {
        memset(codes, 0, column->filled * sizeof *codes);
    } else if (column->filled < rows) {
        FOR_FILLED_ROWS(row, column, rows) {
            *codes++ = entry_codes[cells[row] / 4];
        }
    } else {
#pragma GCC unroll 4
        for (size_t row = 0; row < rows; row++) codes[row] = entry_codes[cells[row] / 4];
    }
    return true;
}

static bool encode_one_value(ParquetDictionary *dictionary, const Column *column, Kind kind, uint16_t *codes) {
    size_t count = column->filled;
    Text value = kind == KIND_TEXT ? (Text){column->text.data, column->text.size / count} : value_at(column, kind, 0);
    int32_t code = code_of(dictionary, value, kind);
    for (size_t i = 0; i < count; i++) codes[i] = (uint16_t)code;
    return code != DICTIONARY_FULL;
}

bool parquet_dictionary_encode(ParquetDictionary *dictionary, const Column *column, ga4_type type, uint32_t rows,
                               uint16_t *codes) {
    if (column->filled == 0) return true;
    Kind kind = type == GA4_TYPE_TEXT ? KIND_TEXT : type == GA4_TYPE_DATE ? KIND_INT32 : KIND_INT64;
    if (column->is_coded) return encode_entries(dictionary, column, rows, codes);
    if (holds_one_value(column, type, rows)) return encode_one_value(dictionary, column, kind, codes);
    if (kind == KIND_INT32) return encode_each(dictionary, *column, KIND_INT32, rows, codes);
    if (kind == KIND_INT64) return encode_each(dictionary, *column, KIND_INT64, rows, codes);
    if (column->text.size <= (size_t)column->filled * HALF && longest_text(column, rows) <= HALF) {
        return encode_each(dictionary, *column, KIND_SHORT_TEXT, rows, codes);
    }
    return encode_each(dictionary, *column, KIND_TEXT, rows, codes);
}
