#include "formats/codecs/zip.h"

#include "formats/codecs/crc32.h"
#include "formats/codecs/decompress.h"

/* The three records, and where their members lie. */
enum { LOCAL_SIZE = 30, LOCAL_NAME_LENGTH = 26, LOCAL_EXTRA_LENGTH = 28 };
enum { ENTRY_SIZE = 46, ENTRY_FLAGS = 8, ENTRY_METHOD = 10, ENTRY_CRC = 16, ENTRY_PACKED_SIZE = 20 };
enum { END_SIZE = 22, END_ENTRY_COUNT = 10, END_DIRECTORY = 16, END_COMMENT_LENGTH = 20 };
enum { IS_ENCRYPTED = 1, METHOD_STORED = 0, METHOD_DEFLATE = 8 };

/* Only a comment follows it. */
static const char *end_record(Text zip) {
    for (size_t comment = 0; comment <= UINT16_MAX && LOCAL_SIZE + END_SIZE + comment <= zip.length; comment++) {
        const char *end = text_end(zip) - comment - END_SIZE;
        if (memcmp(end, "PK\5\6", 4) == 0 && load_sized(end + END_COMMENT_LENGTH, 2) == comment) return end;
    }
    return NULL;
}

bool is_zip_of_one_file(Text bytes) {
    const char *end = text_starts_with(bytes, TEXT("PK\3\4")) ? end_record(bytes) : NULL;
    return end && load_sized(end + END_ENTRY_COUNT, 2) == 1;
}

static ga4_status damaged(Error *error) {
    return fail(error, GA4_BAD_INPUT, "the zip is damaged; download it again");
}

ga4_status unzip_only_file(Text zip, size_t most, Buffer *out, Error *error) {
    const char *end = end_record(zip);
    size_t directory = end ? load32(end + END_DIRECTORY) : zip.length;
    if (directory + ENTRY_SIZE > zip.length || memcmp(zip.data + directory, "PK\1\2", 4) != 0) return damaged(error);
    const char *entry = zip.data + directory;
    uint64_t method = load_sized(entry + ENTRY_METHOD, 2);
    if (entry[ENTRY_FLAGS] & IS_ENCRYPTED || (method != METHOD_STORED && method != METHOD_DEFLATE)) {
        return fail(error, GA4_BAD_INPUT, "the zip has a password or an unusual compression; unpack it first");
    }
    size_t start =
        LOCAL_SIZE + load_sized(zip.data + LOCAL_NAME_LENGTH, 2) + load_sized(zip.data + LOCAL_EXTRA_LENGTH, 2);
    size_t size = load32(entry + ENTRY_PACKED_SIZE);
    if (start + size > directory) return damaged(error);
    Compression compression = method == METHOD_STORED ? COMPRESSION_NONE : COMPRESSION_DEFLATE;
    TRY(decompress_block(compression, (Text){zip.data + start, size}, most, out, error));
    return crc32_add(0, buffer_text(out)) == load32(entry + ENTRY_CRC) ? GA4_OK : damaged(error);
}
