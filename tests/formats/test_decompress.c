/* The checksums, and what the decoders make of damage. python/test_codecs.py has what other programs write. */
#include "base/file.h"
#include "base/hash.h"
#include "formats/codecs/crc32.h"
#include "formats/codecs/xxh64.h"
#include "support/decompressing.h"
#include "support/testing.h"

#define CORPUS SOURCE_DIR "/tests/fuzz/corpus/"

static const Memory MEMORY = {0};

static void every_path_gives_the_same_crc(void **state) {
    (void)state;
    Crc32Path *paths[MOST_CRC32_PATHS];
    int count = crc32_paths(paths);
    char bytes[1200];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (char)hash_number(i, 1);
    for (int path = 0; path < count; path++) {
        assert_int_equal(paths[path](0, TEXT("123456789")), 0xCBF43926);
        uint32_t bit_by_bit = UINT32_MAX;
        for (size_t size = 1; size <= sizeof bytes; size++) {
            bit_by_bit ^= (uint8_t)bytes[size - 1];
            for (int bit = 0; bit < 8; bit++) bit_by_bit = bit_by_bit >> 1 ^ (bit_by_bit & 1 ? 0xEDB88320 : 0);
            size_t cut = LESSER(size % 37, size);
            uint32_t start = paths[path](0, (Text){bytes, cut});
            assert_int_equal(paths[path](start, (Text){bytes + cut, size - cut}), (uint32_t)~bit_by_bit);
        }
    }
}

static void xxh64_does_not_depend_on_the_cut(void **state) {
    (void)state;
    Xxh64 hash;
    xxh64_start(&hash);
    assert_int_equal(xxh64_value(&hash), 0xEF46DB3751D8E999);
    Text text = TEXT("Nobody inspects the spammish repetition");
    for (size_t cut = 0; cut <= text.length; cut++) {
        xxh64_start(&hash);
        xxh64_add(&hash, (Text){text.data, cut});
        xxh64_add(&hash, (Text){text.data + cut, text.length - cut});
        assert_int_equal(xxh64_value(&hash), 0xFBCEA83C8A378BF1);
    }
}

/* The same events, as written by gzip, zstd and pyarrow. */
static const struct {
    const char *path;
    Compression compression;
    bool has_checksum;
} SAMPLES[] = {{CORPUS "gzip/events", COMPRESSION_GZIP, true},
               {CORPUS "zstd/events", COMPRESSION_ZSTD, true},
               {CORPUS "snappy/events", COMPRESSION_SNAPPY, false}};

static void every_cut_is_an_error_and_no_flipped_bit_passes_a_checksum(void **state) {
    (void)state;
    Buffer first = {.memory = &MEMORY}, out = first;
    Error error;
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        Compression compression = SAMPLES[i].compression;
        Buffer packed = {.memory = &MEMORY};
        assert_int_equal(file_load(SAMPLES[i].path, MIB, &packed, &error), GA4_OK);
        assert_int_equal(decompress_every_way(compression, buffer_text(&packed), MIB, i ? &out : &first, &error),
                         GA4_OK);
        assert_true(i == 0 || text_equals(buffer_text(&out), buffer_text(&first)));
        for (size_t at = 0; at < packed.size; at++) {
            assert_int_equal(decompress_every_way(compression, (Text){packed.data, at}, MIB, &out, &error),
                             GA4_BAD_INPUT);
            assert_non_null(strstr(error.message, "cut short"));
            packed.data[at] ^= (char)(1 << at % 8);
            if (decompress_every_way(compression, buffer_text(&packed), MIB, &out, &error) == GA4_OK &&
                SAMPLES[i].has_checksum)
                assert_true(text_equals(buffer_text(&out), buffer_text(&first)));
            packed.data[at] ^= (char)(1 << at % 8);
        }
        buffer_free(&packed);
    }
    buffer_free(&first);
    buffer_free(&out);
}

#define GZIP "\x1F\x8B\x08\0\0\0\0\0\0\0"
#define A_STORED         \
    "\x01\x01\0\xFE\xFF" \
    "a"
#define A_TRAILER "\x43\xBE\xB7\xE8\x01\0\0\0"
#define ZSTD "\x28\xB5\x2F\xFD"
/* A last block of no literals and one sequence, with a table of one symbol each: 3 bytes from 4 back. */
#define ZSTD_COPY \
    "\x3D\0\0"    \
    "\0\x01\x54\0\0\0\x01"

static void streams_written_from_the_specifications(void **state) {
    (void)state;
    static const struct {
        Compression compression;
        Text bytes;
        const char *output, *complaint;
    } CASES[] = {
        /* clang-format off */
        {COMPRESSION_GZIP, TEXT_CONSTANT(GZIP A_STORED A_TRAILER), "a", NULL},
        {COMPRESSION_GZIP, TEXT_CONSTANT(GZIP A_STORED "\x43\xBE\xB7\xE9\x01\0\0\0"), NULL, "checksum"},
        {COMPRESSION_GZIP, TEXT_CONSTANT(GZIP A_STORED "\x43\xBE\xB7\xE8\x02\0\0\0"), NULL, "length"},
        {COMPRESSION_GZIP, TEXT_CONSTANT("\x1F\x8B\x08\x02\0\0\0\0\0\0\0\0" A_STORED), NULL, "header's checksum"},
        {COMPRESSION_GZIP, TEXT_CONSTANT("\x1F\x8B\x08\x20\0\0\0\0\0\0" A_STORED), NULL, "header is invalid"},
        {COMPRESSION_GZIP, TEXT_CONSTANT(GZIP A_STORED A_TRAILER GZIP "\x03\x02\0"), NULL, "past the start"},
        {COMPRESSION_DEFLATE, TEXT_CONSTANT("\0\x01\0\xFE\xFF" "a\x03\x02\0"), "aaaa", NULL},
        {COMPRESSION_DEFLATE, TEXT_CONSTANT("\x07"), NULL, "header is invalid"},
        {COMPRESSION_DEFLATE, TEXT_CONSTANT("\x01\x01\0\xFF\xFF" "a"), NULL, "header is invalid"},
        {COMPRESSION_DEFLATE, TEXT_CONSTANT("\x1B\x03"), NULL, "stands for nothing"},
        {COMPRESSION_SNAPPY, TEXT_CONSTANT("\x07\xFC\x01\0\0\0" "ab\x13\x02\0\0\0"), "abababa", NULL},
        {COMPRESSION_SNAPPY, TEXT_CONSTANT("\x05\0" "a\x01\0"), NULL, "past the start"},
        {COMPRESSION_SNAPPY, TEXT_CONSTANT("\x01\x04" "ab"), NULL, "length"},
        {COMPRESSION_SNAPPY, TEXT_CONSTANT("\xFF\xFF\xFF\xFF\x0F\0" "a"), NULL, "cut short"},
        {COMPRESSION_ZSTD, TEXT_CONSTANT(ZSTD "\0\0" "\x20\0\0" "wxyz" ZSTD_COPY), "wxyzwxy", NULL},
        {COMPRESSION_ZSTD, TEXT_CONSTANT(ZSTD "\0\0" "\x21\0\0" "wxyz" ZSTD "\0\0" ZSTD_COPY), NULL, "past the start"},
        {COMPRESSION_ZSTD, TEXT_CONSTANT(ZSTD "\0\0" "\x1D\0\0" "\x19z\0"), "zzz", NULL},
        {COMPRESSION_ZSTD, TEXT_CONSTANT(ZSTD "\x04\0" "\x01\0\0" "\x99\xE9\xD8\x50"), NULL, "checksum"},
        {COMPRESSION_ZSTD, TEXT_CONSTANT(ZSTD "\xA0\0\0\0\x08" "\x09\0\0" "a"), NULL, "length"},
        {COMPRESSION_ZSTD, TEXT_CONSTANT(ZSTD "\xA0\x01\0\0\x08" "\x09\0\0" "a"), NULL, "window"},
        {COMPRESSION_ZSTD, TEXT_CONSTANT(ZSTD "\x01\0\x07" "\x01\0\0"), NULL, "dictionary"},
        {COMPRESSION_ZSTD, TEXT_CONSTANT(ZSTD "\0\0" "\x07\0\0"), NULL, "header is invalid"},
        {COMPRESSION_ZSTD, TEXT_CONSTANT(ZSTD "\0\x38" "\x02\0\x10" "a" "\x02\0\x10" "a"), NULL, "more than 200000"},
        /* clang-format on */
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buffer out = {.memory = &MEMORY};
        Error error = {0};
        decompress_every_way(CASES[i].compression, CASES[i].bytes, 200000, &out, &error);
        bool is_right = CASES[i].output
                            ? error.status == GA4_OK && text_equals(buffer_text(&out), text_of(CASES[i].output))
                            : strstr(error.message, CASES[i].complaint) != NULL;
        if (!is_right) fail_msg("case %zu: %s", i, error.message);
        /* No size that was only declared has been allocated. */
        assert_true(out.capacity < MIB);
        buffer_free(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_gives_the_same_crc),
        cmocka_unit_test(xxh64_does_not_depend_on_the_cut),
        cmocka_unit_test(every_cut_is_an_error_and_no_flipped_bit_passes_a_checksum),
        cmocka_unit_test(streams_written_from_the_specifications),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
