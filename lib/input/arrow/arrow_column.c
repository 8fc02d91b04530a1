#include "input/arrow/arrow_column.h"

#include "base/date.h"
#include "base/number.h"
#include "base/utf8.h"
#include "event/event.h"

#include <math.h>

/* A format that ends in ':' is followed by a time zone, which does not change the instant. Binary is read as text:
 * some Parquet writers leave out the annotation. */
static const struct {
    char format[5];
    uint8_t layout, width;
    int64_t nanos_per_unit;
} FORMATS[] = {
    {"u", LAYOUT_TEXT, 4, 0},
    {"+s", LAYOUT_STRUCT, 0, 0},
    {"l", LAYOUT_SIGNED, 8, 0},
    {"g", LAYOUT_FLOAT, 8, 0},
    {"+l", LAYOUT_LIST, 4, 0},
    {"+L", LAYOUT_LIST, 8, 0},
    {"+m", LAYOUT_MAP, 4, 0},
    {"U", LAYOUT_TEXT, 8, 0},
    {"z", LAYOUT_TEXT, 4, 0},
    {"Z", LAYOUT_TEXT, 8, 0},
    {"vu", LAYOUT_TEXT_VIEW, VIEW_SIZE, 0},
    {"vz", LAYOUT_TEXT_VIEW, VIEW_SIZE, 0},
    {"n", LAYOUT_NULL, 0, 0},
    {"b", LAYOUT_BOOL, 0, 0},
    {"f", LAYOUT_FLOAT, 4, 0},
    {"c", LAYOUT_SIGNED, 1, 0},
    {"s", LAYOUT_SIGNED, 2, 0},
    {"i", LAYOUT_SIGNED, 4, 0},
    {"C", LAYOUT_UNSIGNED, 1, 0},
    {"S", LAYOUT_UNSIGNED, 2, 0},
    {"I", LAYOUT_UNSIGNED, 4, 0},
    {"L", LAYOUT_UNSIGNED, 8, 0},
    {"tdD", LAYOUT_TIME, 4, MICROS_PER_DAY * 1000},
    {"tdm", LAYOUT_TIME, 8, 1000000},
    {"tss:", LAYOUT_TIME, 8, 1000000000},
    {"tsm:", LAYOUT_TIME, 8, 1000000},
    {"tsu:", LAYOUT_TIME, 8, 1000},
    {"tsn:", LAYOUT_TIME, 8, 1},
};

/* "d:precision,scale", and perhaps the width. */
static void read_decimal_format(ArrowColumn *column, const char *format) {
    const char *comma = strchr(format, ','), *second = comma ? strchr(comma + 1, ',') : NULL;
    int64_t scale;
    if (!comma || (second && strcmp(second, ",128") != 0)) return;
    if (!parse_int(second ? text_between(comma + 1, second) : text_of(comma + 1), &scale) || scale != (int8_t)scale)
        return;
    column->layout = LAYOUT_DECIMAL;
    column->width = sizeof(__int128_t);
    column->scale = (int8_t)scale;
}

static void read_format(ArrowColumn *column, const char *format) {
    if (strncmp(format, "d:", 2) == 0) read_decimal_format(column, format);
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (strncmp(format, FORMATS[i].format, 4) != 0) continue;
        column->layout = FORMATS[i].layout;
        column->width = FORMATS[i].width;
        column->nanos_per_unit = FORMATS[i].nanos_per_unit;
        return;
    }
}

ArrowLayout arrow_layout(const struct ArrowSchema *schema) {
    ArrowColumn column = {0};
    if (schema->format) read_format(&column, schema->format);
    return column.layout;
}

bool arrow_column_init(ArrowColumn *column, const struct ArrowSchema *schema, const struct ArrowArray *array,
                       int64_t first, int64_t count) {
    if (!schema || !array || !schema->format || array->offset < 0) return false;
    if (first < 0 || count < 0 || array->length < first || array->length - first < count) return false;
    if (schema->n_children != array->n_children || !schema->dictionary != !array->dictionary) return false;
    if (array->n_children > 0 && (!schema->children || !array->children)) return false;
    *column = (ArrowColumn){.first = array->offset + first, .count = count, .array = array};
    read_format(column, schema->format);
    if (count == 0 || (array->null_count == array->length && column->layout != LAYOUT_STRUCT)) {
        column->layout = LAYOUT_NULL;
    }
    if (column->layout == LAYOUT_NULL) return true;
    /* Even of a type that cannot be read, since a column may turn out to be all null. Unions have no bitmap. */
    if (array->null_count != 0 && array->n_buffers > 0 && array->buffers && strncmp(schema->format, "+u", 2) != 0) {
        column->validity = array->buffers[0];
    }
    if (column->layout == LAYOUT_UNREADABLE) return true;

    int buffers = column->layout == LAYOUT_STRUCT ? 1 : is_text_layout(column->layout) ? 3 : 2;
    if (!array->buffers || array->n_buffers < buffers) return false;
    if ((column->layout == LAYOUT_LIST || column->layout == LAYOUT_MAP) && array->n_children != 1) return false;
    for (int64_t i = 2; column->layout == LAYOUT_TEXT_VIEW && array->n_buffers > 3 && i < array->n_buffers; i++) {
        const int64_t *sizes = array->buffers[array->n_buffers - 1];
        if (!sizes || (!array->buffers[i] && load64(sizes + i - 2))) return false;
    }
    if (array->null_count > 0 && !column->validity) return false;
    if (buffers > 1) column->values = array->buffers[1];
    if (column->layout == LAYOUT_TEXT) column->characters = array->buffers[2] ? array->buffers[2] : "";
    return buffers == 1 || column->values;
}

bool arrow_column_prepare_text(ArrowColumn *column, bool is_valid, Arena *arena) {
    if (!is_text_layout(column->layout) || is_valid) return true;
    column->blocks = arena_zeroed(arena, (size_t)column->count / TEXT_BLOCK + 1, sizeof *column->blocks);
    return column->blocks;
}

bool arrow_column_is_blank(const ArrowColumn *column, bool nan_is_null) {
    if (column->layout == LAYOUT_NULL) return true;
    bool may_be_nan = nan_is_null && column->layout == LAYOUT_FLOAT;
    for (int64_t at = 0; at < column->count; at += MOST_BITS) {
        int count = (int)LESSER(column->count - at, MOST_BITS);
        uint64_t valid = arrow_valid_bits(column, at, count) & (((uint64_t)1 << count) - 1);
        while (valid) {
            int64_t position = at + take_lowest_bit(&valid);
            if (!may_be_nan || !isnan(arrow_double(column, column->width, position))) return false;
        }
    }
    return true;
}

static ALWAYS_INLINE bool run_is_clean(const ArrowColumn *column, int width, int64_t first, int64_t end) {
    arrow_prefetch_values(column, end, TEXT_BLOCK);
    uint64_t signs = arrow_unsigned(column, width, end);
    for (int64_t at = first; at < end; at++) {
        uint64_t start = arrow_unsigned(column, width, at);
        signs |= start | (arrow_unsigned(column, width, at + 1) - start);
    }
    if (signs >> (8 * width - 1)) return false; /* an offset is negative, or less than the one before */
    const char *offsets = column->values + (column->first + first) * width;
    return utf8_all_are_valid(column->characters, offsets, (size_t)width, (size_t)(end - first));
}

static bool views_are_clean(const ArrowColumn *column, int64_t first, int64_t end) {
    for (int64_t at = first; at < end; at++) {
        if (!arrow_is_valid(column, at)) continue;
        Text text = arrow_text(column, VIEW_SIZE, at);
        if (text.length > MAX_RECORD_SIZE || !utf8_is_valid(text)) return false;
    }
    return true;
}

BlockState arrow_check_block(const ArrowColumn *column, int64_t block) {
    int64_t first = block * TEXT_BLOCK, end = LESSER(first + TEXT_BLOCK, column->count);
    bool clean = column->width == 4   ? run_is_clean(column, 4, first, end)
                 : column->width == 8 ? run_is_clean(column, 8, first, end)
                                      : views_are_clean(column, first, end);
    BlockState state = clean ? BLOCK_CLEAN : BLOCK_SUSPECT;
    atomic_store_explicit(&column->blocks[block], state, memory_order_relaxed);
    return state;
}

bool arrow_micros(const ArrowColumn *column, int64_t position, int64_t *micros) {
    int64_t units = arrow_signed(column, column->width, position);
    if (column->nanos_per_unit > 1) return !__builtin_mul_overflow(units, column->nanos_per_unit / 1000, micros);
    *micros = units / 1000 - (units % 1000 < 0);
    return true;
}
