#include "formats/parquet/pages.h"

#include "formats/codecs/crc32.h"
#include "formats/codecs/decompress.h"
#include "formats/parquet/page_header.h"
#include "formats/parquet/refusals.h"

enum { USUAL_HEADER_SIZE = 256, READ_AHEAD = 16 * KIB };

ga4_status pages_check_place(const ParquetNode *leaf, const ChunkPlace *place, int64_t file_end, Error *error) {
    if (place->is_encrypted) return fail(error, GA4_BAD_INPUT, "it is encrypted; write the file without encryption");
    if (place->is_elsewhere)
        return fail(error, GA4_BAD_INPUT, "this Parquet file only points to others; give the files with the rows");
    if (place->physical != leaf->physical || place->entries < 0 || place->offset < (int64_t)PARQUET_MAGIC.length ||
        place->size < 0 || place->size > file_end - place->offset) {
        return fail_damaged_parquet(error, "its footer puts a column outside the file, or gives it two types");
    }
    const char *codec = "an unknown codec";
    switch (place->codec) {
    case PAGES_UNCOMPRESSED:
    case PAGES_SNAPPY:
    case PAGES_GZIP:
    case PAGES_ZSTD: return GA4_OK;
    case PAGES_LZO: codec = "LZO"; break;
    case PAGES_BROTLI: codec = "Brotli"; break;
    case PAGES_LZ4:
    case PAGES_LZ4_RAW: codec = "LZ4"; break;
    default: break;
    }
    return fail(error, GA4_BAD_INPUT, "it is compressed with %s; write the file with Snappy, gzip or Zstandard", codec);
}

ga4_status pages_hold(Pages *pages, size_t size, Error *error) {
    if (atomic_fetch_add(pages->held, size) + size <= PARQUET_PAGES_MAX) return GA4_OK;
    return fail(error, GA4_BAD_INPUT,
                "the Parquet pages and dictionaries of one row group pass the limit of %zu MiB at a time; write the "
                "file with smaller row groups",
                PARQUET_PAGES_MAX / MIB);
}

static Text at_hand(const Pages *pages) {
    return (Text){buffer_text(&pages->stored).data + pages->used, pages->stored.size - pages->used};
}

/* Has `size` bytes at hand, or all that the chunk has left. */
static ga4_status fetch(Pages *pages, size_t size, Error *error) {
    Text kept = at_hand(pages);
    if (kept.length >= size || !pages->unread.size) return GA4_OK;
    if (kept.length) memmove(pages->stored.data, kept.data, kept.length);
    pages->stored.size = kept.length;
    pages->used = 0;
    size_t more = LESSER(size - kept.length + READ_AHEAD, (size_t)pages->unread.size);
    TRY(parquet_load(pages->descriptor, pages->unread.offset, more, &pages->stored, error));
    pages->unread.offset += (int64_t)more;
    pages->unread.size -= (int64_t)more;
    return GA4_OK;
}

/* A header does not tell its size, and its statistics can be long. */
static ga4_status read_header(Pages *pages, PageHeader *header, Error *error) {
    for (size_t size = USUAL_HEADER_SIZE; size <= PARQUET_PAGE_HEADER_MAX; size *= 4) {
        TRY(fetch(pages, size, error));
        Reader in = reader_of(at_hand(pages));
        *header = page_header_read(&in);
        if (in.failed) continue;
        pages->used = (size_t)(in.at - pages->stored.data);
        return GA4_OK;
    }
    return fail_damaged_parquet(error, "a page's header is malformed or missing");
}

static ga4_status read_stored(Pages *pages, const PageHeader *header, Text *bytes, Error *error) {
    size_t size = (size_t)header->stored_size, largest = GREATER(size, (size_t)header->size);
    if (size > at_hand(pages).length + (size_t)pages->unread.size)
        return fail_damaged_parquet(error, "a page is larger than its column");
    if (largest > PARQUET_PAGE_MAX) {
        return fail(error, GA4_BAD_INPUT,
                    "a Parquet page is larger than the limit of %zu MiB; write the file with smaller pages",
                    PARQUET_PAGE_MAX / MIB);
    }
    if (largest > pages->largest) TRY(pages_hold(pages, largest - pages->largest, error));
    pages->largest = GREATER(pages->largest, largest);
    TRY(fetch(pages, size, error));
    *bytes = (Text){at_hand(pages).data, size};
    pages->used += size;
    if (!header->has_checksum || crc32_add(0, *bytes) == header->checksum) return GA4_OK;
    return fail_damaged_parquet(error, "a page does not match its checksum");
}

static ga4_status decompress(Pages *pages, const PageHeader *header, size_t size, Text *bytes, Error *error) {
    int64_t codec = pages->unread.codec;
    /* Some writers compress no values into no bytes. */
    if (header->is_compressed && codec != PAGES_UNCOMPRESSED && bytes->length) {
        Compression compression = codec == PAGES_SNAPPY ? COMPRESSION_SNAPPY
                                  : codec == PAGES_GZIP ? COMPRESSION_GZIP
                                                        : COMPRESSION_ZSTD;
        pages->decompressed.size = 0;
        ga4_status status = decompress_block(compression, *bytes, size, &pages->decompressed, error);
        if (status != GA4_OK) return is_fatal(status) ? status : fail_damaged_parquet(error, error->message);
        *bytes = buffer_text(&pages->decompressed);
    }
    return bytes->length == size ? GA4_OK : fail_damaged_parquet(error, "a page is not of the size that it declares");
}

/* A page of version 1 has the levels that its column can use, each with their size in front. */
static ga4_status take_levels(Reader *in, int highest, int64_t encoding, Text *levels, Error *error) {
    if (!highest) return GA4_OK;
    if (encoding != ENCODING_RLE)
        return fail(error, GA4_BAD_INPUT, "its levels have an encoding from before 2014; write the file again");
    Text size = read_bytes(in, sizeof(uint32_t));
    if (size.data) *levels = read_bytes(in, load32(size.data));
    return in->failed ? fail_damaged_parquet(error, "a page's levels are larger than the page") : GA4_OK;
}

static ga4_status open_page(Pages *pages, const PageHeader *header, Text bytes, Page *page, Error *error) {
    *page = (Page){header->type == DICTIONARY_PAGE, header->entries, .encoding = header->encoding};
    Reader in = reader_of(bytes);
    if (header->type == DATA_PAGE_V2) {
        page->repetitions = read_bytes(&in, (uint64_t)header->repetitions_size);
        page->definitions = read_bytes(&in, (uint64_t)header->definitions_size);
    }
    size_t levels_size = page->repetitions.length + page->definitions.length;
    if (in.failed || levels_size > (size_t)header->size)
        return fail_damaged_parquet(error, "a page's levels are larger than the page");
    page->values = read_rest(&in);
    TRY(decompress(pages, header, (size_t)header->size - levels_size, &page->values, error));
    if (header->type != DATA_PAGE) return GA4_OK;
    in = reader_of(page->values);
    TRY(take_levels(&in, pages->leaf->repetition, header->repetition_encoding, &page->repetitions, error));
    TRY(take_levels(&in, pages->leaf->definition, header->definition_encoding, &page->definitions, error));
    page->values = read_rest(&in);
    return GA4_OK;
}

ga4_status pages_next(Pages *pages, Page *page, Error *error) {
    PageHeader header;
    Text bytes = NO_TEXT;
    do {
        TRY(read_header(pages, &header, error));
        TRY(read_stored(pages, &header, &bytes, error));
    } while (header.type == INDEX_PAGE);
    return open_page(pages, &header, bytes, page, error);
}

void pages_free(Pages *pages) {
    buffer_free(&pages->stored);
    buffer_free(&pages->decompressed);
}
