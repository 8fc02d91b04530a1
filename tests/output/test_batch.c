/* Column batches: setting cells, sealing, appending and clearing. */
#include "support/sample_table.h"
#include "support/testing.h"

#include <stdio.h>

static void expect_row(Batch *batch, uint32_t index, int number) {
    Row row = {batch, index};
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    for (int column = 0; column < SAMPLE_COLUMNS; column++) {
        assert_int_equal(ga4_row_is_null(&row, column), sample_is_null(number, column));
        if (sample_is_null(number, column)) continue;
        if (column == SAMPLE_TEXT) {
            assert_true(text_equals(ga4_row_text(&row, column), text_of(text)));
        } else if (column == SAMPLE_DOUBLE) {
            assert_true(ga4_row_double(&row, column) == number + 0.5);
        } else {
            assert_int_equal(ga4_row_int(&row, column), column == SAMPLE_BOOL ? number % 2 : number);
        }
    }
}

static void expect_rows(Batch *batch, int first, uint32_t count) {
    assert_int_equal(batch->rows, count);
    uint32_t texts = 0;
    for (uint32_t index = 0; index < count; index++) {
        expect_row(batch, index, first + (int)index);
        texts += !sample_is_null(first + (int)index, SAMPLE_TEXT);
    }
    assert_int_equal(batch->columns[SAMPLE_TEXT].filled, texts);
}

static void cells_read_back_at_every_size(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    for (int count = 0; count < 700; count += count < 130 ? 1 : 37) {
        Batch *batch = sample_batch(&sample, 0, count);
        expect_rows(batch, 0, (uint32_t)count);
        batch_free(batch);
    }
    assert_int_equal(sample.live, 0);
}

static void sealing_gives_nulls_offsets_and_keeps_empty_text_apart(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    Batch *batch = batch_new(&sample.table);
    Text texts[200] = {NO_TEXT, TEXT("ab"), NO_TEXT, TEXT("")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) set_text(batch_add_row(batch), SAMPLE_TEXT, texts[i]);
    assert_true(batch_seal(batch));
    const uint32_t *offsets = batch->columns[SAMPLE_TEXT].values;
    for (size_t i = 0; i <= COUNT_OF(texts); i++) assert_int_equal(offsets[i], i < 2 ? 0 : 2);
    assert_null(ga4_row_text(&(Row){batch, 2}, SAMPLE_TEXT).data);
    assert_non_null(ga4_row_text(&(Row){batch, 3}, SAMPLE_TEXT).data);
    assert_int_equal(batch_size(batch), 201 * 4 + 2);

    set_int((Row){batch, 150}, SAMPLE_INT, 9);
    assert_true(batch_seal(batch));
    assert_int_equal(ga4_row_int(&(Row){batch, 150}, SAMPLE_INT), 9);
    batch_free(batch);
}

static void appending_in_steps_of_any_size_gives_the_same_rows(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    Batch *whole = sample_batch(&sample, 0, 1000), *copy = batch_new(&sample.table);
    for (uint32_t step = 1; step < 200; step += 3) {
        for (uint32_t at = step; at < 1000; at += step) batch_append(copy, whole, at, LESSER(step, 1000 - at));
        assert_true(batch_seal(copy));
        expect_rows(copy, (int)step, 1000 - step);
        batch_clear(copy);
    }
    batch_free(whole);
    batch_free(copy);
}

static void a_cleared_batch_keeps_its_buffers_and_none_of_its_cells(void **state) {
    (void)state;
    Sample sample;
    sample_start(&sample);
    Batch *batch = sample_batch(&sample, 0, 300), *nulls = sample_batch(&sample, 300, 200);
    Batch *others = sample_batch(&sample, 500, 50);
    long allocations = sample.allocations;
    batch_clear(batch);
    batch_append(batch, nulls, 0, 200);
    batch_append(batch, others, 0, 50);
    assert_true(batch_seal(batch));
    expect_rows(batch, 300, 250);
    assert_int_equal(sample.allocations, allocations);
    batch_free(batch);
    batch_free(nulls);
    batch_free(others);
}

static void a_failed_allocation_shows_at_the_seal(void **state) {
    (void)state;
    for (long failing = 1;; failing++) {
        Sample sample;
        sample_start(&sample);
        sample.failing_allocation = failing;
        Batch *batch = sample_batch(&sample, 0, 480), *copy = batch ? batch_new(&sample.table) : NULL;
        if (copy) batch_append(copy, batch, 0, 480);
        bool whole = copy && batch_seal(copy);
        assert_int_equal(whole, sample.allocations < failing);
        batch_free(batch);
        batch_free(copy);
        assert_int_equal(sample.live, 0);
        if (whole) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_read_back_at_every_size),
        cmocka_unit_test(sealing_gives_nulls_offsets_and_keeps_empty_text_apart),
        cmocka_unit_test(appending_in_steps_of_any_size_gives_the_same_rows),
        cmocka_unit_test(a_cleared_batch_keeps_its_buffers_and_none_of_its_cells),
        cmocka_unit_test(a_failed_allocation_shows_at_the_seal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
