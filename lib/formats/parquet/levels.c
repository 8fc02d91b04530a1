#include "formats/parquet/levels.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

static ALWAYS_INLINE uint64_t lowest_bits(size_t count) {
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

/* A bit for each of 64 levels, which are below 128. */
static ALWAYS_INLINE uint64_t at_least(const uint8_t *levels, int least) {
    uint64_t bits = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
    for (int at = 0; at < 64; at += 16) {
        __m128i raised =
            _mm_add_epi8(_mm_loadu_si128((const __m128i *)(levels + at)), _mm_set1_epi8((char)(128 - least)));
        bits |= (uint64_t)(unsigned)_mm_movemask_epi8(raised) << at;
    }
#else
    const uint64_t ones = 0x0101010101010101, gatherer = 0x0002040810204081;
#pragma GCC unroll 8
    for (int at = 0; at < 64; at += 8)
        bits |= ((load64(levels + at) + (uint64_t)(128 - least) * ones) & 128 * ones) * gatherer >> 56 << at;
#endif
    return bits;
}

size_t levels_within_rows(const uint8_t *repetitions, size_t count, size_t *rows) {
    for (size_t at = 0; at < count; at += 64) {
        uint64_t starts = ~at_least(repetitions + at, 1) & lowest_bits(count - at);
        size_t started = count_bits(starts);
        if (started > *rows) {
            for (; *rows; --*rows) starts &= starts - 1;
            return at + (size_t)__builtin_ctzll(starts);
        }
        *rows -= started;
    }
    return count;
}

static bool make_room_for_bits(ParquetCells *cells, size_t more) {
    cells->validity.size = (cells->count + 63) / 64 * 8;
    return buffer_room(&cells->validity, more / 8 + 16);
}

static ALWAYS_INLINE void append_bits(ParquetCells *cells, uint64_t bits, size_t count) {
    char *word = cells->validity.data + cells->count / 64 * 8;
    size_t used = cells->count % 64;
    store64(word, used ? load64(word) | bits << used : bits);
    store64(word + 8, bits >> (63 - used) >> 1);
    cells->count += count;
}

bool cells_add_alike(ParquetCells *cells, size_t count, bool are_null) {
    if (!make_room_for_bits(cells, count)) return false;
    for (size_t at = 0; at < count; at += 64)
        append_bits(cells, are_null ? 0 : lowest_bits(count - at), LESSER(count - at, 64));
    cells->nulls += are_null ? count : 0;
    return true;
}

/* Closes the gaps where `kept` has no bit. */
static ALWAYS_INLINE uint64_t keep_bits(uint64_t bits, uint64_t kept, size_t kept_count) {
    if (bits == kept) return lowest_bits(kept_count);
    if (!bits || kept == UINT64_MAX) return bits;
    uint64_t closed = 0;
    for (int place = 0; kept; place++, kept &= kept - 1) closed |= (bits >> __builtin_ctzll(kept) & 1) << place;
    return closed;
}

bool cells_add_validity(ParquetCells *cells, const ParquetNode *node, const ParquetNode *around, Levels levels) {
    if (!make_room_for_bits(cells, levels.count)) return false;
    for (size_t at = 0; at < levels.count; at += 64) {
        uint64_t are_cells = lowest_bits(levels.count - at);
        if (around) are_cells &= at_least(levels.definitions + at, around->definition);
        if (levels.repetitions) are_cells &= ~at_least(levels.repetitions + at, node->repetition + 1);
        uint64_t valid = are_cells & at_least(levels.definitions + at, node->definition);
        size_t count = count_bits(are_cells);
        append_bits(cells, keep_bits(valid, are_cells, count), count);
        cells->nulls += count - count_bits(valid);
    }
    return true;
}

bool cells_add_lists(ParquetCells *cells, const ParquetNode *list, const ParquetNode *around, Levels levels) {
    uint32_t *starts = (uint32_t *)buffer_room(&cells->values, (levels.count + 1) * sizeof *starts), *next = starts;
    if (!starts) return false;
    for (size_t at = 0; at < levels.count; at += 64) {
        const uint8_t *definitions = levels.definitions + at, *repetitions = levels.repetitions + at;
        uint64_t block = lowest_bits(levels.count - at), lists = block & ~at_least(repetitions, list->repetition);
        uint64_t elements = block & at_least(definitions, list->definition);
        if (around) lists &= at_least(definitions, around->definition);
        elements &= ~at_least(repetitions, list->repetition + 1);
        for (; lists; lists &= lists - 1)
            *next++ = (uint32_t)(cells->elements + count_bits(elements & ~lists & (lists - 1)));
        cells->elements += count_bits(elements);
    }
    *next = (uint32_t)cells->elements;
    cells->count += (size_t)(next - starts);
    cells->values.size = cells->count * sizeof *starts;
    return true;
}
