/* `ecommerce`: the quantities of the funnel's events per date, page, list and item. */
#include "tables/model.h"
#include "tables/revenue_sums.h"

/* The quantities of the steps follow the two amounts, and after them comes the count of items that have dollars. */
enum { REVENUE, REVENUE_USD, FIRST_STEP };
enum { BUILT_IN_STEPS = KIND_PURCHASE - KIND_VIEW_ITEM_LIST + 1 };
enum { BUILT_IN_DIMENSIONS = ECOMMERCE_CURRENCY - ECOMMERCE_TRANSACTION_ID + 1 };

static RevenueSums revenue_sums(const Settings *settings) {
    return (RevenueSums){FIRST_STEP + BUILT_IN_STEPS - 1, REVENUE, REVENUE_USD,
                         FIRST_STEP + BUILT_IN_STEPS + (int)settings->funnel_events.count};
}

/* -1 for an event that is not in the funnel. */
static int funnel_step_of(const Settings *settings, EventKind kind, Text name) {
    if (kind >= KIND_VIEW_ITEM_LIST && kind <= KIND_PURCHASE) return (int)kind - KIND_VIEW_ITEM_LIST;
    for (size_t i = 0; i < settings->funnel_events.count; i++) {
        if (text_equals(settings->funnel_events.items[i].name, name)) return BUILT_IN_STEPS + (int)i;
    }
    return -1;
}

/* A list's or a promotion's field shows the one credited, as item_list_name does. */
static Text dimension_value(const CustomColumn *column, const Values *item, Text own) {
    if (column->origin != FROM_ITEM_FIELD || column->item_slot < ITEM_LIST_ID) return own;
    if (column->item_slot == ITEM_LIST_ID) return item_label(item, HIT_ITEM_LIST_ID);
    return item_label(item, (HitItemField)(HIT_ITEM_PROMOTION_ID + (column->item_slot - ITEM_PROMOTION_ID)));
}

static int add_custom_dimensions(const Settings *settings, const ItemEvent *event, const Values *item,
                                 Text *dimensions) {
    Text values[MAX_CUSTOM_COLUMNS];
    unpack_custom_values(settings, get_text(&event->fields, HIT_CUSTOM), false, values);
    unpack_custom_values(settings, get_text(item, HIT_ITEM_CUSTOM), true, values);
    int count = 0;
    for (size_t i = 0; i < settings->columns.count; i++) {
        const CustomColumn *column = &settings->columns.items[i];
        if (column->column[TABLE_ECOMMERCE]) dimensions[count++] = dimension_value(column, item, values[i]);
    }
    return count;
}

static void count_item(Output *out, ItemEvent *event, const Values *item) {
    int step = funnel_step_of(out->settings, event->hit->kind, get_text(&event->fields, HIT_NAME));
    if (step < 0) return;
    Text dimensions[MAX_DIMENSIONS], *next = dimensions;
    *next++ = get_text(&event->fields, HIT_TRANSACTION_ID);
    *next++ = get_text(&event->fields, HIT_URL);
    *next++ = item_label(item, HIT_ITEM_LIST_NAME);
    *next++ = item_label(item, HIT_ITEM_LIST_INDEX);
    *next++ = get_text(item, HIT_ITEM_NAME);
    *next++ = get_text(item, HIT_ITEM_ID);
    *next++ = get_text(item, HIT_ITEM_CATEGORY);
    Sale sale = sale_of_item(out, event->hit->day, event->currency, item);
    *next++ = sale.currency;
    if (out->settings->columns.count) next += add_custom_dimensions(out->settings, event, item, next);
    RevenueSums at = revenue_sums(out->settings);
    Sum *sums = totals_for(out, TABLE_ECOMMERCE, event->hit->day, dimensions, (int)(next - dimensions), NO_TEXT,
                           at.sales_with_usd + 1);
    sums[FIRST_STEP + step] += sum_of_quantity(event->hit->kind, item_quantity(item));
    sums[REVENUE] += sale.amount;
    sums[REVENUE_USD] += sale.usd;
    sums[at.sales_with_usd] += sale.has_usd;
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    (void)rest;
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
    set_dollars(row, ECOMMERCE_ITEM_REVENUE_USD, total->sums, revenue_sums(settings));
}

const TableModel ECOMMERCE_MODEL = {.item = count_item, .total = add_row};
