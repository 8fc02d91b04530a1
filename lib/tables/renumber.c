/* Marks the ids of identical events, once the chunks before have told which they are. */
#include "hits/identity.h"
#include "tables/flatten.h"

static bool renumber_coded(Batch *batch, int number, const Renumbering *events, size_t count) {
    int table = flat_place(batch->table->id);
    for (size_t i = 0; i < count; i++) {
        for (Row row = {batch, events[i].first_row[table]}; row.index < events[i].end_row[table]; row.index++) {
            Text id = cell_text(&batch->columns[number], row.index);
            char marked[ID_TEXT_MAX], *end = text_copy(marked, (Text){id.data, ID_LENGTH});
            end = text_copy(format_occurrence(end, events[i].occurrence),
                            text_between(id.data + ID_LENGTH, text_end(id)));
            set_code(row, number, add_entry(batch, number, text_between(marked, end)));
            if (batch->columns[number].text.failed) return false;
        }
    }
    return true;
}

/* Works from the last row back, so that each stretch of text moves once, within its buffer. */
static bool renumber_column(Batch *batch, int number, const Renumbering *events, size_t count) {
    int table = flat_place(batch->table->id);
    Column *column = &batch->columns[number];
    if (column->is_coded) return renumber_coded(batch, number, events, count);
    char mark[ID_TEXT_MAX];
    size_t shift = 0;
    for (size_t i = 0; i < count; i++) {
        size_t rows = events[i].end_row[table] - events[i].first_row[table];
        shift += rows * (size_t)(format_occurrence(mark, events[i].occurrence) - mark);
    }
    if (!buffer_room(&column->text, shift)) return false;
    uint32_t *offsets = column->values, shifted_from = batch->rows + 1;
    char *text = column->text.data;
    size_t unmoved_end = column->text.size;
    column->text.size += shift;
    for (size_t i = count; i-- > 0;) {
        size_t mark_length = (size_t)(format_occurrence(mark, events[i].occurrence) - mark);
        for (uint32_t row = events[i].end_row[table]; row-- > events[i].first_row[table];) {
            size_t gap = offsets[row] + ID_LENGTH;
            memmove(text + gap + shift, text + gap, unmoved_end - gap);
            while (shifted_from > row + 1) offsets[--shifted_from] += (uint32_t)shift;
            shift -= mark_length;
            memcpy(text + gap + shift, mark, mark_length);
            unmoved_end = gap;
        }
    }
    return true;
}

bool renumber_ids(Batch *batch, const Renumbering *events, size_t count) {
    return renumber_column(batch, FLAT_ID_COLUMN, events, count) &&
           (batch->table->id != TABLE_ITEMS || renumber_column(batch, ITEMS_UNIQUE_ITEM_ID, events, count));
}
