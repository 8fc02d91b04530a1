#include "output/parquet/parquet_chunk.h"

#include "formats/codecs/snappy.h"
#include "formats/parquet/thrift.h"
#include "output/cells.h"
#include "output/parquet/parquet_footer.h"
#include "output/parquet/parquet_statistics.h"
#include "output/parquet/parquet_values.h"

#include <math.h>

/* A page ends with the batch that takes it past this size. */
enum { PAGE_BYTES = 256 * KIB };

typedef struct {
    ChunkEncoder *encoder;
    Buffer *out;
    ChunkLayout layout;
    Statistics statistics;
} Chunk;

ChunkEncoder chunk_encoder_of(const Memory *memory) {
    Buffer empty = {.memory = memory};
    return (ChunkEncoder){dictionary_of(memory), empty, empty, empty};
}

void chunk_encoder_free(ChunkEncoder *encoder) {
    parquet_dictionary_free(&encoder->dictionary);
    buffer_free(&encoder->codes);
    buffer_free(&encoder->page);
    buffer_free(&encoder->compressed);
}

static void add_page(Chunk *chunk, PageType type, const Buffer *page, size_t values, ParquetEncoding encoding) {
    Buffer *compressed = &chunk->encoder->compressed;
    compressed->size = 0;
    snappy_compress(page, compressed);
    chunk->out->failed |= page->failed || compressed->failed || GREATER(page->size, compressed->size) > INT32_MAX;
    size_t start = chunk->out->size;
    Thrift header = thrift_begin(chunk->out);
    thrift_i32(&header, PAGE_TYPE, type);
    thrift_i32(&header, PAGE_UNCOMPRESSED_SIZE, (int32_t)page->size);
    thrift_i32(&header, PAGE_SIZE_COMPRESSED, (int32_t)compressed->size);
    Thrift details = thrift_struct(&header, type == DATA_PAGE ? PAGE_DATA_HEADER : PAGE_DICTIONARY_HEADER);
    thrift_i32(&details, HEADER_NUM_VALUES, (int32_t)values);
    thrift_i32(&details, HEADER_ENCODING, encoding);
    if (type == DATA_PAGE) {
        thrift_i32(&details, HEADER_DEFINITION_ENCODING, ENCODING_RLE);
        thrift_i32(&details, HEADER_REPETITION_ENCODING, ENCODING_RLE);
    }
    thrift_end(&details);
    thrift_end(&header);
    size_t header_size = chunk->out->size - start;
    buffer_add_text(chunk->out, buffer_text(compressed));
    chunk->layout.size += (int64_t)(header_size + compressed->size);
    chunk->layout.uncompressed_size += (int64_t)(header_size + page->size);
}

/* Moves the first batch of `from` to the end of `to`, which it follows. Returns its column. */
static const Column *take_batch(Cells *from, Cells *to) {
    const Batch *batch = *from->batches++;
    const Column *column = &batch->columns[from->column];
    from->count--;
    from->rows -= batch->rows;
    from->filled -= column->filled;
    to->count++;
    to->rows += batch->rows;
    to->filled += column->filled;
    return column;
}

static Cells none_of(const Cells *cells) {
    return (Cells){.batches = cells->batches, .column = cells->column, .type = cells->type};
}

static size_t plain_size(const Column *column, ga4_type type, size_t text) {
    return text + column->filled * (type == GA4_TYPE_TEXT ? 4 : value_width(type));
}

static unsigned code_width(const ParquetDictionary *dictionary) {
    return 32 - (unsigned)__builtin_clz((dictionary->count - 1) | 1);
}

/* Without `codes`, the values are written in full. */
static void add_data_pages(Chunk *chunk, Cells rest, const uint16_t *codes) {
    Buffer *page = &chunk->encoder->page;
    while (rest.rows) {
        Cells cells = none_of(&rest);
        for (size_t size = 0; rest.rows && size + cells.rows / 8 < PAGE_BYTES;) {
            uint32_t rows = rest.batches[0]->rows;
            const Column *column = take_batch(&rest, &cells);
            size += codes ? column->filled * sizeof *codes : plain_size(column, cells.type, text_size(column, rows));
        }
        page->size = 0;
        encode_levels(&cells, page);
        bool is_coded = codes && cells.filled;
        if (is_coded) {
            encode_codes(codes, cells.filled, code_width(&chunk->encoder->dictionary), page);
            codes += cells.filled;
        } else if (cells.filled) {
            size_t start = page->size;
            encode_plain(&cells, page);
            if (!page->failed) statistics_add(&chunk->statistics, page->data + start, cells.filled);
        }
        add_page(chunk, DATA_PAGE, page, cells.rows, is_coded ? ENCODING_RLE_DICTIONARY : ENCODING_PLAIN);
    }
}

/* Among values drawn at random the share of repeats grows with their number, which foretells it for the whole. */
static bool repeats_too_rarely(size_t distinct, size_t seen, size_t total) {
    enum { ENOUGH_TO_JUDGE = 1024, ONE_IN = 4 };
    return seen >= ENOUGH_TO_JUDGE && (seen - distinct) * ONE_IN * total / seen < seen;
}

/* A column's cells lie in many short stretches, each over before the processor notices that it is being read. */
static void prefetch_column(const Column *column, uint32_t rows) {
    enum { CACHE_LINE = 64, REACH = 1024 };
    if (column->filled == 0) return;
    __builtin_prefetch(column->validity);
    for (size_t at = 0; at < LESSER(rows * 4, REACH); at += CACHE_LINE) __builtin_prefetch((char *)column->values + at);
    for (size_t at = 0; at < LESSER(column->text.size, REACH); at += CACHE_LINE)
        __builtin_prefetch(column->text.data + at);
}

/* Takes the batches that the dictionary serves off the front of `rest`: none if it does not pay, and otherwise all
 * that come before it is full. */
static Cells take_coded(ChunkEncoder *encoder, Cells *rest) {
    ParquetDictionary *dictionary = &encoder->dictionary;
    Cells left = *rest, none = none_of(rest), coded = none;
    if (rest->filled == 0 || rest->type == GA4_TYPE_BOOL) return none;
    uint16_t *codes = (uint16_t *)buffer_room(&encoder->codes, rest->filled * sizeof *codes);
    if (!codes || !parquet_dictionary_reset(dictionary)) return none;
    size_t size_if_plain = 0;
    while (left.count) {
        const Batch *batch = left.batches[0];
        if (left.count > 2) __builtin_prefetch(&left.batches[2]->columns[left.column]);
        if (left.count > 1) prefetch_column(&left.batches[1]->columns[left.column], left.batches[1]->rows);
        if (!parquet_dictionary_encode(dictionary, &batch->columns[left.column], left.type, batch->rows,
                                       codes + coded.filled)) {
            break;
        }
        const Column *column = take_batch(&left, &coded);
        size_if_plain += plain_size(column, left.type, column->text.size); /* at least, if it is coded */
        if (repeats_too_rarely(dictionary->count, coded.filled, rest->filled)) return none;
    }
    if (dictionary->plain.size + coded.filled * code_width(dictionary) / 8 >= size_if_plain) return none;
    *rest = left;
    return coded;
}

static int64_t count_nans(const Cells *cells) {
    int64_t nans = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const Column *column = &cells->batches[i]->columns[cells->column];
        if (column->filled == 0) continue;
        FOR_FILLED_ROWS(row, column, cells->batches[i]->rows) {
            nans += isnan(cell_double(column, (uint32_t)row)) != 0;
        }
    }
    return nans;
}

bool encode_chunk(ChunkEncoder *encoder, const Batch *const *batches, size_t count, int column, Piece *piece) {
    Cells cells = {batches, count, column, batches[0]->table->columns[column].type, (size_t)piece->rows, 0};
    for (size_t i = 0; i < count; i++) cells.filled += batches[i]->columns[column].filled;
    Chunk chunk = {.encoder = encoder, .out = &piece->bytes, .statistics.type = cells.type};
    chunk.statistics.nulls = (int64_t)(cells.rows - cells.filled);
    chunk.statistics.nans = cells.type == GA4_TYPE_DOUBLE ? count_nans(&cells) : 0;

    const ParquetDictionary *dictionary = &encoder->dictionary;
    Cells coded = take_coded(encoder, &cells);
    if (dictionary_failed(dictionary) || encoder->codes.failed) return false;
    if (coded.count) {
        statistics_add(&chunk.statistics, dictionary->plain.data, dictionary->count);
        add_page(&chunk, DICTIONARY_PAGE, &dictionary->plain, dictionary->count, ENCODING_PLAIN);
        chunk.layout.dictionary_size = chunk.layout.size;
        add_data_pages(&chunk, coded, (const uint16_t *)encoder->codes.data);
    }
    add_data_pages(&chunk, cells, NULL);

    encoder->page.size = 0;
    statistics_encode(&chunk.statistics, &encoder->page);
    buffer_add(&piece->layout, &chunk.layout, sizeof chunk.layout);
    buffer_add_counted(&piece->layout, buffer_text(&encoder->page));
    return !encoder->page.failed && !piece->bytes.failed && !piece->layout.failed;
}
