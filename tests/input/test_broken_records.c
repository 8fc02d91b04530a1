/* A broken, truncated or oversized record is one reject and costs no neighbour. */
#include "event/event.h"
#include "support/deliver.h"
#include "support/shop_random.h"

static const Memory MALLOC;

typedef struct {
    const char *opening, *separator, *closing;
    const char *before, *middle, *after;
} Framing;

#define MIDDLE "{'event_name':'m','event_params':[{'key':'k','value':{'int_value':1}},{'key':'l'}],'geo':{'city':'}'}}"
#define COMPACT "{'event_name':'a'}", MIDDLE, "{'event_name':'z'}"
#define PRETTY(I)                                                                                              \
    I "{\n" I "  'event_name': 'a'\n" I "}",                                                                   \
        I "{\n" I "  'event_name': 'm',\n" I "  'items': [\n" I "    {\n" I "      'price': 1\n" I "    }\n" I \
          "  ]\n" I "}",                                                                                       \
        I "{\n" I "  'event_name': 'z'\n" I "}"

static const Framing FRAMINGS[] = {
    {"", "\n", "\n", COMPACT},    {"", "\r\n", "", COMPACT},
    {"[", ",", "]", COMPACT},     {"[\n", ",\n", "\n]\n", COMPACT},
    {"", "\n", "\n", PRETTY("")}, {"[\n", ",\n", "\n]\n", PRETTY("  ")},
    {"[", ", ", "]", PRETTY("")}, {"", "\n", "\n", "{'row':1,'event_name':'a'}", MIDDLE, "{'row':3,'event_name':'z'}"},
};

static Buffer between_neighbours(const Framing *framing, Text middle) {
    Buffer bytes = {.memory = &MALLOC};
    const char *const parts[] = {framing->opening,   framing->before, framing->separator, NULL,
                                 framing->separator, framing->after,  framing->closing};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]) add_quoted(&bytes, parts[i]);
        if (!parts[i]) buffer_add_text(&bytes, middle);
    }
    return bytes;
}

static void assert_only_it_is_lost(const Framing *framing, Text middle, Way way, const char *cause) {
    Buffer bytes = between_neighbours(framing, middle);
    Delivery got = deliver(buffer_text(&bytes), way, "events,rejects");
    if (strcmp(rows_of(got.rows, "events", "event_name"), "a\nz\n") != 0 || row_count(got.rows, "rejects") != 1) {
        fail_msg("way %d: %zu events and the rejects\n%s from %.*s", way, row_count(got.rows, "events"),
                 rows_of(got.rows, "rejects", "line,reason"), (int)LESSER(bytes.size, (size_t)400), bytes.data);
    }
    assert_holds(got.message, cause);
    assert_string_equal(rows_of(got.rows, "rejects", "record"), "2\n");
    collect_free(got.rows);
    buffer_free(&bytes);
}

static void a_record_cut_at_any_byte(void **state) {
    (void)state;
    for (const Framing *framing = FRAMINGS; framing < FRAMINGS + COUNT_OF(FRAMINGS); framing++) {
        Buffer middle = {.memory = &MALLOC};
        add_quoted(&middle, framing->middle);
        for (size_t length = strspn(framing->middle, " ") + 1; length < middle.size; length++) {
            assert_only_it_is_lost(framing, (Text){middle.data, length}, length % 3, "");
        }
        buffer_free(&middle);
    }
}

static void a_record_that_lacks_any_one_mark(void **state) {
    (void)state;
    for (const Framing *framing = FRAMINGS; framing < FRAMINGS + COUNT_OF(FRAMINGS); framing++) {
        for (size_t at = strspn(framing->middle, " ") + 1; framing->middle[at]; at++) {
            if (!strchr("'{}[]:,", framing->middle[at]) || framing->middle[at + 1] == '\'') continue;
            Buffer middle = {.memory = &MALLOC};
            add_quoted(&middle, framing->middle);
            middle.data[at] = at % 2 ? ' ' : '\0';
            assert_only_it_is_lost(framing, buffer_text(&middle), at % 3, "");
            buffer_free(&middle);
        }
    }
}

static void a_file_cut_at_any_byte_is_an_error(void **state) {
    (void)state;
    for (const Framing *framing = FRAMINGS; framing < FRAMINGS + COUNT_OF(FRAMINGS); framing++) {
        Buffer middle = {.memory = &MALLOC};
        add_quoted(&middle, framing->middle);
        Buffer bytes = between_neighbours(framing, buffer_text(&middle));
        size_t start = strlen(framing->opening) + strlen(framing->before) + strlen(framing->separator);
        /* Only an array shows that records are missing after a whole one. */
        bool is_array = *framing->opening == '[';
        size_t end = is_array ? text_trim(buffer_text(&bytes)).length : start + middle.size;
        for (size_t length = is_array ? 1 : start + 1; length < end; length++) {
            Delivery got = deliver((Text){bytes.data, length}, length % 3, "events,rejects");
            assert_holds(got.message, "cut short");
            assert_int_equal(row_count(got.rows, "rejects"), 1);
            if (length > start) assert_holds(rows_of(got.rows, "events", "event_name"), "a\n");
            collect_free(got.rows);
        }
        buffer_free(&middle);
        buffer_free(&bytes);
    }
}

static void an_array_may_start_with_something_else(void **state) {
    (void)state;
    for (Way way = 0; way < WAY_COUNT; way++) {
        Delivery got = deliver_quoted("[null,{'event_name':'a'},{'event_name':'z'}]", way, "events,rejects");
        assert_string_equal(rows_of(got.rows, "events", "event_name"), "a\nz\n");
        assert_string_equal(rows_of(got.rows, "rejects", "record"), "1\n");
        collect_free(got.rows);
    }
}

static Collector *push_in_steps(Text bytes, size_t step) {
    Collector *run = collect(NULL, "events,rejects");
    for (size_t at = 0; at < bytes.length; at += step) {
        assert_false(is_fatal(ga4_push_bytes(run->pipeline, bytes.data + at, LESSER(step, bytes.length - at))));
        if (step < bytes.length) assert_false(is_fatal(ga4_flush(run->pipeline)));
    }
    assert_false(is_fatal(ga4_finish(run->pipeline)));
    return run;
}

static void a_jumble_gives_the_same_records_however_it_is_cut(void **state) {
    (void)state;
    // clang-format off
    static const char *const pieces[] = {
        "{", "}", "[", "]", ",", ":", "'", "\n", " ", "\\", "1", "null", "\xEF\xBB\xBF", "{\n", "[\n", "}\n {",
        "'new':", "'event_name':'a'", "{'event_name':'b'", "{'event_name':'c'}"};
    // clang-format on
    uint64_t random = 1;
    for (int round = 0; round < 2000; round++) {
        Buffer bytes = {.memory = &MALLOC};
        add_quoted(&bytes, round % 2 ? "{" : "[{");
        for (uint32_t left = shop_below(&random, 24); left > 0; left--)
            add_quoted(&bytes, pieces[shop_below(&random, COUNT_OF(pieces))]);
        Collector *whole = push_in_steps(buffer_text(&bytes), bytes.size);
        Collector *cut = push_in_steps(buffer_text(&bytes), 1 + shop_below(&random, 40));
        assert_same_tables(whole, cut, TABLE_BIT(TABLE_EVENTS) | TABLE_BIT(TABLE_REJECTS));
        collect_free(whole);
        collect_free(cut);
        buffer_free(&bytes);
    }
}

static Buffer record_with(const char *start, const char *repeated, size_t times, const char *end) {
    Buffer record = {.memory = &MALLOC};
    add_quoted(&record, start);
    add_repeated(&record, repeated, times);
    add_quoted(&record, end);
    return record;
}

static void an_oversized_record(void **state) {
    (void)state;
    Buffer records[] = {record_with("{'event_name':'", "x", MAX_RECORD_SIZE - 16, "'}"),
                        record_with("{'event_name':'m','new':[", "\n    {'key':'},{'},", MAX_RECORD_SIZE / 16, "1]}"),
                        record_with("{'event_name':'", "x", MAX_RECORD_SIZE + MIB, "")};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        for (Way way = 0; way < WAY_COUNT; way++) {
            const Framing *framing = &FRAMINGS[(3 * i + 2 * (size_t)way) % COUNT_OF(FRAMINGS)];
            assert_only_it_is_lost(framing, buffer_text(&records[i]), way, "limit of 8 MiB");
        }
        Collector *run = collect(NULL, "events");
        assert_status(run, ga4_push_json(run->pipeline, records[i].data, records[i].size), GA4_BAD_INPUT);
        assert_holds(ga4_pipeline_message(run->pipeline), "limit of 8 MiB");
        collect_free(run);
        buffer_free(&records[i]);
    }
}

static void lines_are_counted_through_an_oversized_record(void **state) {
    (void)state;
    Buffer bytes = record_with("\n{'event_name':'m','new':[", "\n        1,", MIB, "1]}\n{'geo':1}\n");
    for (Way way = 0; way < WAY_COUNT; way += 2) {
        Delivery got = deliver(buffer_text(&bytes), way, "rejects");
        assert_string_equal(rows_of(got.rows, "rejects", "line,record"), "1048579|2\n2|1\n");
        collect_free(got.rows);
    }
    buffer_free(&bytes);
}

static void assert_limit(Buffer at_limit, Buffer past_limit, const char *cause) {
    Buffer bytes = between_neighbours(FRAMINGS, buffer_text(&at_limit));
    Delivery got = deliver(buffer_text(&bytes), READ_FROM_FILE, "items,sessions");
    assert_string_equal(got.message, "");
    assert_int_equal(ga4_counter(got.rows->pipeline, "events"), 3);
    collect_free(got.rows);
    assert_only_it_is_lost(&FRAMINGS[0], buffer_text(&past_limit), READ_FROM_FILE, cause);
    assert_only_it_is_lost(&FRAMINGS[2], buffer_text(&past_limit), PUSHED_WHOLE, cause);
    buffer_free(&bytes);
    buffer_free(&at_limit);
    buffer_free(&past_limit);
}

static Buffer nested(size_t depth) {
    Buffer record = record_with("{'event_name':'m','new':", "[", depth, "");
    add_repeated(&record, "]", depth);
    add_quoted(&record, "}");
    return record;
}

static void each_limit_is_exact(void **state) {
    (void)state;
    const struct {
        const char *start, *repeated, *end, *cause;
        size_t times;
    } limits[] = {
        {"{'event_params':[", "{},", "{}]}", "event_params has more than the limit of 10000", 9999},
        {"{'event_name':'m','user_properties':[", "{},", "{}]}", "user_properties has more than the limit of 10000",
         9999},
        {"{'event_name':'m','items':[", "{},", "{}]}", "items has more than the limit of 10000", 9999},
        {"{'event_name':'m','items':[{'item_params':[", "{},", "{}]}]}",
         "item_params has more than the limit of 100000", 99999},
        {"{'event_name':'", "x", "'}", "limit of 8 MiB", 8 * MIB - 17},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        assert_limit(record_with(limits[i].start, limits[i].repeated, limits[i].times, limits[i].end),
                     record_with(limits[i].start, limits[i].repeated, limits[i].times + 1, limits[i].end),
                     limits[i].cause);
    }
    assert_limit(nested(63), nested(64), "limit of 64 levels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_cut_at_any_byte),
        cmocka_unit_test(a_record_that_lacks_any_one_mark),
        cmocka_unit_test(a_file_cut_at_any_byte_is_an_error),
        cmocka_unit_test(an_array_may_start_with_something_else),
        cmocka_unit_test(a_jumble_gives_the_same_records_however_it_is_cut),
        cmocka_unit_test(an_oversized_record),
        cmocka_unit_test(lines_are_counted_through_an_oversized_record),
        cmocka_unit_test(each_limit_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
