#include "output/batch.h"

/* Always whole 64-bit words, so that bitmaps can be read a word at a time. */
static size_t bitmap_size(uint32_t rows) {
    return ((size_t)rows + 63) / 64 * 8;
}

static size_t values_size(ga4_type type, uint32_t rows) {
    if (type == GA4_TYPE_BOOL) return bitmap_size(rows);
    if (type == GA4_TYPE_TEXT) return ((size_t)rows + 1) * 4;
    return (size_t)rows * (type == GA4_TYPE_DATE ? 4 : 8);
}

Batch *batch_new(const Table *table) {
    Batch *batch = memory_zeroed(table->memory, 1, sizeof *batch + (size_t)table->column_count * sizeof(Column));
    if (!batch) return NULL;
    batch->table = table;
    for (int i = 0; i < table->column_count; i++) batch->columns[i].text.memory = table->memory;
    return batch;
}

Batch *batch_new_like(const Batch *model) {
    Batch *batch = batch_new(model->table);
    for (int i = 0; batch && i < model->table->column_count; i++) {
        const Column *column = &model->columns[i];
        if (!column->filled) continue;
        batch_grow_column(batch, i, model->rows + model->rows / 8);
        if (column->text.size) buffer_room(&batch->columns[i].text, column->text.size + column->text.size / 8);
    }
    return batch;
}

void batch_free(Batch *batch) {
    if (!batch) return;
    const Memory *memory = batch->table->memory;
    for (int i = 0; i < batch->table->column_count; i++) {
        memory_free(memory, batch->columns[i].values);
        buffer_free(&batch->columns[i].text);
    }
    memory_free(memory, batch);
}

void batch_clear_column(Batch *batch, int number) {
    Column *column = &batch->columns[number];
    if (column->capacity == 0) return;
    uint32_t rows = LESSER(batch->rows, column->capacity);
    memset(column->validity, 0, bitmap_size(rows));
    memset(column->values, 0, values_size(batch->table->columns[number].type, rows));
    /* It has left the cache while it waited to be encoded, and many columns are about to be written at once. */
    for (size_t at = 0; at < column->text.size; at += 64) __builtin_prefetch(column->text.data + at, 1, 2);
    column->text.size = column->filled = 0;
    column->is_coded = false;
}

void batch_clear(Batch *batch) {
    for (int i = 0; i < batch->table->column_count; i++) batch_clear_column(batch, i);
    batch->rows = 0;
    batch->next = NULL;
    batch->is_sealed = false;
}

/* The values and the validity bitmap share one allocation. */
bool batch_grow_column(Batch *batch, int number, uint32_t rows) {
    Column *column = &batch->columns[number];
    ga4_type type = batch->table->columns[number].type;
    uint32_t capacity = (GREATER(rows, column->capacity + column->capacity / 2) + 63) / 64 * 64;
    size_t bitmap_offset = (values_size(type, capacity) + 7) / 8 * 8;
    char *values = batch->failed ? NULL : memory_zeroed(batch->table->memory, 1, bitmap_offset + bitmap_size(capacity));
    if (!values) {
        batch->failed = true;
        return false;
    }
    if (column->capacity) {
        memcpy(values, column->values, values_size(type, column->capacity));
        memcpy(values + bitmap_offset, column->validity, bitmap_size(column->capacity));
    }
    memory_free(batch->table->memory, column->values);
    column->values = values;
    column->validity = (uint8_t *)values + bitmap_offset;
    column->capacity = capacity;
    return true;
}

static Column *begin_run(Row row, uint32_t count, int number) {
    Column *column = &row.batch->columns[number];
    uint32_t end = row.index + count;
    if (UNLIKELY(end > column->capacity) && !batch_grow_column(row.batch, number, end)) return NULL;
    for (uint32_t at = row.index, taken; at < end; at += taken) {
        uint8_t *word = column->validity + at / 64 * 8;
        taken = LESSER(end - at, 64 - at % 64);
        store64(word, load64(word) | UINT64_MAX >> (64 - taken) << at % 64);
    }
    return column;
}

void set_text_run(Row row, uint32_t count, int number, Text text) {
    enum { SHORT = 48 };
    Column *column = begin_run(row, count, number);
    char *to = column ? buffer_room(&column->text, count * text.length) : NULL;
    if (!to) return;
    /* A short text is copied with what follows it, into the next cell or the buffer's padding. */
    char padded[SHORT] = {0};
    copy_bytes(padded, text.data, LESSER(text.length, (size_t)SHORT));
    uint32_t *ends = (uint32_t *)column->values + row.index + 1, end = (uint32_t)column->text.size;
    for (uint32_t i = 0; i < count; i++, to += text.length) {
        if (LIKELY(text.length <= SHORT)) {
            memcpy(to, padded, SHORT);
        } else {
            memcpy(to, text.data, text.length);
        }
        ends[i] = end += (uint32_t)text.length;
    }
    buffer_end_at(&column->text, to);
}

void set_code_run(Row row, uint32_t count, int number, uint32_t code) {
    Column *column = begin_run(row, count, number);
    uint32_t *codes = column ? (uint32_t *)column->values + row.index : NULL;
    for (uint32_t i = 0; codes && i < count; i++) codes[i] = code;
}

uint32_t add_entry(Batch *batch, int number, Text text) {
    Column *column = &batch->columns[number];
    uint32_t code = (uint32_t)column->text.size;
    char *to = buffer_room(&column->text, sizeof(uint32_t) + text.length);
    column->is_coded = true;
    batch->failed |= !to;
    if (!to) return 0;
    store32(to, (uint32_t)text.length);
    copy_bytes(to + sizeof(uint32_t), text.data, text.length);
    column->text.size += sizeof(uint32_t) + text.length;
    return code;
}

static void seal_column(Batch *batch, int number) {
    Column *column = &batch->columns[number];
    batch->failed |= column->text.failed || column->text.size > INT32_MAX;
    column->filled = 0;
    for (size_t at = 0, end = bitmap_size(LESSER(batch->rows, column->capacity)); at < end; at += 8) {
        uint64_t word = load64(column->validity + at);
        column->filled += word == UINT64_MAX ? 64 : (uint32_t)__builtin_popcountll(word);
    }
    if (column->filled == 0 || column->filled == batch->rows) return;
    if (column->capacity < batch->rows && !batch_grow_column(batch, number, batch->rows)) return;
    if (batch->table->columns[number].type != GA4_TYPE_TEXT || column->is_coded) return;
    /* A null's offset was never written: it repeats the one before. */
    uint32_t *offsets = column->values, reached = 0;
    for (uint32_t row = 1; row <= batch->rows; row++) offsets[row] = reached = GREATER(reached, offsets[row]);
}

bool batch_seal(Batch *batch) {
    for (int i = 0; i < batch->table->column_count; i++) {
        if (batch->columns[i].capacity) seal_column(batch, i);
    }
    return batch->is_sealed = !batch->failed;
}

static void append_bits(uint8_t *to, uint32_t at, const uint8_t *from, uint32_t first, uint32_t count) {
    while (count) {
        uint32_t taken = LESSER(count, 64 - GREATER(at % 64, first % 64));
        uint64_t bits = load64(from + first / 64 * 8) >> (first % 64) & UINT64_MAX >> (64 - taken);
        store64(to + at / 64 * 8, load64(to + at / 64 * 8) | bits << (at % 64));
        at += taken;
        first += taken;
        count -= taken;
    }
}

/* The column keeps its own layout. */
static void append_each_text(Row to, int number, const Column *source, uint32_t first, uint32_t count) {
    for (uint32_t row = first; row < first + count; row++, to.index++) {
        if (cell_is_null(source, row)) continue;
        if (to.batch->columns[number].is_coded) {
            set_code(to, number, add_entry(to.batch, number, cell_text(source, row)));
        } else {
            set_text(to, number, cell_text(source, row));
        }
    }
}

void batch_append(Batch *batch, const Batch *from, uint32_t first, uint32_t count) {
    uint32_t at = batch->rows;
    batch->rows += count;
    batch->is_sealed = false;
    for (int i = 0; count && i < batch->table->column_count; i++) {
        const Column *source = &from->columns[i];
        Column *column = &batch->columns[i];
        ga4_type type = batch->table->columns[i].type;
        if (source->filled == 0) continue;
        if (column->capacity < batch->rows && !batch_grow_column(batch, i, batch->rows)) return;
        append_bits(column->validity, at, source->validity, first, count);
        if (type == GA4_TYPE_BOOL) {
            append_bits(column->values, at, source->values, first, count);
        } else if (source->is_coded || column->is_coded) {
            append_each_text((Row){batch, at}, i, source, first, count);
        } else if (type == GA4_TYPE_TEXT) {
            const uint32_t *offsets = (const uint32_t *)source->values + first;
            uint32_t *moved = (uint32_t *)column->values + at, shift = (uint32_t)column->text.size - offsets[0];
            for (uint32_t row = 1; row <= count; row++) moved[row] = offsets[row] + shift;
            buffer_add(&column->text, source->text.data + offsets[0], offsets[count] - offsets[0]);
        } else {
            memcpy((char *)column->values + values_size(type, at), (char *)source->values + values_size(type, first),
                   values_size(type, count));
        }
    }
}

size_t batch_size(const Batch *batch) {
    size_t size = 0;
    for (int i = 0; i < batch->table->column_count; i++) {
        const Column *column = &batch->columns[i];
        if (column->filled) size += values_size(batch->table->columns[i].type, batch->rows) + column->text.size;
    }
    return size;
}
