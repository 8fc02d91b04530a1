/* Batches and schemas, held against the Arrow C data interface. */
#include "output/arrow_export.h"
#include "support/sample_table.h"
#include "support/testing.h"

static void a_batch_leaves_without_a_copy_and_outlives_its_table(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    Batch *batch = sample_batch(&sample, 9, 7);
    const void *values = batch->columns[SAMPLE_INT].values;
    struct ArrowArray array;
    assert_true(arrow_export_batch(batch, &array));
    sample.table = (Table){0};
    sample.memory = (Memory){0};

    assert_true(array.length == 7 && array.null_count == 0 && array.offset == 0 && array.n_buffers == 1);
    assert_int_equal(array.n_children, SAMPLE_COLUMNS);
    const struct ArrowArray *text = array.children[SAMPLE_TEXT], *ints = array.children[SAMPLE_INT];
    assert_true(text->length == 7 && text->null_count == 1 && text->n_buffers == 3 && text->n_children == 0);
    assert_memory_equal(text->buffers[0], "\x5F", 1);
    assert_memory_equal(text->buffers[1], ((int32_t[]){0, 1, 3, 5, 7, 9, 9, 11}), 32);
    assert_memory_equal(text->buffers[2], "91011121315", 11);
    assert_int_equal(ints->n_buffers, 2);
    assert_ptr_equal(ints->buffers[1], values);
    array.release(&array);
    assert_null(array.release);
    assert_int_equal(sample.live, 0);
}

static void columns_without_a_value_have_whole_buffers(void **state) {
    (void)state;
    static const char zeros[201 * 8];
    Sample sample;
    sample_start(&sample);
    for (size_t rows = 0; rows <= 200; rows += 200) {
        struct ArrowArray array;
        assert_true(arrow_export_batch(sample_batch(&sample, 300, (int)rows), &array));
        const struct ArrowArray *text = array.children[SAMPLE_NULL], *ints = array.children[SAMPLE_INT];
        assert_true(text->null_count == (int64_t)rows && ints->null_count == (int64_t)rows);
        assert_memory_equal(text->buffers[0], zeros, rows / 8);
        assert_memory_equal(text->buffers[1], zeros, (rows + 1) * 4);
        assert_non_null(text->buffers[2]);
        assert_memory_equal(ints->buffers[1], zeros, rows * 8);
        assert_int_equal((uintptr_t)ints->buffers[1] % 8, 0);
        array.release(&array);
    }
    assert_int_equal(sample.live, 0);
}

static void children_can_be_moved_out_and_released_later(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    struct ArrowArray array, moved[2];
    assert_true(arrow_export_batch(sample_batch(&sample, 9, 2), &array));
    for (int i = 0; i < 2; i++) {
        struct ArrowArray *child = array.children[i ? SAMPLE_NULL : SAMPLE_TEXT];
        moved[i] = *child;
        child->release = NULL;
    }
    array.release(&array);
    assert_memory_equal(moved[0].buffers[2], "910", 3);
    moved[0].release(&moved[0]);
    assert_true(sample.live > 0);
    assert_int_equal(load32(moved[1].buffers[1]), 0);
    moved[1].release(&moved[1]);
    assert_int_equal(sample.live, 0);
}

static void the_schema_names_each_type_and_owns_its_strings(void **state) {
    (void)state;
    static const char *const formats[] = {"u", "l", "g", "b", "tdD", "tsu:UTC", "u"};
    Sample sample;
    sample_start(&sample);
    struct ArrowSchema schema;
    assert_int_equal(ga4_table_arrow_schema(&sample.table, &schema), GA4_OK);
    assert_string_equal(schema.format, "+s");
    assert_int_equal(schema.n_children, SAMPLE_COLUMNS);
    for (int i = 0; i < SAMPLE_COLUMNS; i++) {
        assert_string_equal(schema.children[i]->format, formats[i]);
        assert_string_equal(schema.children[i]->name, sample.table.columns[i].name);
        assert_ptr_not_equal(schema.children[i]->name, sample.table.columns[i].name);
        assert_int_equal(schema.children[i]->flags, ARROW_FLAG_NULLABLE);
    }
    struct ArrowSchema moved = *schema.children[SAMPLE_DATE];
    schema.children[SAMPLE_DATE]->release = NULL;
    schema.release(&schema);
    assert_null(schema.release);
    assert_string_equal(moved.name, "date");
    moved.release(&moved);
    assert_int_equal(sample.live, 0);
    assert_int_equal(ga4_table_arrow_schema(NULL, &schema), GA4_MISUSE);
    assert_int_equal(ga4_table_arrow_schema(&sample.table, NULL), GA4_MISUSE);
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    Batch *batch = sample_batch(&sample, 0, 10);
    sample.failing_allocation = sample.allocations + 1;
    assert_false(arrow_export_batch(batch, &(struct ArrowArray){0}));
    sample.failing_allocation++;
    assert_int_equal(ga4_table_arrow_schema(&sample.table, &(struct ArrowSchema){0}), GA4_NO_MEMORY);
    assert_int_equal(sample.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_leaves_without_a_copy_and_outlives_its_table),
        cmocka_unit_test(columns_without_a_value_have_whole_buffers),
        cmocka_unit_test(children_can_be_moved_out_and_released_later),
        cmocka_unit_test(the_schema_names_each_type_and_owns_its_strings),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
