/* One Arrow array, as the values of it that a batch uses. Positions count from the first of those. */
#ifndef GA4_INPUT_ARROW_ARROW_COLUMN_H
#define GA4_INPUT_ARROW_ARROW_COLUMN_H

#include "base/arena.h"

#include <ga4/arrow.h>
#include <stdatomic.h>

typedef enum {
    LAYOUT_UNREADABLE,
    LAYOUT_NULL,
    LAYOUT_STRUCT,
    LAYOUT_LIST,
    LAYOUT_MAP, /* a list of structs of a key and a value */
    LAYOUT_TEXT,
    LAYOUT_TEXT_VIEW,
    LAYOUT_SIGNED,
    LAYOUT_UNSIGNED,
    LAYOUT_FLOAT,
    LAYOUT_BOOL,
    LAYOUT_DECIMAL, /* of 128 bits */
    LAYOUT_TIME     /* a date or a timestamp */
} ArrowLayout;

enum { MOST_BITS = 56, TEXT_BLOCK = 512, VIEW_SIZE = 16, LONGEST_INLINE_VIEW = 12, CACHE_LINE = 64 };
#define BROKEN_TEXT_LENGTH ((size_t)UINT32_MAX)
typedef enum { BLOCK_UNCHECKED, BLOCK_CLEAN, BLOCK_SUSPECT } BlockState;

typedef struct {
    uint8_t layout;          /* ArrowLayout */
    uint8_t width;           /* in bytes, of a value or an offset */
    int8_t scale;            /* of a decimal */
    int64_t first, count;    /* `first` includes every offset that applies */
    const uint8_t *validity; /* null if no value is null */
    const char *values;      /* for text and lists, the offsets */
    const char *characters;
    /* A BlockState for every TEXT_BLOCK texts. The first thread to need a block checks it, which also brings it into
     * that thread's cache. NULL if all are clean. */
    atomic_uchar *blocks;
    int64_t nanos_per_unit; /* of a time */
    const struct ArrowArray *array;
} ArrowColumn;

ArrowLayout arrow_layout(const struct ArrowSchema *schema);

static inline bool is_text_layout(ArrowLayout layout) {
    return layout == LAYOUT_TEXT || layout == LAYOUT_TEXT_VIEW;
}

/* Describes `count` values from `first` on. False if the array breaks the rules of the C data interface. */
bool arrow_column_init(ArrowColumn *column, const struct ArrowSchema *schema, const struct ArrowArray *array,
                       int64_t first, int64_t count);

/* Makes room for `blocks`, unless the text is known to be valid. False when memory runs out. */
bool arrow_column_prepare_text(ArrowColumn *column, bool is_valid, Arena *arena);

/* True if every value is null, so that the type does not matter. */
bool arrow_column_is_blank(const ArrowColumn *column, bool nan_is_null);

BlockState arrow_check_block(const ArrowColumn *column, int64_t block);

/* The time in microseconds, rounded down. False past 64 bits. */
bool arrow_micros(const ArrowColumn *column, int64_t position, int64_t *micros);

/* The column from a position on, for a loop to keep in registers. `width` is its own, or 0 for truth values. */
static ALWAYS_INLINE ArrowColumn arrow_column_from(const ArrowColumn *column, int width, int64_t position) {
    return (ArrowColumn){.first = width ? 0 : column->first + position,
                         .count = column->count - position,
                         .values = column->values + (column->first + position) * width,
                         .characters = column->characters,
                         .array = column->array};
}

/* A row spans more buffers than a processor follows by itself. The address may lie past the buffer's end. */
static ALWAYS_INLINE void arrow_prefetch(const char *at, size_t ahead) {
    __builtin_prefetch((const void *)((uintptr_t)at + ahead)); // NOLINT(performance-no-int-to-ptr): never read
}

static ALWAYS_INLINE void arrow_prefetch_values(const ArrowColumn *column, int64_t position, int64_t count) {
    size_t start = (size_t)(column->first + position) * column->width;
    for (size_t at = 0; at < (size_t)count * column->width; at += CACHE_LINE)
        arrow_prefetch(column->values, start + at);
}

/* A bit for each of up to MOST_BITS values, set if it is not null. Higher bits mean nothing. */
static ALWAYS_INLINE uint64_t arrow_valid_bits(const ArrowColumn *column, int64_t position, int count) {
    if (!column->validity) return UINT64_MAX;
    int64_t bit = column->first + position;
    const uint8_t *bytes = column->validity + (bit >> 3);
    uint64_t bits = bytes[0];
    if (count > 1 && LIKELY(position + 64 <= column->count)) {
        bits = load64(bytes);
    } else if (count > 1) {
        for (int i = 1; i * 8 < (bit & 7) + count; i++) bits |= (uint64_t)bytes[i] << (i * 8);
    }
    return bits >> (bit & 7);
}

static inline bool arrow_is_valid(const ArrowColumn *column, int64_t position) {
    return arrow_valid_bits(column, position, 1) & 1;
}

/* `width` is the column's own: a caller that knows it gets code without the branches. */
static ALWAYS_INLINE uint64_t arrow_unsigned(const ArrowColumn *column, int width, int64_t position) {
    const char *at = column->values + (column->first + position) * width;
    if (width >= 4) return width == 4 ? load32(at) : load64(at);
    return (uint8_t)at[0] | (width == 2 ? (unsigned)(uint8_t)at[1] << 8 : 0);
}

static ALWAYS_INLINE int64_t arrow_signed(const ArrowColumn *column, int width, int64_t position) {
    int unused = 64 - 8 * width;
    return (int64_t)(arrow_unsigned(column, width, position) << unused) >> unused;
}

static ALWAYS_INLINE double arrow_double(const ArrowColumn *column, int width, int64_t position) {
    const char *at = column->values + (column->first + position) * width;
    float narrow;
    double wide;
    memcpy(width == 4 ? (void *)&narrow : (void *)&wide, at, width == 4 ? 4 : 8);
    return width == 4 ? narrow : wide;
}

static inline bool arrow_bool(const ArrowColumn *column, int64_t position) {
    int64_t bit = column->first + position;
    return (uint8_t)column->values[bit >> 3] >> (bit & 7) & 1;
}

/* The bytes as they are. Offsets that run backwards, and a view that is in no buffer, give a length past every limit.
 */
static ALWAYS_INLINE Text arrow_text(const ArrowColumn *column, int width, int64_t position) {
    if (width != VIEW_SIZE) {
        uint64_t start = arrow_unsigned(column, width, position);
        return (Text){column->characters + start, arrow_unsigned(column, width, position + 1) - start};
    }
    const char *view = column->values + (column->first + position) * VIEW_SIZE;
    uint32_t length = load32(view), buffer = load32(view + 8), offset = load32(view + 12);
    if (length <= LONGEST_INLINE_VIEW) return (Text){view + 4, length};
    /* The last buffer holds the sizes of those with characters. */
    const void *const *buffers = column->array->buffers + 2;
    int64_t count = column->array->n_buffers - 3;
    if (UNLIKELY(buffer >= count ||
                 (int64_t)offset + length > (int64_t)load64((const int64_t *)buffers[count] + buffer)))
        return (Text){view, BROKEN_TEXT_LENGTH};
    return (Text){(const char *)buffers[buffer] + offset, length};
}

/* True if the text at this position is known to be valid UTF-8 without NUL. */
static ALWAYS_INLINE bool arrow_text_is_clean(const ArrowColumn *column, int64_t position) {
    if (!column->blocks) return true;
    int64_t block = (int64_t)((uint64_t)position / TEXT_BLOCK);
    BlockState state = atomic_load_explicit(&column->blocks[block], memory_order_relaxed);
    return LIKELY(state == BLOCK_CLEAN) ||
           (state == BLOCK_UNCHECKED && arrow_check_block(column, block) == BLOCK_CLEAN);
}

#endif
