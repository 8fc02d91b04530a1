/* Going through a sealed column's cells quickly: what the encoders share. */
#ifndef GA4_OUTPUT_CELLS_H
#define GA4_OUTPUT_CELLS_H

#include "output/batch.h"

/* Runs a statement with `row` set to each row that is not null. Not for a column that has none. */
#define FOR_FILLED_ROWS(row, column, rows)                                                                           \
    for (uint64_t first_ = 0, rows_ = (rows); first_ < rows_; first_ += 64)                                          \
        for (uint64_t bits_ = load64((column)->validity + first_ / 8), row; /* NOLINT(bugprone-macro-parentheses) */ \
             bits_ && ((row) = first_ + (unsigned)__builtin_ctzll(bits_), true); bits_ &= bits_ - 1)

/* The bytes of a value that is neither TEXT nor BOOL. */
static inline size_t value_width(ga4_type type) {
    return type == GA4_TYPE_DATE ? 4 : 8;
}

/* Reads and writes up to 32 bytes past the end, as a Buffer's padding allows. Returns the end. */
static ALWAYS_INLINE char *copy_padded(char *to, const char *from, size_t size) {
    memcpy(to, from, 32);
    for (size_t at = 32; at < size; at += 32) memcpy(to + at, from + at, 32);
    return to + size;
}

/* The bytes of its texts, each as often as it occurs. */
size_t text_size(const Column *column, uint32_t rows);

/* These two are not for coded columns. */
uint32_t longest_text(const Column *column, uint32_t rows);

/* True if there are filled cells and all hold one value. It overlooks booleans, and numbers among nulls. */
bool holds_one_value(const Column *column, ga4_type type, uint32_t rows);

#endif
