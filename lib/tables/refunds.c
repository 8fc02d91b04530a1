/* `refunds`, each traced to the source of the transaction that it undoes. */
#include "tables/model.h"

static void add_refund(Output *out, const Refund *refund) {
    Row row;
    if (!start_row(out, TABLE_REFUNDS, refund->hit->day, &row)) return;
    set_order_columns(out, row, refund->hit, &refund->fields);
    set_double_field(row, REFUNDS_AMOUNT, &refund->fields, HIT_REFUND);
    set_double_field(row, REFUNDS_AMOUNT_USD, &refund->fields, HIT_AMOUNT_USD);
    set_bool(row, REFUNDS_IS_MATCHED, refund->order != NULL);
    if (refund->order) set_traffic(row, REFUNDS_LAST_NON_DIRECT_SOURCE, &refund->order->credited);
}

const TableModel REFUNDS_MODEL = {.refund = add_refund};
