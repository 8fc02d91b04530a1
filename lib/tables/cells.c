#include "tables/cells.h"

#include "base/number.h"

void set_order_columns(Output *out, Row row, const Hit *hit, const Values *fields) {
    _Static_assert((int)TRANSACTIONS_CURRENCY == (int)REFUNDS_CURRENCY, "the two tables start alike");
    set_hit_id(row, TRANSACTIONS_EVENT_ID, hit);
    int event_time = row.batch->table->id == TABLE_REFUNDS ? REFUNDS_EVENT_TIME : TRANSACTIONS_EVENT_TIME;
    set_hit_time(row, TRANSACTIONS_EVENT_TIMESTAMP, event_time, hit);
    set_text(row, TRANSACTIONS_SESSION_KEY, hit_session_key(hit, &out->scratch));
    set_text(row, TRANSACTIONS_USER_PSEUDO_ID, hit->user);
    set_text(row, TRANSACTIONS_TRANSACTION_ID, get_text(fields, HIT_TRANSACTION_ID));
    set_text(row, TRANSACTIONS_CURRENCY, get_text(fields, HIT_CURRENCY));
    set_custom_columns(out->settings, row, get_text(fields, HIT_CUSTOM), false);
}

void set_revenue(Row row, int currency_column, const Revenue *revenue) {
    if (revenue->is_mixed) return;
    set_text(row, currency_column, revenue->currency);
    set_amount(row, currency_column + 1, revenue->amount);
}

bool set_custom(Row row, int number, Text value) {
    if (!value.data) return false;
    int64_t whole;
    double real;
    switch (row.batch->table->columns[number].type) {
    case GA4_TYPE_INT64:
        if (!parse_int(value, &whole)) return false;
        set_int(row, number, whole);
        return true;
    case GA4_TYPE_DOUBLE:
        if (!parse_double(value, &real) || !isfinite(real)) return false;
        set_double(row, number, real);
        return true;
    case GA4_TYPE_BOOL:
        if (!parse_truth(value, &whole)) return false;
        set_bool(row, number, whole);
        return true;
    default: set_text(row, number, value); return true;
    }
}

void set_custom_columns(const Settings *settings, Row row, Text packed, bool of_item) {
    Reader reader = reader_of(packed);
    for (size_t i = 0; packed.data && i < settings->columns.count; i++) {
        const CustomColumn *column = &settings->columns.items[i];
        if (is_of_item(column) != of_item) continue;
        Text value = read_counted(&reader);
        if (column->column[row.batch->table->id]) set_custom(row, column->column[row.batch->table->id], value);
    }
}
