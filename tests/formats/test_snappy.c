/* The compressor, held against a strict decoder that follows Snappy's format description. */
#include "base/hash.h"
#include "formats/codecs/snappy.h"
#include "support/testing.h"

static const Memory MEMORY = {0};

static size_t read_little_endian(Reader *reader, size_t size) {
    Text bytes = read_bytes(reader, size);
    size_t value = 0;
    while (bytes.length--) value = value << 8 | (uint8_t)bytes.data[bytes.length];
    return value;
}

static void decompress(Text compressed, Buffer *out) {
    Reader reader = reader_of(compressed);
    uint64_t size = read_varint(&reader);
    while (reader.at != reader.end && !reader.failed) {
        size_t tag = read_little_endian(&reader, 1), kind = tag & 3, length = (tag >> 2) + 1;
        if (kind == 0) {
            if (length > 60) length = read_little_endian(&reader, length - 60) + 1;
            buffer_add_text(out, read_bytes(&reader, length));
            continue;
        }
        size_t offset = read_little_endian(&reader, kind == 3 ? 4 : kind);
        if (kind == 1) {
            length = (tag >> 2 & 7) + 4;
            offset |= tag >> 5 << 8;
        }
        assert_in_range(offset, 1, out->size);
        while (length--) buffer_add_byte(out, buffer_text(out).data[out->size - offset]);
    }
    assert_false(reader.failed);
    assert_int_equal(out->size, size);
}

/* Returns the compressed size. */
static size_t round_trip(const Buffer *input) {
    Buffer compressed = {.memory = &MEMORY}, back = compressed;
    snappy_compress(input, &compressed);
    size_t size = compressed.size;
    assert_in_range(size, 1, compressed.capacity);
    decompress(buffer_text(&compressed), &back);
    assert_true(text_equals(buffer_text(&back), buffer_text(input)));
    buffer_free(&compressed);
    buffer_free(&back);
    return size;
}

static Buffer noise(size_t size, uint64_t alphabet) {
    Buffer bytes = {.memory = &MEMORY};
    for (size_t i = 0; i < size; i++) buffer_add_byte(&bytes, (char)(hash_number(i, alphabet) % alphabet));
    return bytes;
}

static void every_size_comes_back(void **state) {
    (void)state;
    for (uint64_t alphabet = 1; alphabet <= 256; alphabet *= 2) {
        Buffer input = noise(66000, alphabet);
        for (input.size = 0; input.size < 400; input.size++) round_trip(&input);
        for (input.size = 65530; input.size < 65548; input.size++) round_trip(&input);
        buffer_free(&input);
    }
}

static void copies_of_every_length_and_distance_come_back(void **state) {
    (void)state;
    for (uint64_t reach = 2; reach < 200000; reach *= 3) {
        Buffer input = noise(100, 256);
        for (uint64_t step = 0; input.size < 200000; step++) {
            uint64_t random = hash_number(step, reach), distance = 1 + (random >> 32) % LESSER(reach, input.size);
            for (uint64_t left = (random >> 16) % (step % 2 ? 14 : 200); left; left--) {
                buffer_add_byte(&input, input.data[input.size - distance]);
            }
            for (uint64_t left = random % (step % 8 ? 3 : 80); left; left--) {
                buffer_add_byte(&input, (char)hash_number(left, random));
            }
        }
        assert_true(round_trip(&input) < input.size);
        buffer_free(&input);
    }
}

static void repeats_shrink_and_noise_barely_grows(void **state) {
    (void)state;
    Buffer random = noise(MIB, 256), urls = {.memory = &MEMORY};
    for (int i = 0; i < 20000; i++) buffer_printf(&urls, "https://shop.example/products/%d?utm_source=mail", i * 7919);
    assert_true(round_trip(&random) < MIB + 64);
    assert_true(round_trip(&urls) < urls.size / 4);
    buffer_free(&random);
    buffer_free(&urls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_comes_back),
        cmocka_unit_test(copies_of_every_length_and_distance_come_back),
        cmocka_unit_test(repeats_shrink_and_noise_barely_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
