#include "output/parquet/parquet_statistics.h"

#include "formats/parquet/thrift.h"
#include "output/cells.h"

#include <math.h>

/* From parquet.thrift. */
enum { NULL_COUNT = 3, MAX_VALUE = 5, MIN_VALUE, IS_MAX_VALUE_EXACT, IS_MIN_VALUE_EXACT, NAN_COUNT };

static Text text_of_bound(const Bound *bound) {
    return (Text){bound->bytes, bound->length};
}

static void set_bounds(Statistics *statistics, Text least, Text greatest) {
    Bound bounds[2] = {{.length = LESSER(least.length, BOUND_MAX + 1)},
                       {.length = LESSER(greatest.length, BOUND_MAX + 1)}};
    memcpy(bounds[0].bytes, least.data, bounds[0].length);
    memcpy(bounds[1].bytes, greatest.data, bounds[1].length);
    statistics->least = bounds[0];
    statistics->greatest = bounds[1];
    statistics->has_bounds = true;
}

/* The first 8 bytes as a number that sorts as they do. */
static ALWAYS_INLINE uint64_t sort_key(Text text) {
    uint64_t key = __builtin_bswap64(load64(text.data));
    return text.length >= 8 ? key : key & ~(UINT64_MAX >> (8 * text.length));
}

static void add_texts(Statistics *statistics, const char *plain, size_t count) {
    Text first = {plain + 4, load32(plain)};
    Text least = statistics->has_bounds ? text_of_bound(&statistics->least) : first;
    Text greatest = statistics->has_bounds ? text_of_bound(&statistics->greatest) : first;
    uint64_t least_key = sort_key(least), greatest_key = sort_key(greatest);
    for (size_t i = 0; i < count; i++) {
        Text text = {plain + 4, load32(plain)};
        plain = text.data + text.length;
        uint64_t key = sort_key(text);
        if (key <= least_key && text_compare(text, least) < 0) {
            least = text;
            least_key = key;
        }
        if (key >= greatest_key && text_compare(text, greatest) > 0) {
            greatest = text;
            greatest_key = key;
        }
    }
    set_bounds(statistics, least, greatest);
}

static ALWAYS_INLINE int64_t integer_at(const char *plain, ga4_type type, size_t index) {
    if (type == GA4_TYPE_BOOL) return (uint8_t)plain[index / 8] >> (index % 8) & 1;
    return type == GA4_TYPE_DATE ? (int32_t)load32(plain + 4 * index) : (int64_t)load64(plain + 8 * index);
}

static void add_integers(Statistics *statistics, const char *plain, size_t count) {
    ga4_type type = statistics->type;
    int64_t least = statistics->has_bounds ? integer_at(statistics->least.bytes, type, 0) : INT64_MAX;
    int64_t greatest = statistics->has_bounds ? integer_at(statistics->greatest.bytes, type, 0) : INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        int64_t value = integer_at(plain, type, i);
        least = LESSER(least, value);
        greatest = GREATER(greatest, value);
    }
    size_t width = type == GA4_TYPE_BOOL ? 1 : value_width(type);
    set_bounds(statistics, (Text){(char *)&least, width}, (Text){(char *)&greatest, width});
}

static void add_doubles(Statistics *statistics, const char *plain, size_t count) {
    double least = INFINITY, greatest = -INFINITY, value;
    if (statistics->has_bounds) {
        memcpy(&least, statistics->least.bytes, sizeof least);
        memcpy(&greatest, statistics->greatest.bytes, sizeof greatest);
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(&value, plain + i * sizeof value, sizeof value);
        least = LESSER(value, least);
        greatest = GREATER(value, greatest);
    }
    /* The specification has the bounds take in both zeros. */
    if (least == 0) least = -0.0;
    if (greatest == 0) greatest = 0.0;
    set_bounds(statistics, (Text){(char *)&least, sizeof least}, (Text){(char *)&greatest, sizeof greatest});
}

void statistics_add(Statistics *statistics, const char *plain, size_t count) {
    if (count == 0) return;
    if (statistics->type == GA4_TYPE_TEXT) {
        add_texts(statistics, plain, count);
    } else if (statistics->type == GA4_TYPE_DOUBLE) {
        add_doubles(statistics, plain, count);
    } else {
        add_integers(statistics, plain, count);
    }
}

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static void round_down(Bound *bound) {
    for (bound->length = BOUND_MAX; bound->length && continues_character(bound->bytes[bound->length]);) bound->length--;
}

/* Ends the text at the last character whose final byte can be raised and stay UTF-8. False if there is none. */
static bool round_up(Bound *bound) {
    for (bound->length = BOUND_MAX; bound->length; bound->length--) {
        char *last = &bound->bytes[bound->length - 1];
        if (!continues_character(last[1]) && (uint8_t)*last != 0x7F && (uint8_t)*last != 0xBF) {
            *last = (char)((uint8_t)*last + 1);
            return true;
        }
    }
    return false;
}

void statistics_encode(const Statistics *statistics, Buffer *out) {
    Bound least = statistics->least, greatest = statistics->greatest;
    bool least_is_exact = least.length <= BOUND_MAX, greatest_is_exact = greatest.length <= BOUND_MAX;
    Thrift fields = thrift_begin(out);
    thrift_i64(&fields, NULL_COUNT, statistics->nulls);
    /* Bounds cannot hold NaN, and engines that sort it last would skip its rows by them. */
    if (statistics->has_bounds && statistics->nans == 0 && (greatest_is_exact || round_up(&greatest))) {
        if (!least_is_exact) round_down(&least);
        thrift_binary(&fields, MAX_VALUE, text_of_bound(&greatest));
        thrift_binary(&fields, MIN_VALUE, text_of_bound(&least));
        thrift_bool(&fields, IS_MAX_VALUE_EXACT, greatest_is_exact);
        thrift_bool(&fields, IS_MIN_VALUE_EXACT, least_is_exact);
    }
    if (statistics->type == GA4_TYPE_DOUBLE) thrift_i64(&fields, NAN_COUNT, statistics->nans);
    thrift_end(&fields);
}
