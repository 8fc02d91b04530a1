#include "output/parquet/parquet_values.h"

#include "output/cells.h"

/* Levels and codes are a series of runs: one value repeated, or groups of 8 values with their bits packed. */
static inline char *begin_repeated_run(char *to, size_t values) {
    return store_varint(to, values << 1);
}

static inline char *begin_packed_run(char *to, size_t values) {
    return store_varint(to, (values + 7) / 8 << 1 | 1);
}

typedef struct {
    char *to;
    uint64_t word;
    unsigned used;
} BitWriter;

/* `bits` is zero above its `count` bits. */
static ALWAYS_INLINE void put_bits(BitWriter *writer, uint64_t bits, unsigned count) {
    writer->word |= bits << writer->used;
    writer->used += count;
    if (writer->used < 64) return;
    store64(writer->to, writer->word);
    writer->to += 8;
    writer->used -= 64;
    writer->word = writer->used ? bits >> (count - writer->used) : 0;
}

static char *end_bits(BitWriter *writer) {
    store64(writer->to, writer->word);
    return writer->to + (writer->used + 7) / 8;
}

static char *pack_validity(char *to, const Cells *cells) {
    BitWriter writer = {.to = begin_packed_run(to, cells->rows)};
    for (size_t i = 0; i < cells->count; i++) {
        const Column *column = &cells->batches[i]->columns[cells->column];
        for (uint32_t row = 0, rows = cells->batches[i]->rows; row < rows; row += 64) {
            put_bits(&writer, column->filled ? load64(column->validity + row / 8) : 0, LESSER(rows - row, 64));
        }
    }
    return end_bits(&writer);
}

void encode_levels(const Cells *cells, Buffer *out) {
    char *start = buffer_room(out, 4 + VARINT_MAX + cells->rows / 8 + 1), *to;
    if (!start) return;
    if (cells->filled == 0 || cells->filled == cells->rows) {
        to = begin_repeated_run(start + 4, cells->rows);
        *to++ = (char)(cells->filled != 0);
    } else {
        to = pack_validity(start + 4, cells);
    }
    store32(start, (uint32_t)(to - start - 4));
    buffer_end_at(out, to);
}

static char *put_texts(char *to, Column column, uint32_t rows) {
    FOR_FILLED_ROWS(row, &column, rows) {
        Text text = cell_text(&column, (uint32_t)row);
        store32(to, (uint32_t)text.length);
        to = copy_padded(to + 4, text.data, text.length);
    }
    return to;
}

static char *put_numbers(char *to, Column column, ga4_type type, uint32_t rows) {
    size_t width = value_width(type);
    if (column.filled == rows) return (char *)memcpy(to, column.values, rows * width) + rows * width;
    FOR_FILLED_ROWS(row, &column, rows) {
        store64(to, (uint64_t)cell_int(&column, type, (uint32_t)row));
        to += width;
    }
    return to;
}

void encode_plain(const Cells *cells, Buffer *out) {
    size_t size = cells->filled * 8;
    for (size_t i = 0; i < cells->count; i++)
        size += text_size(&cells->batches[i]->columns[cells->column], cells->batches[i]->rows);
    BitWriter writer = {.to = buffer_room(out, size)};
    if (!writer.to) return;
    for (size_t i = 0; i < cells->count; i++) {
        const Column *column = &cells->batches[i]->columns[cells->column];
        uint32_t rows = cells->batches[i]->rows;
        if (column->filled == 0) continue;
        if (cells->type == GA4_TYPE_TEXT) {
            writer.to = put_texts(writer.to, *column, rows);
        } else if (cells->type != GA4_TYPE_BOOL) {
            writer.to = put_numbers(writer.to, *column, cells->type, rows);
        } else {
            FOR_FILLED_ROWS(row, column, rows) {
                put_bits(&writer, (uint64_t)cell_int(column, GA4_TYPE_BOOL, (uint32_t)row), 1);
            }
        }
    }
    buffer_end_at(out, end_bits(&writer));
}

/* Closes the gaps between the four 16-bit codes of a word. */
static ALWAYS_INLINE uint64_t pack_four(uint64_t codes, unsigned width) {
    uint64_t pairs = (codes & 0x0000FFFF0000FFFF) | (codes & 0xFFFF0000FFFF0000) >> (16 - width);
    return (pairs & UINT32_MAX) | pairs >> 32 << (2 * width);
}

static ALWAYS_INLINE char *pack_eight(char *to, const uint16_t *codes, unsigned width) {
    uint64_t low = pack_four(load64(codes), width), high = pack_four(load64(codes + 4), width);
    store64(to, low | high << (4 * width - 1) << 1);
    store64(to + 8, high >> (64 - 4 * width));
    return to + width;
}

static char *put_packed_run(char *to, const uint16_t *codes, size_t count, unsigned width) {
    if (count == 0) return to;
    to = begin_packed_run(to, count);
    for (; count >= 8; count -= 8, codes += 8) to = pack_eight(to, codes, width);
    if (count == 0) return to;
    uint16_t last[8] = {0};
    return pack_eight(to, memcpy(last, codes, count * sizeof *codes), width);
}

static ALWAYS_INLINE uint64_t four_times(uint16_t code) {
    return code * UINT64_C(0x0001000100010001);
}

static ALWAYS_INLINE size_t run_length(const uint16_t *codes, size_t count) {
    for (size_t length = 0; length < count; length += 4) {
        uint64_t difference = load64(codes + length) ^ four_times(codes[0]);
        if (difference) return LESSER(length + (size_t)__builtin_ctzll(difference) / 16, count);
    }
    return count;
}

void encode_codes(const uint16_t *codes, size_t count, unsigned width, Buffer *out) {
    /* A repeated run, and the header of the packed run after it, take about this many bits. */
    enum { RUN_BITS = 40 };
    char *to = buffer_room(out, 3 * count + 32);
    if (!to) return;
    *to++ = (char)width;
    uint64_t second_four_count = 4 * width >= RUN_BITS ? 0 : UINT64_MAX;
    size_t done = 0;
    /* A packed run has whole groups, so a repeated one can start only after a group. */
    for (size_t at = 0; at < count;) {
        uint64_t same = four_times(codes[at]);
        bool may_pay = ((load64(codes + at) ^ same) | ((load64(codes + at + 4) ^ same) & second_four_count)) == 0;
        size_t length = may_pay ? run_length(codes + at, count - at) : 0;
        if (length * width < RUN_BITS) {
            at += GREATER(length / 8 * 8, 8);
            continue;
        }
        to = begin_repeated_run(put_packed_run(to, codes + done, at - done, width), length);
        store32(to, codes[at]);
        to += (width + 7) / 8;
        done = at += length;
    }
    buffer_end_at(out, put_packed_run(to, codes + done, count - done, width));
}
