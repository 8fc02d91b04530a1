/* The Arrow reader on arrays built by hand, each buffer of its exact size. tests/python has those of real producers. */
#include "input/arrow/arrow_reader.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    struct ArrowSchema schema;
    struct ArrowArray array;
} Node;

static const Memory MALLOC;
static ARRAY(void *) allocations;
static ArrowReader *reader;
static UnknownFields unknown;
static FieldSet wanted;
static Event event;
static Error error;

#define LIST(Type, ...) (Type[]){__VA_ARGS__}, (int64_t)COUNT_OF(((Type[]){__VA_ARGS__}))
#define NUMBERS(name, format, Type, ...) numbers(name, format, sizeof(Type), LIST(Type, __VA_ARGS__))
#define STRINGS(name, ...) strings(name, "u", LIST(const char *, __VA_ARGS__))
#define RECORD(name, ...) record(name, LIST(Node *, __VA_ARGS__))
#define LISTS(name, elements, ...) lists(name, elements, LIST(int32_t, __VA_ARGS__))

static void *allocate(size_t size, const void *contents) {
    void *pointer = memory_zeroed(&MALLOC, 1, GREATER(size, 1));
    if (!pointer || !ARRAY_PUSH(&MALLOC, allocations, pointer)) abort();
    return contents ? memcpy(pointer, contents, size) : pointer;
}

static void keep_schema(struct ArrowSchema *schema) {
    fail_msg("the borrowed schema %s was released", schema->name);
}

static void keep_array(struct ArrowArray *array) {
    fail_msg("the borrowed array %p was released", (void *)array);
}

static Node *node(const char *name, const char *format, int64_t length, int64_t buffers) {
    Node *made = allocate(sizeof *made, NULL);
    made->schema = (struct ArrowSchema){.format = format, .name = name, .release = keep_schema};
    made->array = (struct ArrowArray){.length = length, .n_buffers = buffers, .release = keep_array};
    made->array.buffers = allocate((size_t)buffers * sizeof(void *), NULL);
    return made;
}

/* The null count is left unknown, as the specification allows. */
static Node *null_at(Node *column, int64_t position) {
    size_t size = (size_t)(column->array.length + 7) / 8;
    if (!column->array.buffers[0]) column->array.buffers[0] = memset(allocate(size, NULL), 0xFF, size);
    ((uint8_t *)column->array.buffers[0])[position / 8] &= ~(1 << position % 8);
    column->array.null_count = -1;
    return column;
}

static Node *sliced(Node *column, int64_t offset) {
    column->array.offset += offset;
    column->array.length -= offset;
    return column;
}

static Node *numbers(const char *name, const char *format, size_t width, const void *values, int64_t count) {
    Node *made = node(name, format, count, 2);
    made->array.buffers[1] = allocate(width * (size_t)count, values);
    return made;
}

static Node *strings(const char *name, const char *format, const char **values, int64_t count) {
    bool views = format[0] == 'v';
    size_t width = views ? 16 : format[0] == 'U' ? 8 : 4, total = 0;
    for (int64_t i = 0; i < count; i++) total += text_of(values[i]).length;
    Node *made = node(name, format, count, 3 + views);
    char *index = allocate(width * (size_t)(count + !views), NULL), *characters = allocate(total, NULL);
    made->array.buffers[1] = index;
    made->array.buffers[2] = characters;
    if (views) made->array.buffers[3] = allocate(sizeof total, &total);
    uint64_t end = 0;
    for (int64_t i = 0; i < count; i++, index += width) {
        Text text = text_of(values[i]);
        if (!text.data) null_at(made, i);
        copy_bytes(characters + end, text.data, text.length);
        if (views) {
            store32(index, (uint32_t)text.length);
            copy_bytes(index + 4, text.data, text.length > 12 ? 4 : text.length);
            if (text.length > 12) store32(index + 12, (uint32_t)end);
        }
        end += text.length;
        if (!views) memcpy(index + width, &end, width);
    }
    return made;
}

static Node *adopt(Node *parent, Node **children, int64_t count) {
    parent->schema.n_children = parent->array.n_children = count;
    parent->schema.children = allocate((size_t)count * sizeof(void *), NULL);
    parent->array.children = allocate((size_t)count * sizeof(void *), NULL);
    for (int64_t i = 0; i < count; i++) {
        parent->schema.children[i] = &children[i]->schema;
        parent->array.children[i] = &children[i]->array;
    }
    return parent;
}

static Node *record(const char *name, Node **members, int64_t count) {
    return adopt(node(name, "+s", members[0]->array.length, 1), members, count);
}

static Node *lists(const char *name, Node *elements, const int32_t *offsets, int64_t count) {
    Node *made = numbers(name, "+l", sizeof *offsets, offsets, count);
    made->array.length--;
    return adopt(made, &elements, 1);
}

static Node *encoded(Node *indices, Node *dictionary) {
    indices->schema.dictionary = &dictionary->schema;
    indices->array.dictionary = &dictionary->array;
    return indices;
}

static ga4_status plan(const Node *batch) {
    arrow_reader_free(reader);
    return arrow_reader_new(&MALLOC, (ArrowInput){.schema = &batch->schema, .array = &batch->array}, &wanted, &unknown,
                            &reader, &error);
}

static ga4_status read_row(int64_t row) {
    assert_non_null(reader);
    event_clear(&event);
    return arrow_read_rows(reader, row, 1, &event, &error);
}

static void assert_text(Text text, const char *expected) {
    assert_int_equal(text.data != NULL, expected != NULL);
    assert_int_equal(text.length, text_of(expected).length);
    if (expected) assert_memory_equal(text.data, expected, text.length);
}

static void assert_row_text(int64_t row, FieldId field, const char *expected) {
    assert_int_equal(read_row(row), GA4_OK);
    assert_text(event_text(&event, field), expected);
}

static void assert_row_int(int64_t row, FieldId field, int64_t expected) {
    assert_int_equal(read_row(row), GA4_OK);
    assert_true(event_has(&event, field));
    assert_int_equal(event.values[field].integer, expected);
}

static void assert_refused(ga4_status status, const char *words) {
    assert_int_equal(status, GA4_BAD_INPUT);
    if (!strstr(error.message, words)) fail_msg("\"%s\" lacks \"%s\"", error.message, words);
}

static void every_text_layout_reads_the_same(void **state) {
    (void)state;
    const char *names[] = {"cut off", "", NULL, "twelve bytes", "thirteen byte", "caf\xC3\xA9"};
    const char *formats[] = {"u", "U", "vu", "z"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        plan(RECORD("", sliced(strings("event_name", formats[i], names, 6), 1)));
        for (int row = 0; row < 5; row++) assert_row_text(row, FIELD_EVENT_NAME, names[row + 1]);
    }
    plan(RECORD("", encoded(NUMBERS("event_name", "c", int8_t, 4, 3, 1, 5), sliced(strings("", "u", names, 6), 1))));
    for (int row = 0; row < 3; row++) assert_row_text(row, FIELD_EVENT_NAME, names[(int[]){5, 4, 2}[row]]);
    assert_refused(read_row(3), "event_name is not a valid Arrow array");
}

static void a_view_must_lie_within_its_buffer(void **state) {
    (void)state;
    const char *names[] = {"thirteen byte", "fourteen bytes"};
    const struct {
        size_t place;
        uint32_t value;
    } faults[] = {{0, 15}, {0, UINT32_MAX}, {8, 1}, {8, UINT32_MAX}, {12, 14}, {12, UINT32_MAX - 5}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Node *views = strings("event_name", "vu", names, 2);
        store32((char *)views->array.buffers[1] + 16 + faults[i].place, faults[i].value);
        plan(RECORD("", views));
        assert_row_text(0, FIELD_EVENT_NAME, names[0]);
        assert_refused(read_row(1), "event_name is not a valid Arrow array");
    }
    Node *unsized = strings("event_name", "vu", names, 2);
    unsized->array.buffers[3] = NULL;
    assert_refused(plan(RECORD("", unsized)), "event_name is not a valid Arrow array");
}

static void ill_formed_text_is_mended_even_if_its_buffer_is_valid(void **state) {
    (void)state;
    const char *halves[] = {"a\xC3", "\xA9z", "whole \xC3\xA9"};
    for (int views = 0; views < 2; views++) {
        plan(RECORD("", strings("event_name", views ? "vu" : "u", halves, 3)));
        assert_row_text(0, FIELD_EVENT_NAME, "a\xEF\xBF\xBD");
        assert_row_text(1, FIELD_EVENT_NAME, "\xEF\xBF\xBDz");
        assert_row_text(2, FIELD_EVENT_NAME, halves[2]);
    }
    Node *names = STRINGS("event_name", "a.b");
    ((char *)names->array.buffers[2])[1] = '\0';
    plan(RECORD("", names));
    assert_row_text(0, FIELD_EVENT_NAME,
                    "a\xEF\xBF\xBD"
                    "b");
}

static void numbers_and_times_take_the_type_of_their_field(void **state) {
    (void)state;
    plan(RECORD("", NUMBERS("stream_id", "l", int64_t, INT64_MIN, 7, 7),
                NUMBERS("event_date", "tdD", int32_t, 20514, 0, 0),
                NUMBERS("event_timestamp", "tsn:Europe/Oslo", int64_t, 1772443800123456789, -1, 0),
                NUMBERS("user_first_touch_timestamp", "tss:", int64_t, 3, 3, 3),
                NUMBERS("batch_page_id", "g", double, 1609459200.0, NAN, 0.5),
                NUMBERS("batch_event_index", "s", int16_t, -300, 0, 0)));
    assert_row_text(0, FIELD_STREAM_ID, "-9223372036854775808");
    assert_row_text(0, FIELD_EVENT_DATE, "20260302");
    assert_row_int(0, FIELD_EVENT_TIMESTAMP, 1772443800123456);
    assert_row_int(0, FIELD_USER_FIRST_TOUCH_TIMESTAMP, 3000000);
    assert_row_int(0, FIELD_BATCH_PAGE_ID, 1609459200);
    assert_row_int(0, FIELD_BATCH_EVENT_INDEX, -300);
    assert_row_int(1, FIELD_EVENT_TIMESTAMP, -1);
    assert_false(event_has(&event, FIELD_BATCH_PAGE_ID));
    assert_refused(read_row(2), "batch_page_id must be a whole number");

    plan(RECORD("", NUMBERS("batch_page_id", "L", uint64_t, UINT64_MAX, 1),
                NUMBERS("event_timestamp", "tss:", int64_t, 0, INT64_MAX)));
    assert_refused(read_row(0), "18446744073709551615");
    assert_refused(read_row(1), "event_timestamp must lie in the years");
}

static void a_null_struct_hides_what_its_members_hold(void **state) {
    (void)state;
    Node *web = null_at(RECORD("web_info", STRINGS("browser", "-", "-", "-", "Safari")), 2);
    Node *device = null_at(RECORD("device", web, STRINGS("category", "-", "-", "tablet", "mobile")), 1);
    plan(sliced(RECORD("", device, STRINGS("platform", "-", "WEB", "WEB", "WEB")), 1));
    assert_row_text(0, FIELD_DEVICE_CATEGORY, NULL);
    assert_row_text(0, FIELD_DEVICE_WEB_INFO_BROWSER, NULL);
    assert_row_text(0, FIELD_PLATFORM, "WEB");
    assert_row_text(1, FIELD_DEVICE_CATEGORY, "tablet");
    assert_row_text(1, FIELD_DEVICE_WEB_INFO_BROWSER, NULL);
    assert_row_text(2, FIELD_DEVICE_WEB_INFO_BROWSER, "Safari");
}

/* Lists of every length up to 130 cross the reader's runs and its blocks of checked text at every alignment. */
static void lists_keep_each_value_with_its_element(void **state) {
    (void)state;
    enum { ROWS = 131, TOTAL = ROWS * (ROWS - 1) / 2 };
    static const char *keys[TOTAL];
    static int64_t values[TOTAL];
    int32_t offsets[ROWS + 1] = {0};
    for (int row = 0; row < ROWS; row++) offsets[row + 1] = offsets[row] + row;
    for (int i = 0; i < TOTAL; i++) {
        keys[i] = i % 1025 == 1024 ? "\xFF" : i % 3 ? "odd" : "even";
        values[i] = i;
    }
    Node *ints = numbers("int_value", "l", sizeof *values, values, TOTAL), *value = RECORD("value", ints);
    Node *elements = RECORD("element", value, strings("key", "u", keys, TOTAL));
    for (int i = 0; i < TOTAL; i++) {
        if (i % 5 == 0) null_at(ints, i);
        if (i % 7 == 0) null_at(value, i);
        if (i % 97 == 0) null_at(elements, i);
    }
    plan(sliced(RECORD("", lists("event_params", elements, offsets, ROWS + 1)), 3));
    for (int row = 3; row < ROWS; row++) {
        assert_int_equal(read_row(row - 3), GA4_OK);
        size_t count = 0;
        for (int i = offsets[row]; i < offsets[row + 1]; i++) {
            if (i % 97 == 0) continue;
            const Param *param = &event.params.items[count++];
            assert_text(param->values[PARAM_KEY].text, i % 1025 == 1024 ? "\xEF\xBF\xBD" : keys[i]);
            assert_int_equal(param->present, 1 << PARAM_KEY | (i % 5 && i % 7) << PARAM_INT);
            if (param_has(param, PARAM_INT)) assert_int_equal(param->values[PARAM_INT].integer, i);
        }
        assert_int_equal(event.params.count, count);
    }
}

static void items_and_their_parameters_stay_with_their_row(void **state) {
    (void)state;
    enum { ROWS = ARROW_ROWS_AT_ONCE, TOTAL = 40 * ROWS };
    static int64_t numbered[TOTAL];
    static int32_t choices[TOTAL], item_offsets[ROWS + 1], param_offsets[TOTAL + 1];
    for (int i = 0; i < TOTAL; i++) {
        numbered[i] = i;
        choices[i] = i % 2;
        param_offsets[i + 1] = param_offsets[i] + i % 3;
    }
    for (int row = 0; row < ROWS; row++) item_offsets[row + 1] = item_offsets[row] + row * 7 % 40;
    Node *value = RECORD("value", numbers("int_value", "l", 8, numbered, TOTAL));
    Node *params = null_at(lists("item_params", RECORD("", value), param_offsets, TOTAL + 1), 5);
    Node *ids = encoded(numbers("item_id", "i", 4, choices, TOTAL), STRINGS("", "even", "odd"));
    plan(RECORD("", null_at(lists("items", RECORD("", params, ids), item_offsets, ROWS + 1), 3)));

    Event *events = allocate(ROWS * sizeof *events, NULL);
    for (int row = 0; row < ROWS; row++) event_init(&events[row], &MALLOC);
    assert_int_equal(arrow_read_rows(reader, 0, ROWS, events, &error), GA4_OK);
    for (int row = 0; row < ROWS; row++) {
        assert_int_equal(events[row].items.count, row == 3 ? 0 : row * 7 % 40);
        for (size_t position = 0; position < events[row].items.count; position++) {
            size_t item = item_offsets[row] + position;
            assert_text(item_text(&events[row].items.items[position], ITEM_ID), item % 2 ? "odd" : "even");
            ParamList own = event_item_params(&events[row], position);
            assert_int_equal(own.count, item == 5 ? 0 : item % 3);
            for (size_t i = 0; i < own.count; i++) {
                assert_int_equal(own.items[i].values[PARAM_INT].integer, param_offsets[item] + i);
            }
        }
        event_free(&events[row]);
    }
}

static void a_type_matters_only_in_a_wanted_column_that_holds_something(void **state) {
    (void)state;
    Node *batch = RECORD("", STRINGS("event_name", "click"), NUMBERS("geo", "g", double, NAN), node("items", "n", 1, 0),
                         RECORD("device", node("mood", "+m", 1, 2)), NUMBERS("user_id", "d:38,9", __int128_t, 1));
    assert_refused(plan(batch), "user_id must be a string, not decimal");
    wanted.has[FIELD_USER_ID] = false;
    plan(batch);
    assert_row_text(0, FIELD_EVENT_NAME, "click");
    assert_int_equal(unknown.count, 1);
    assert_string_equal(unknown.names[0], "device.mood");

    wanted.has[FIELD_USER_ID] = true;
    assert_int_equal(plan(RECORD("", null_at(NUMBERS("user_id", "d:38,9", __int128_t, 1), 0))), GA4_OK);
    assert_row_text(0, FIELD_USER_ID, NULL);
    /* A union's first buffer holds type ids, not validity. */
    assert_refused(plan(RECORD("", null_at(node("user_id", "+us:0", 1, 1), 0))), "not union");

    assert_refused(plan(RECORD("", NUMBERS("event_params", "l", int64_t, 1))),
                   "event_params must be a list of structs, not int64");
    assert_refused(plan(RECORD("", NUMBERS("platform", "tdD", int32_t, 1))), "platform must be a string, not date");
    assert_refused(plan(RECORD("", STRINGS("platform", "a"), STRINGS("platform", "b"))), "two columns named platform");
    assert_refused(plan(STRINGS("", "a")), "the batch must be a struct");
}

static void arrays_that_break_the_interface_are_refused(void **state) {
    (void)state;
    assert_refused(plan(RECORD("", STRINGS("platform", "a", "b"), STRINGS("user_id", "a"))), "user_id is not a valid");
    assert_refused(plan(RECORD("", LISTS("items", RECORD("", STRINGS("item_id", "a")), 0, 2))), "items is not a valid");
    plan(RECORD("", LISTS("items", RECORD("", STRINGS("item_id", "a")), 0, 9, 1)));
    for (int row = 0; row < 2; row++) assert_refused(read_row(row), "items is not a valid");
    Node *unmarked = STRINGS("platform", "a", "b");
    unmarked->array.null_count = 1;
    assert_refused(plan(RECORD("", unmarked)), "platform is not a valid");
    Node *released = RECORD("", STRINGS("platform", "a"));
    released->array.release = NULL;
    assert_refused(plan(released), "released");
}

static void a_row_past_a_limit_costs_no_other(void **state) {
    (void)state;
    const char *huge = memset(allocate(MAX_RECORD_SIZE + 2, NULL), 'x', MAX_RECORD_SIZE + 1);
    Node *many = RECORD("", node("key", "n", MAX_PARAMS + 1, 0));
    plan(RECORD("", STRINGS("user_id", huge, "a", "b"),
                LISTS("event_params", many, 0, 0, MAX_PARAMS + 1, MAX_PARAMS + 1)));
    assert_refused(read_row(0), "limit of 8 MiB");
    assert_refused(read_row(1), "event_params has more than the limit");
    assert_row_text(2, FIELD_USER_ID, "b");
}

static void *allocate_until_spent(void *left, void *pointer, size_t size) {
    if (size == 0) free(pointer);
    return size == 0 || (*(int *)left)-- <= 0 ? NULL : realloc(pointer, size);
}

static void planning_survives_each_failed_allocation(void **state) {
    (void)state;
    Node *batch = RECORD("", STRINGS("event_name", "click"));
    for (int allowed = 0; allowed < 2; allowed++) {
        int left = allowed;
        Memory memory = {allocate_until_spent, &left};
        assert_int_equal(arrow_reader_new(&memory, (ArrowInput){.schema = &batch->schema, .array = &batch->array},
                                          &wanted, &unknown, &reader, &error),
                         GA4_NO_MEMORY);
        assert_null(reader);
    }
}

static int set_up(void **state) {
    (void)state;
    event_init(&event, &MALLOC);
    field_set_add(&wanted, FIELD_ROOT);
    unknown.count = 0;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    event_free(&event);
    arrow_reader_free(reader);
    reader = NULL;
    while (allocations.count) memory_free(&MALLOC, allocations.items[--allocations.count]);
    ARRAY_FREE(&MALLOC, allocations);
    return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_text_layout_reads_the_same),
        TEST(a_view_must_lie_within_its_buffer),
        TEST(ill_formed_text_is_mended_even_if_its_buffer_is_valid),
        TEST(numbers_and_times_take_the_type_of_their_field),
        TEST(a_null_struct_hides_what_its_members_hold),
        TEST(lists_keep_each_value_with_its_element),
        TEST(items_and_their_parameters_stay_with_their_row),
        TEST(a_type_matters_only_in_a_wanted_column_that_holds_something),
        TEST(arrays_that_break_the_interface_are_refused),
        TEST(a_row_past_a_limit_costs_no_other),
        TEST(planning_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
