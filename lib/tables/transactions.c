/* `transactions`: purchases, with repeats removed. */
#include "tables/model.h"

static void add_transaction(Output *out, const Transaction *transaction) {
    Row row;
    if (!start_row(out, TABLE_TRANSACTIONS, transaction->hit->day, &row)) return;
    const Values *fields = &transaction->fields;
    set_order_columns(out, row, transaction->hit, fields);
    set_double_field(row, TRANSACTIONS_REVENUE, fields, HIT_REVENUE);
    set_double_field(row, TRANSACTIONS_REVENUE_USD, fields, HIT_AMOUNT_USD);
    set_double_field(row, TRANSACTIONS_SHIPPING, fields, HIT_SHIPPING);
    set_double_field(row, TRANSACTIONS_TAX, fields, HIT_TAX);
    set_double_field(row, TRANSACTIONS_ITEM_REVENUE, fields, HIT_REVENUE_OF_ITEMS);
    if (has(fields, HIT_TOTAL_QUANTITY))
        set_int(row, TRANSACTIONS_TOTAL_ITEM_QUANTITY, get_int(fields, HIT_TOTAL_QUANTITY));
    if (transaction->session) set_traffic(row, TRANSACTIONS_SOURCE, &transaction->session->own);
    set_text(row, TRANSACTIONS_EVENT_NAME, get_text(fields, HIT_NAME));
    set_text(row, TRANSACTIONS_USER_ID, get_text(fields, HIT_USER_ID));
    if (!transaction->credited) return;
    set_traffic(row, TRANSACTIONS_LAST_NON_DIRECT_SOURCE, &transaction->credited->last_non_direct);
    set_labels(row, TRANSACTIONS_CUSTOM_CHANNEL, &transaction->credited->labels);
}

const TableModel TRANSACTIONS_MODEL = {.transaction = add_transaction};
