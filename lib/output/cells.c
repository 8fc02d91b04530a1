#include "output/cells.h"

size_t text_size(const Column *column, uint32_t rows) {
    if (!column->is_coded || !column->filled) return column->text.size;
    size_t size = 0;
    FOR_FILLED_ROWS(row, column, rows) {
        size += cell_text(column, (uint32_t)row).length;
    }
    return size;
}

uint32_t longest_text(const Column *column, uint32_t rows) {
    const int32_t *offsets = column->values;
    int32_t longest = 0;
    for (size_t row = 0; row < rows; row++) longest = GREATER(longest, offsets[row + 1] - offsets[row]);
    return (uint32_t)longest;
}

static bool repeats_every(size_t period, const char *bytes, size_t size) {
    return memcmp(bytes, bytes + period, size - period) == 0;
}

bool holds_one_value(const Column *column, ga4_type type, uint32_t rows) {
    if (column->filled == 0 || type == GA4_TYPE_BOOL) return false;
    if (type != GA4_TYPE_TEXT) {
        return column->filled == rows && repeats_every(value_width(type), column->values, rows * value_width(type));
    }
    size_t length = column->text.size / column->filled;
    return length * column->filled == column->text.size &&
           repeats_every(length, column->text.data, column->text.size) && longest_text(column, rows) == length;
}
