#include "formats/parquet/values_reader.h"

#include "base/date.h"
#include "base/number.h"
#include "formats/parquet/refusals.h"

#include <inttypes.h>
#include <math.h>

enum { JULIAN_DAY_OF_1970 = 2440588, UUID_TEXT_LENGTH = 36 };

static ga4_status malformed(Error *error) {
    return fail_damaged_parquet(error, "a page's values are malformed or too few");
}

static bool suits(int64_t encoding, PhysicalType physical) {
    switch (encoding) {
    case ENCODING_PLAIN:
    case ENCODING_RLE_DICTIONARY: return true;
    case ENCODING_RLE: return physical == PHYSICAL_BOOLEAN;
    case ENCODING_DELTA_BINARY_PACKED: return physical == PHYSICAL_INT32 || physical == PHYSICAL_INT64;
    case ENCODING_DELTA_LENGTH_BYTE_ARRAY:
    case ENCODING_DELTA_BYTE_ARRAY: return physical >= PHYSICAL_BYTE_ARRAY;
    case ENCODING_BYTE_STREAM_SPLIT: return physical != PHYSICAL_BOOLEAN && physical != PHYSICAL_BYTE_ARRAY;
    default: return false;
    }
}

static ga4_status join_streams(PageValues *values, Text bytes, Error *error) {
    size_t width = values->leaf->width, count = bytes.length / width;
    if (bytes.length % width) return malformed(error);
    char *to = buffer_room(&values->scratch, bytes.length);
    if (!to) return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        for (size_t byte = 0; byte < width; byte++) to[i * width + byte] = bytes.data[byte * count + i];
    }
    values->in = reader_of((Text){to, bytes.length});
    values->encoding = ENCODING_PLAIN;
    return GA4_OK;
}

/* A page of nulls may have no bytes at all, so most of what is malformed shows only when values are read. */
ga4_status page_values_open(PageValues *values, int64_t encoding, Text bytes, Error *error) {
    if (encoding == ENCODING_PLAIN_DICTIONARY) encoding = ENCODING_RLE_DICTIONARY;
    if (!suits(encoding, values->leaf->physical)) {
        return fail(error, GA4_BAD_INPUT,
                    "Parquet encoding %" PRId64 " cannot be read for this type; write it with the default encodings",
                    encoding);
    }
    values->encoding = (ParquetEncoding)encoding;
    values->in = reader_of(bytes);
    values->bit = values->scratch.size = 0;
    values->deltas = values->prefixes = (Deltas){0};
    switch (encoding) {
    case ENCODING_BYTE_STREAM_SPLIT: return join_streams(values, bytes, error);
    case ENCODING_DELTA_BINARY_PACKED: values->deltas = deltas_of(bytes); break;
    case ENCODING_DELTA_BYTE_ARRAY:
    case ENCODING_DELTA_LENGTH_BYTE_ARRAY:
        if (encoding == ENCODING_DELTA_BYTE_ARRAY) bytes = deltas_rest(values->prefixes = deltas_of(bytes));
        values->in = reader_of(deltas_rest(values->deltas = deltas_of(bytes)));
        break;
    case ENCODING_RLE:
        read_bytes(&values->in, LESSER(bytes.length, sizeof(uint32_t))); /* their size */
        values->runs = runs_of(read_rest(&values->in), 1);
        break;
    case ENCODING_RLE_DICTIONARY: {
        Text first = read_bytes(&values->in, LESSER(bytes.length, 1));
        unsigned width = first.data && first.length ? (uint8_t)*first.data : 0;
        if (width > 32) return malformed(error);
        values->runs = runs_of(read_rest(&values->in), width);
        break;
    }
    default: break;
    }
    return GA4_OK;
}

static ga4_status status_of(const PageValues *values, Error *error) {
    if (values->scratch.failed) return fail_memory(error);
    return values->in.failed || values->deltas.in.failed || values->prefixes.in.failed ? malformed(error) : GA4_OK;
}

static Text next_after_delta(PageValues *values) {
    Text bytes = read_bytes(&values->in, (uint32_t)deltas_next(&values->deltas));
    if (values->encoding == ENCODING_DELTA_BYTE_ARRAY) {
        uint32_t shared = (uint32_t)deltas_next(&values->prefixes);
        if (!bytes.data || shared > values->scratch.size) return NO_TEXT;
        values->scratch.size = shared;
        buffer_add_text(&values->scratch, bytes);
        bytes = buffer_text(&values->scratch);
    }
    return values->leaf->width && bytes.length != values->leaf->width ? NO_TEXT : bytes;
}

/* Of a byte array, of fixed length or not. Null if there is none. */
static ALWAYS_INLINE Text next_bytes(PageValues *values) {
    if (values->encoding != ENCODING_PLAIN) return next_after_delta(values);
    if (values->leaf->width) return read_bytes(&values->in, values->leaf->width);
    Text length = read_bytes(&values->in, sizeof(uint32_t));
    return length.data ? read_bytes(&values->in, load32(length.data)) : NO_TEXT;
}

static Text format_uuid(char *to, const char *bytes) {
    char *at = to;
    for (int i = 0; i < 16; i++) {
        if (i >= 4 && i <= 10 && i % 2 == 0) *at++ = '-';
        *at++ = "0123456789abcdef"[(uint8_t)bytes[i] >> 4];
        *at++ = "0123456789abcdef"[bytes[i] & 15];
    }
    return text_between(to, at);
}

ga4_status page_values_texts(PageValues *values, ParquetTexts *texts, size_t count, size_t *room, Error *error) {
    uint32_t *ends = parquet_texts_extend(texts, count);
    if (!ends) return fail_memory(error);
    bool is_uuid = values->leaf->logical == LOGICAL_UUID;
    for (size_t i = 0; i < count; i++) {
        char uuid[UUID_TEXT_LENGTH];
        Text text = next_bytes(values);
        if (UNLIKELY(!text.data)) return values->scratch.failed ? fail_memory(error) : malformed(error);
        if (UNLIKELY(is_uuid)) text = format_uuid(uuid, text.data);
        if (UNLIKELY(text.length > *room)) return fail_large_parquet_rows(error);
        *room -= text.length;
        buffer_add_text(&texts->bytes, text);
        ends[i] = (uint32_t)texts->bytes.size;
    }
    return texts->bytes.failed ? fail_memory(error) : status_of(values, error);
}

/* One with a fraction goes by way of its digits, so that it becomes the double that the same text in JSON would. */
static ga4_status convert_decimal(__int128_t units, int scale, uint64_t *number, Error *error) {
    *number = (uint64_t)units;
    if (scale == 0 && units == (int64_t)units) return GA4_OK;
    if (scale == 0) return fail(error, GA4_BAD_INPUT, "a decimal does not fit 64 bits; cast it to a string");
    char text[41 + 2 + NUMBER_TEXT_MAX], *digits = text + 41, *end = text_copy(digits, TEXT("e-"));
    end = format_int(end, scale);
    __uint128_t magnitude = units < 0 ? -(__uint128_t)units : (__uint128_t)units;
    do {
        *--digits = (char)('0' + magnitude % 10);
    } while (magnitude /= 10);
    if (units < 0) *--digits = '-';
    double real = 0;
    parse_double(text_between(digits, end), &real);
    memcpy(number, &real, sizeof real);
    if (fabs(real) < 0x1p53) return GA4_OK;
    return fail(error, GA4_BAD_INPUT, "a decimal has more digits than a double holds; cast it to an integer");
}

/* In two's complement, the highest byte first. */
static ga4_status read_long_decimal(PageValues *values, uint64_t *number, Error *error) {
    Text bytes = next_bytes(values);
    if (!bytes.length) return values->scratch.failed ? fail_memory(error) : malformed(error);
    __int128_t units = bytes.data[0] & 0x80 ? -1 : 0;
    for (size_t i = 0; i < bytes.length; i++) {
        if (units >> 119 != units >> 127)
            return fail(error, GA4_BAD_INPUT, "a decimal has more than 38 digits; cast it to a double");
        units = units * 256 + (uint8_t)bytes.data[i];
    }
    return convert_decimal(units, values->leaf->scale, number, error);
}

static ga4_status read_truths(PageValues *values, uint64_t *numbers, size_t count, Error *error) {
    if (values->encoding == ENCODING_PLAIN) {
        if (values->bit + count > 8 * (size_t)(values->in.end - values->in.at)) return malformed(error);
        for (size_t i = 0, bit = values->bit; i < count; i++, bit++)
            numbers[i] = (uint8_t)values->in.at[bit / 8] >> bit % 8 & 1;
        values->bit += count;
        return GA4_OK;
    }
    uint8_t truths[256 + RUNS_SLACK];
    for (size_t done = 0, step; done < count; done += step) {
        step = LESSER(count - done, sizeof truths - RUNS_SLACK);
        if (!runs_read_levels(&values->runs, truths, step)) return malformed(error);
        for (size_t i = 0; i < step; i++) numbers[done + i] = truths[i];
    }
    return GA4_OK;
}

static void widen_plain(PhysicalType physical, const char *from, uint64_t *numbers, size_t count) {
    for (size_t i = 0; physical == PHYSICAL_INT32 && i < count; i++) numbers[i] = load32(from + 4 * i);
    for (size_t i = 0; physical == PHYSICAL_FLOAT && i < count; i++) {
        float narrow;
        memcpy(&narrow, from + 4 * i, sizeof narrow);
        double wide = narrow;
        memcpy(&numbers[i], &wide, sizeof wide);
    }
    /* Nanoseconds within the day, then the Julian day. */
    for (size_t i = 0; physical == PHYSICAL_INT96 && i < count; i++) {
        int64_t day = (int64_t)(int32_t)load32(from + 12 * i + 8) - JULIAN_DAY_OF_1970;
        numbers[i] = (uint64_t)day * MICROS_PER_DAY + (uint64_t)((int64_t)load64(from + 12 * i) / 1000);
    }
    if (physical == PHYSICAL_INT64 || physical == PHYSICAL_DOUBLE) memcpy(numbers, from, count * sizeof *numbers);
}

ga4_status page_values_numbers(PageValues *values, uint64_t *numbers, size_t count, Error *error) {
    const ParquetNode *leaf = values->leaf;
    if (leaf->physical == PHYSICAL_BOOLEAN) return read_truths(values, numbers, count, error);
    if (leaf->physical >= PHYSICAL_BYTE_ARRAY) {
        for (size_t i = 0; i < count; i++) TRY(read_long_decimal(values, &numbers[i], error));
        return status_of(values, error);
    }
    if (values->encoding == ENCODING_PLAIN) {
        Text bytes = read_bytes(&values->in, count * leaf->width);
        if (!bytes.data) return malformed(error);
        widen_plain(leaf->physical, bytes.data, numbers, count);
    } else {
        for (size_t i = 0; i < count; i++) numbers[i] = deltas_next(&values->deltas);
    }
    for (size_t i = 0; leaf->physical == PHYSICAL_INT32 && i < count; i++)
        numbers[i] = leaf->kind == PARQUET_UNSIGNED ? (uint32_t)numbers[i] : (uint64_t)(int32_t)numbers[i];
    for (size_t i = 0; leaf->scale && i < count; i++)
        TRY(convert_decimal((int64_t)numbers[i], leaf->scale, &numbers[i], error));
    return status_of(values, error);
}
