/* `users`. rules/persons.c says who a person is. */
#include "tables/model.h"
#include "tables/people.h"

#define REVENUE REVENUE_SUMS_FROM(0)

void spending_add(Output *out, Spending *spending, Sale sale) {
    Buffer *currency = &spending->currency;
    if (spending->sums[REVENUE.sales] == 0) {
        currency->size = 0;
        buffer_add_text(currency, sale.currency);
        out->failed |= currency->failed;
    }
    spending->is_mixed |= !text_equals(buffer_text(currency), text_or(sale.currency, TEXT("")));
    add_sale(spending->sums, REVENUE, sale);
}

static void set_times(Row row, int first_column, int64_t first, int64_t last) {
    if (first > last) return;
    set_int(row, first_column, first);
    set_int(row, first_column + 1, last);
}

void add_user_row(Output *out, const Person *person, const Spending *spending) {
    Row row;
    if (!start_row(out, TABLE_USERS, (Day){person->brand, person->first_date}, &row)) return;
    set_text(row, USERS_USER_KEY, buffer_text(&person->key));
    set_text(row, USERS_USER_ID, person_user_id(person));
    set_int(row, USERS_DEVICES, person->devices);
    set_times(row, USERS_FIRST_SEEN_AT, person->first_time, person->last_time);
    set_bool(row, USERS_IS_NEW, person->first_session.is_new_user);
    set_traffic(row, USERS_FIRST_SOURCE, &person->first_session.own);
    set_int(row, USERS_SESSIONS, person->sessions);
    set_int(row, USERS_ENGAGED_SESSIONS, person->engaged_sessions);
    set_count(row, USERS_TRANSACTIONS, spending->sums[REVENUE.sales]);
    if (!spending->is_mixed) {
        if (spending->currency.size) set_text(row, USERS_CURRENCY, buffer_text(&spending->currency));
        set_amount(row, USERS_REVENUE, spending->sums[REVENUE.amount]);
    }
    set_dollars(row, USERS_REVENUE_USD, spending->sums, REVENUE);
    set_times(row, USERS_FIRST_PURCHASE_AT, person->first_purchase_time, person->last_purchase_time);
}

const TableModel USERS_MODEL;
