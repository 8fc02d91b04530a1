#include "formats/parquet/runs_reader.h"

static ALWAYS_INLINE bool start_run(Runs *runs) {
    uint64_t header = read_varint(&runs->in);
    size_t width = runs->width, available = (size_t)(runs->in.end - runs->in.at), size = (width + 7) / 8;
    if (UNLIKELY(runs->in.failed || header > UINT32_MAX)) return false;
    runs->left = header >> 1;
    runs->packed = header & 1 ? runs->in.at : NULL;
    if (header & 1) {
        size = runs->left * width;
        runs->left *= 8;
        runs->bit = 0;
        /* Some writers leave the padding of the last run out. */
        if (UNLIKELY(size > available)) runs->left = (size = available) * 8 / width;
    } else {
        runs->value = (uint32_t)(load32(runs->in.at) & (((uint64_t)1 << 8 * size) - 1));
        if (UNLIKELY(size > available || (uint64_t)runs->value >> width)) {
            runs->left = 0;
            runs->in.failed = true;
            return false;
        }
    }
    runs->in.at += size;
    return true;
}

int runs_take_constant(Runs *runs, size_t count) {
    if ((!runs->left && !start_run(runs)) || runs->packed || runs->left < count) return -1;
    runs->left -= count;
    return (int)runs->value;
}

/* Opens the gaps between 8 values in three steps, each of which halves the groups. */
static ALWAYS_INLINE void unpack_levels(const char *from, unsigned shift, unsigned width, uint8_t *to, size_t count) {
    const uint64_t fours = ((uint64_t)1 << 4 * width) - 1, twos = ((1U << 2 * width) - 1) * UINT64_C(0x100000001);
    const uint64_t ones = ((1U << width) - 1) * UINT64_C(0x0001000100010001);
    for (size_t at = 0; at < count; at += 8, from += width) {
        uint64_t word = load64(from) >> shift;
        word = (word & fours) | (word >> 4 * width & fours) << 32;
        word = (word & twos) | (word >> 2 * width & twos) << 16;
        store64(to + at, (word & ones) | (word >> width & ones) << 8);
    }
}

bool runs_read_levels(Runs *state, uint8_t *levels, size_t count) {
    Runs runs = *state; /* a copy, which the stores cannot be taken to change */
    while (count) {
        if (!runs.left && !start_run(&runs)) return false;
        size_t step = LESSER(count, runs.left);
        if (runs.packed) {
            unpack_levels(runs.packed + runs.bit / 8, runs.bit % 8, runs.width, levels, step);
            runs.bit += step * runs.width;
        } else {
            for (size_t at = 0; at < step; at += RUNS_SLACK) memset(levels + at, (int)runs.value, RUNS_SLACK);
        }
        runs.left -= step;
        levels += step;
        count -= step;
    }
    *state = runs;
    return true;
}

static ALWAYS_INLINE uint32_t code_at(const char *packed, size_t bit, unsigned width) {
    return (uint32_t)(load64(packed + bit / 8) >> bit % 8 & (((uint64_t)1 << width) - 1));
}

static ALWAYS_INLINE void unpack_eights(const char *restrict from, unsigned width, uint32_t *restrict codes,
                                        size_t count) {
    for (size_t at = 0; at < count; at += 8, from += width) {
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) codes[at + i] = code_at(from, (size_t)i * width, width);
    }
}

#define OF_WIDTH(width)                           \
    case width:                                   \
        unpack_eights(from, width, codes, count); \
        break;
#define OF_FOUR_WIDTHS(first) OF_WIDTH(first) OF_WIDTH((first) + 1) OF_WIDTH((first) + 2) OF_WIDTH((first) + 3)

/* Eight codes fill whole bytes, so for a known width each takes a fixed load and shift. */
static ALWAYS_INLINE void unpack_codes(const Runs *runs, uint32_t *codes, size_t count) {
    size_t bit = runs->bit;
    for (; bit % 8 && count; bit += runs->width, count--) *codes++ = code_at(runs->packed, bit, runs->width);
    const char *from = runs->packed + bit / 8;
    switch (runs->width) {
        OF_FOUR_WIDTHS(1)
        OF_FOUR_WIDTHS(5)
        OF_FOUR_WIDTHS(9)
        OF_FOUR_WIDTHS(13)
    default: unpack_eights(from, runs->width, codes, count);
    }
}

/* Written so that the compiler makes vectors of it. `limit` is below 2^31. */
static bool are_below(uint32_t *codes, size_t count, size_t limit) {
    enum { LANES = 16 };
    uint32_t signs[LANES] = {0}, all = 0, last = (uint32_t)limit - 1;
    memset(codes + count, 0, LANES * sizeof *codes);
    for (size_t at = 0; at < count; at += LANES) {
        for (size_t i = 0; i < LANES; i++) signs[i] |= codes[at + i] | (last - codes[at + i]);
    }
    for (size_t i = 0; i < LANES; i++) all |= signs[i];
    return all <= INT32_MAX;
}

bool runs_read_codes(Runs *state, uint32_t *codes, size_t count, size_t limit) {
    Runs runs = *state;
    for (uint32_t *next = codes, *end = codes + count; next < end;) {
        if (!runs.left && !start_run(&runs)) return false;
        size_t step = LESSER((size_t)(end - next), runs.left);
        if (runs.packed) {
            unpack_codes(&runs, next, step);
            runs.bit += step * runs.width;
        } else {
            for (size_t at = 0; at < step; at += 32) {
                for (size_t i = 0; i < 32; i++) next[at + i] = runs.value;
            }
        }
        runs.left -= step;
        next += step;
    }
    *state = runs;
    return are_below(codes, count, limit);
}
