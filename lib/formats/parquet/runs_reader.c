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

/* Gives a negative number if a code is above `last`. */
static ALWAYS_INLINE int64_t unpack_codes(const Runs *runs, uint32_t *codes, size_t count, int64_t last) {
    const uint64_t mask = ((uint64_t)1 << runs->width) - 1;
    int64_t signs = 0;
    for (size_t at = 0, bit = runs->bit; at < count; at++, bit += runs->width) {
        uint64_t code = load64(runs->packed + bit / 8) >> bit % 8 & mask;
        codes[at] = (uint32_t)code;
        signs |= last - (int64_t)code;
    }
    return signs;
}

bool runs_read_codes(Runs *state, uint32_t *codes, size_t count, size_t limit) {
    Runs runs = *state;
    int64_t signs = 0, last = (int64_t)limit - 1;
    while (count) {
        if (!runs.left && !start_run(&runs)) return false;
        size_t step = LESSER(count, runs.left);
        if (runs.packed) {
            signs |= unpack_codes(&runs, codes, step, last);
            runs.bit += step * runs.width;
        } else if (step) {
            signs |= last - runs.value;
            for (size_t at = 0; at < step; at += 32) {
                for (size_t i = 0; i < 32; i++) codes[at + i] = runs.value;
            }
        }
        runs.left -= step;
        codes += step;
        count -= step;
    }
    *state = runs;
    return signs >= 0;
}
