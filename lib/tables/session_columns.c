#include "tables/session_columns.h"

#include "base/number.h"
#include "tables/cells.h"

static uint64_t columns_with(const Settings *settings, ColumnAggregate aggregate) {
    uint64_t columns = 0;
    for (size_t i = 0; i < settings->columns.count; i++) {
        const CustomColumn *column = &settings->columns.items[i];
        if (column->column[TABLE_SESSIONS] && column->aggregate == aggregate) columns |= BIT(i);
    }
    return columns;
}

static bool read_values(const Settings *settings, const PendingHit *event, Text *values) {
    Text packed = field_text(event, HIT_CUSTOM);
    if (packed.data) unpack_custom_values(settings, packed, false, values);
    return packed.data != NULL;
}

/* Each from the first event, or the last, whose value converts. */
static void set_outermost(const Output *out, Row row, const List *hits, ColumnAggregate end) {
    const Settings *settings = out->settings;
    uint64_t unset = columns_with(settings, end);
    for (uint32_t i = 0; unset && i < hits->count; i++) {
        Text values[MAX_CUSTOM_COLUMNS];
        if (!read_values(settings, hit_at(out, hits, end == AGGREGATE_FIRST ? i : hits->count - 1 - i), values))
            continue;
        for (uint64_t left = unset; left;) {
            int custom = take_lowest_bit(&left);
            if (set_custom(row, settings->columns.items[custom].column[TABLE_SESSIONS], values[custom]))
                unset &= ~BIT(custom);
        }
    }
}

static Sum term_of(const CustomColumn *column, Text value) {
    int64_t whole;
    double real;
    if (column->aggregate == AGGREGATE_COUNT) return 1;
    if (column->type == GA4_TYPE_INT64) return parse_int(value, &whole) ? sum_of_count(whole) : 0;
    return parse_double(value, &real) ? sum_of_amount(real) : 0;
}

/* A repeated purchase adds nothing. */
static void set_sums(const Output *out, Row row, const List *hits) {
    const Settings *settings = out->settings;
    uint64_t summed = columns_with(settings, AGGREGATE_SUM) | columns_with(settings, AGGREGATE_COUNT);
    if (!summed) return;
    Sum sums[MAX_CUSTOM_COLUMNS] = {0};
    for (uint32_t i = 0; i < hits->count; i++) {
        const PendingHit *event = hit_at(out, hits, i);
        Text values[MAX_CUSTOM_COLUMNS];
        if (event->is_repeat || !read_values(settings, event, values)) continue;
        for (uint64_t left = summed; left;) {
            int custom = take_lowest_bit(&left);
            if (values[custom].data) sums[custom] += term_of(&settings->columns.items[custom], values[custom]);
        }
    }
    while (summed) {
        int custom = take_lowest_bit(&summed), number = settings->columns.items[custom].column[TABLE_SESSIONS];
        bool is_whole = row.batch->table->columns[number].type == GA4_TYPE_INT64;
        (is_whole ? set_count : set_amount)(row, number, sums[custom]);
    }
}

void set_session_custom_columns(const Output *out, Row row, const List *hits) {
    if (!out->settings->columns.count) return;
    set_outermost(out, row, hits, AGGREGATE_FIRST);
    set_outermost(out, row, hits, AGGREGATE_LAST);
    set_sums(out, row, hits);
}
