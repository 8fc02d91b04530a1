/* `transactions`: purchases, with repeats removed. */
#ifndef GA4_TABLES_TRANSACTIONS_H
#define GA4_TABLES_TRANSACTIONS_H

#include "users/history.h"

/* What is noted under a transaction id. */
typedef enum { ORDER_LAST_SEEN = 's', ORDER_CREDITED = 'c' } OrderNote;

/* Its key among the users' orders. It lasts until the next key is made. */
Text order_key(Users *users, OrderNote note, Text transaction_id);

/* Sets `is_repeat`: GA4 counts a transaction id once per user. */
void note_purchase(Users *users, User *user, PendingHit *pending);

/* `visit` is NULL for a purchase without a session. */
void report_transaction(Output *out, const PendingHit *pending, const SessionSource *visit);

/* Sets the columns that `transactions` and `refunds` share. */
void set_order_columns(Output *out, Row row, const Hit *hit, const Values *fields);

static inline void set_double_field(Row row, int column, const Values *values, int field) {
    if (has(values, field)) set_double(row, column, get_double(values, field));
}

#endif
