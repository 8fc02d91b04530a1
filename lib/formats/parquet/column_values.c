#include "formats/parquet/column_values.h"

#include "formats/parquet/refusals.h"

ColumnValues column_values_of(const Memory *memory, const ParquetNode *leaf) {
    return (ColumnValues){.page = {.leaf = leaf, .scratch.memory = memory}, .numbers.memory = memory};
}

void column_values_free(ColumnValues *values) {
    buffer_free(&values->page.scratch);
    buffer_free(&values->numbers);
    shared_texts_release(values->texts);
    values->texts = NULL;
}

static ga4_status read_dictionary(ColumnValues *values, Pages *pages, const Page *page, Error *error) {
    const ParquetNode *leaf = values->page.leaf;
    size_t count = (size_t)page->entries;
    size_t least_bits = leaf->physical == PHYSICAL_BOOLEAN ? 1 : 8 * (leaf->width ? leaf->width : sizeof(uint32_t));
    if (values->has_dictionary || count > 8 * page->values.length / least_bits ||
        (page->encoding != ENCODING_PLAIN && page->encoding != ENCODING_PLAIN_DICTIONARY))
        return fail_damaged_parquet(error, "a dictionary is malformed, or the column's second");
    values->has_dictionary = true;
    values->dictionary_count = count;
    TRY(page_values_open(&values->page, ENCODING_PLAIN, page->values, error));
    if (leaf->kind != PARQUET_TEXT) {
        TRY(pages_hold(pages, count * sizeof(uint64_t), error));
        uint64_t *numbers = (uint64_t *)buffer_room(&values->numbers, count * sizeof *numbers);
        return numbers ? page_values_numbers(&values->page, numbers, count, error) : fail_memory(error);
    }
    TRY(pages_hold(pages, page->values.length + count * sizeof(uint32_t), error));
    if (!(values->texts = shared_texts_new(values->numbers.memory))) return fail_memory(error);
    if (!buffer_room(&values->texts->texts.bytes, page->values.length)) return fail_memory(error);
    size_t room = SIZE_MAX;
    TRY(page_values_texts(&values->page, &values->texts->texts, count, &room, error));
    if (!parquet_texts_mend(&values->texts->texts)) return fail_memory(error);
    for (size_t i = 0; i < count; i++)
        values->longest_entry = GREATER(values->longest_entry, parquet_texts_at(&values->texts->texts, i).length);
    return GA4_OK;
}

ga4_status column_values_take_page(ColumnValues *values, Pages *pages, const Page *page, Error *error) {
    return page->is_dictionary ? read_dictionary(values, pages, page, error)
                               : page_values_open(&values->page, page->encoding, page->values, error);
}

static ga4_status read_codes(ColumnValues *values, uint32_t *codes, size_t count, Error *error) {
    if (runs_read_codes(&values->page.runs, codes, count, values->dictionary_count)) return GA4_OK;
    return fail_damaged_parquet(error, "a page's values are too few, or not in the dictionary");
}

/* Gives each of the cells from `first` on that is not null the next of `from`, or the entry of that code. */
static ALWAYS_INLINE void spread(ParquetCells *cells, size_t first, size_t size, const void *from,
                                 const uint32_t *codes) {
    char *values = cells->values.data;
    const char *validity = cells->validity.data;
    uint64_t mask = UINT64_MAX << first % 64;
    for (size_t block = first / 64, end = (cells->count + 63) / 64, next = 0; block < end; block++, mask = UINT64_MAX) {
        for (uint64_t valid = load64(validity + 8 * block) & mask; valid; valid &= valid - 1, next++) {
            size_t position = 64 * block + (size_t)__builtin_ctzll(valid);
            memcpy(values + position * size, (const char *)from + (codes ? codes[next] : next) * size, size);
        }
    }
}

static ga4_status read_numbers(ColumnValues *values, ParquetCells *cells, size_t first, size_t count, Error *error) {
    if (values->page.encoding == ENCODING_RLE_DICTIONARY) {
        uint32_t codes[PARQUET_STEP + RUNS_SLACK];
        TRY(read_codes(values, codes, count, error));
        spread(cells, first, sizeof(uint64_t), values->numbers.data, codes);
    } else if (first + count == cells->count) {
        TRY(page_values_numbers(&values->page, (uint64_t *)cells->values.data + first, count, error));
    } else {
        uint64_t numbers[PARQUET_STEP];
        TRY(page_values_numbers(&values->page, numbers, count, error));
        spread(cells, first, sizeof *numbers, numbers, NULL);
    }
    return GA4_OK;
}

static ga4_status copy_entry(const SharedTexts *dictionary, ParquetBatch *batch, ParquetCells *cells, uint32_t *code,
                             Error *error) {
    Text text = parquet_texts_at(&dictionary->texts, *code);
    TRY(parquet_batch_spend(batch, text.length, error));
    *code = (uint32_t)cells->texts.count;
    return parquet_texts_add(&cells->texts, text) ? GA4_OK : fail_memory(error);
}

/* A writer gives up its dictionary once that is large. The batch in which that happens gets copies of the entries. */
static ga4_status leave_dictionary(ParquetBatch *batch, ParquetCells *cells, size_t count, Error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!parquet_is_null(cells, i))
            TRY(copy_entry(cells->dictionary, batch, cells, (uint32_t *)cells->values.data + i, error));
    }
    shared_texts_release(cells->dictionary);
    cells->dictionary = NULL;
    return GA4_OK;
}

/* Whoever takes the batch may copy an entry for each cell. While there is much room, the longest stands for all. */
static ga4_status spend_on_entries(const ColumnValues *values, ParquetBatch *batch, const uint32_t *codes, size_t count,
                                   Error *error) {
    size_t size = count * values->longest_entry;
    if (size > batch->room / 256) {
        size = 0;
        for (size_t i = 0; i < count; i++) size += parquet_texts_at(&values->texts->texts, codes[i]).length;
    }
    return parquet_batch_spend(batch, size, error);
}

static ga4_status read_texts(ColumnValues *values, ParquetBatch *batch, ParquetCells *cells, size_t first, size_t count,
                             Error *error) {
    uint32_t gathered[PARQUET_STEP + RUNS_SLACK];
    uint32_t *codes = first + count == cells->count ? (uint32_t *)cells->values.data + first : gathered;
    if (values->page.encoding == ENCODING_RLE_DICTIONARY) {
        TRY(read_codes(values, codes, count, error));
        if (cells->texts.count) {
            for (size_t i = 0; i < count; i++) TRY(copy_entry(values->texts, batch, cells, &codes[i], error));
        } else {
            if (!cells->dictionary) cells->dictionary = shared_texts_hold(values->texts);
            TRY(spend_on_entries(values, batch, codes, count, error));
        }
    } else {
        if (cells->dictionary) TRY(leave_dictionary(batch, cells, first, error));
        for (size_t i = 0; i < count; i++) codes[i] = (uint32_t)(cells->texts.count + i);
        TRY(page_values_texts(&values->page, &cells->texts, count, &batch->room, error));
    }
    if (codes == gathered) spread(cells, first, sizeof *codes, gathered, NULL);
    return GA4_OK;
}

ga4_status column_values_read(ColumnValues *values, ParquetBatch *batch, ParquetCells *cells, size_t first,
                              size_t count, Error *error) {
    bool is_text = values->page.leaf->kind == PARQUET_TEXT;
    size_t size = is_text ? sizeof(uint32_t) : sizeof(uint64_t);
    if (!buffer_room(&cells->values, (cells->count + RUNS_SLACK) * size - cells->values.size))
        return fail_memory(error);
    cells->values.size = cells->count * size;
    return is_text ? read_texts(values, batch, cells, first, count, error)
                   : read_numbers(values, cells, first, count, error);
}
