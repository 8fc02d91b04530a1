/* Rows of one table as columns in Arrow's layout. A cell that is not set is null and costs nothing.
 *
 * A text column on its way to Parquet can be coded instead, so that a text which repeats is copied and hashed once. Its
 * `text` then holds entries, each a uint32 length and the bytes, and a cell's value is the offset of its entry. */
#ifndef GA4_OUTPUT_BATCH_H
#define GA4_OUTPUT_BATCH_H

#include "base/buffer.h"
#include "output/table.h"

typedef struct {
    uint8_t *validity; /* a bit per row */
    void *values;      /* TEXT: rows + 1 uint32 offsets; DATE: int32; BOOL: bits; else 8 bytes. Zero under a null. */
    Buffer text;
    uint32_t capacity; /* in rows */
    uint32_t filled;   /* once sealed, the cells that are not null; if 0 the three buffers may be absent */
    bool is_coded;
} Column;

typedef struct Batch {
    const Table *table;
    struct Batch *next; /* for whoever queues it */
    uint32_t rows;
    bool is_sealed; /* and no rows appended since */
    bool is_joined; /* its buffers are not of the size that its table usually needs, so it is not for reuse */
    bool failed;    /* memory ran out and cells are missing */
    Column columns[];
} Batch;

/* NULL when memory runs out. Allocates through the table's `memory`. */
Batch *batch_new(const Table *table);
/* The same with room for what a sealed batch holds. */
Batch *batch_new_like(const Batch *model);
void batch_free(Batch *batch);

/* Empties it and keeps its buffers. */
void batch_clear(Batch *batch);
/* Makes all its cells null. */
void batch_clear_column(Batch *batch, int number);

/* ---- Writing. Within a column, rows are set in rising order and at most once. */

/* A cursor on one row; also the public `ga4_row`. */
struct ga4_row {
    Batch *batch;
    uint32_t index;
};
typedef struct ga4_row Row;

static inline Row batch_add_row(Batch *batch) {
    return (Row){batch, batch->rows++};
}

bool batch_grow_column(Batch *batch, int column, uint32_t rows);

static ALWAYS_INLINE Column *begin_cell(Row row, int number) {
    Column *column = &row.batch->columns[number];
    if (UNLIKELY(row.index >= column->capacity) && !batch_grow_column(row.batch, number, row.index + 1)) return NULL;
    column->validity[row.index / 8] |= (uint8_t)(1 << (row.index % 8));
    return column;
}

/* Null text leaves the cell null. */
static ALWAYS_INLINE void set_text(Row row, int number, Text text) {
    Column *column = text.data ? begin_cell(row, number) : NULL;
    if (!column) return;
    char *to = buffer_room(&column->text, text.length);
    if (!to) return;
    ((uint32_t *)column->values)[row.index + 1] = (uint32_t)(column->text.size += text.length);
    copy_bytes(to, text.data, text.length);
}

/* For INT64 and TIMESTAMP. */
static ALWAYS_INLINE void set_int(Row row, int number, int64_t value) {
    Column *column = begin_cell(row, number);
    if (column) ((int64_t *)column->values)[row.index] = value;
}

static ALWAYS_INLINE void set_double(Row row, int number, double value) {
    Column *column = begin_cell(row, number);
    if (column) ((double *)column->values)[row.index] = value;
}

static ALWAYS_INLINE void set_date(Row row, int number, int32_t value) {
    Column *column = begin_cell(row, number);
    if (column) ((int32_t *)column->values)[row.index] = value;
}

static ALWAYS_INLINE void set_bool(Row row, int number, bool value) {
    Column *column = begin_cell(row, number);
    if (column) ((uint8_t *)column->values)[row.index / 8] |= (uint8_t)(value << (row.index % 8));
}

/* Of any type but TEXT, as `cell_int` gives it. */
static ALWAYS_INLINE void set_bits(Row row, int number, ga4_type type, int64_t value) {
    if (type == GA4_TYPE_DATE) {
        set_date(row, number, (int32_t)value);
    } else if (type == GA4_TYPE_BOOL) {
        set_bool(row, number, value != 0);
    } else {
        set_int(row, number, value);
    }
}

/* Gives the code of a new entry. All the cells of its column must be set by code. */
uint32_t add_entry(Batch *batch, int number, Text text);

static ALWAYS_INLINE void set_code(Row row, int number, uint32_t code) {
    Column *column = begin_cell(row, number);
    if (column) ((uint32_t *)column->values)[row.index] = code;
}

/* One value in `count` rows from `row` on. The text is not null. */
void set_text_run(Row row, uint32_t count, int number, Text text);
void set_code_run(Row row, uint32_t count, int number, uint32_t code);

static inline void set_date_run(Row row, uint32_t count, int number, int32_t date) {
    set_code_run(row, count, number, (uint32_t)date);
}

/* Makes the batch readable; false if it has failed. Columns can still be set afterwards if it is sealed again. */
bool batch_seal(Batch *batch);

/* Appends `count` rows of a sealed batch of the same table. */
void batch_append(Batch *batch, const Batch *from, uint32_t first, uint32_t count);

/* ---- Reading, once sealed */

/* The bytes of its cells. */
size_t batch_size(const Batch *batch);

static inline bool cell_is_null(const Column *column, uint32_t row) {
    return column->filled == 0 || !(column->validity[row / 8] >> (row % 8) & 1);
}

static inline Text entry_text(const Column *column, size_t code) {
    return (Text){column->text.data + code + sizeof(uint32_t), load32(column->text.data + code)};
}

/* The rest are for cells that are not null. BUFFER_PADDING bytes past a text can be read. */
static inline Text cell_text(const Column *column, uint32_t row) {
    const uint32_t *offsets = column->values;
    if (column->is_coded) return entry_text(column, offsets[row]);
    return (Text){column->text.data + offsets[row], offsets[row + 1] - offsets[row]};
}

static inline double cell_double(const Column *column, uint32_t row) {
    return ((const double *)column->values)[row];
}

/* Of any type but TEXT; a DOUBLE gives its bits. */
static inline int64_t cell_int(const Column *column, ga4_type type, uint32_t row) {
    if (type == GA4_TYPE_BOOL) return ((const uint8_t *)column->values)[row / 8] >> (row % 8) & 1;
    if (type == GA4_TYPE_DATE) return ((const int32_t *)column->values)[row];
    return (int64_t)load64((const char *)column->values + (size_t)row * 8);
}

#endif
