#include "tables/ecommerce.h"

#include "tables/custom_columns.h"

/* The quantities of the steps follow the two amounts. */
enum { REVENUE, REVENUE_USD, FIRST_STEP };
enum { BUILT_IN_STEPS = KIND_PURCHASE - KIND_VIEW_ITEM_LIST + 1 };
enum { BUILT_IN_DIMENSIONS = ECOMMERCE_CURRENCY - ECOMMERCE_TRANSACTION_ID + 1 };

int funnel_step_of(const Settings *settings, EventKind kind, Text name) {
    if (kind >= KIND_VIEW_ITEM_LIST && kind <= KIND_PURCHASE) return (int)kind - KIND_VIEW_ITEM_LIST;
    for (size_t i = 0; i < settings->funnel_events.count; i++) {
        if (text_equals(settings->funnel_events.items[i].name, name)) return BUILT_IN_STEPS + (int)i;
    }
    return -1;
}

/* A list's or a promotion's field shows the one credited, as item_list_name does. */
static Text dimension_value(const CustomColumn *column, const Values *line, Text own) {
    if (column->origin != FROM_ITEM_FIELD || column->item_slot < ITEM_LIST_ID) return own;
    if (column->item_slot == ITEM_LIST_ID) return line_label(line, HIT_ITEM_LIST_ID);
    return line_label(line, (HitItemField)(HIT_ITEM_PROMOTION_ID + (column->item_slot - ITEM_PROMOTION_ID)));
}

static int add_custom_dimensions(const Settings *settings, const ItemEvent *event, const Values *line,
                                 Text *dimensions) {
    Text values[MAX_CUSTOM_COLUMNS];
    unpack_custom_values(settings, get_text(&event->fields, HIT_CUSTOM), false, values);
    unpack_custom_values(settings, get_text(line, HIT_ITEM_CUSTOM), true, values);
    int count = 0;
    for (size_t i = 0; i < settings->columns.count; i++) {
        const CustomColumn *column = &settings->columns.items[i];
        if (column->column[TABLE_ECOMMERCE]) dimensions[count++] = dimension_value(column, line, values[i]);
    }
    return count;
}

void count_in_ecommerce(Output *out, const ItemEvent *event, const Values *line) {
    if (event->funnel_step < 0 || !needs_table(out->needs, TABLE_ECOMMERCE)) return;
    Text dimensions[MAX_DIMENSIONS], *next = dimensions;
    *next++ = get_text(&event->fields, HIT_TRANSACTION_ID);
    *next++ = get_text(&event->fields, HIT_URL);
    *next++ = line_label(line, HIT_ITEM_LIST_NAME);
    *next++ = line_label(line, HIT_ITEM_LIST_INDEX);
    *next++ = get_text(line, HIT_ITEM_NAME);
    *next++ = get_text(line, HIT_ITEM_ID);
    *next++ = get_text(line, HIT_ITEM_CATEGORY);
    *next++ = event->currency;
    if (out->settings->columns.count) next += add_custom_dimensions(out->settings, event, line, next);
    Sum *sums = totals_for(out, TABLE_ECOMMERCE, event->hit->day, dimensions, (int)(next - dimensions), NO_TEXT,
                           FIRST_STEP + BUILT_IN_STEPS + (int)out->settings->funnel_events.count);
    sums[FIRST_STEP + event->funnel_step] += sum_of_count(line_quantity(line));
    if (has(line, HIT_ITEM_REVENUE)) sums[REVENUE] += sum_of_amount(get_double(line, HIT_ITEM_REVENUE));
    if (has(line, HIT_ITEM_REVENUE_USD)) sums[REVENUE_USD] += sum_of_amount(get_double(line, HIT_ITEM_REVENUE_USD));
}

void add_ecommerce_row(Output *out, const Total *total) {
    const Settings *settings = out->settings;
    Row row;
    if (!start_total_row(out, total, BUILT_IN_DIMENSIONS, ECOMMERCE_DATA_IS_FINAL, &row)) return;
    int dimension = BUILT_IN_DIMENSIONS;
    for (size_t i = 0; i < settings->columns.count && dimension < total->key.dimension_count; i++) {
        int column = settings->columns.items[i].column[TABLE_ECOMMERCE];
        if (column) set_text(row, column, total->dimensions[dimension++]);
    }
    const Sum *quantities = total->sums + FIRST_STEP;
    for (int step = 0; step < BUILT_IN_STEPS; step++) set_count(row, ECOMMERCE_VIEW_ITEM_LIST + step, quantities[step]);
    for (size_t i = 0; i < settings->funnel_events.count; i++) {
        set_count(row, settings->funnel_events.items[i].column, quantities[BUILT_IN_STEPS + i]);
    }
    set_amount(row, ECOMMERCE_ITEM_REVENUE, total->sums[REVENUE]);
    set_amount(row, ECOMMERCE_ITEM_REVENUE_USD, total->sums[REVENUE_USD]);
}
