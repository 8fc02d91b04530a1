/* `cohorts`: what the new persons of each ISO week did in the weeks that followed. */
#include "tables/model.h"
#include "tables/people.h"

enum { USERS, TRANSACTIONS, SUM_COUNT = TRANSACTIONS + REVENUE_SUM_COUNT };
#define REVENUE REVENUE_SUMS_FROM(TRANSACTIONS)

static bool is_in_a_cohort(const Output *out, const Person *person) {
    return person->first_session.is_new_user && person->first_date != NO_DATE && needs_table(out->needs, TABLE_COHORTS);
}

/* The second dimension is the number of weeks, as its bytes. */
static Sum *sums_of(Output *out, const Person *person, int32_t date, Text currency) {
    Day week = {person->brand, monday_of(person->first_date)};
    int32_t weeks_since = (monday_of(date) - week.date) / 7;
    Text dimensions[] = {person->first_session.own.channel, {(const char *)&weeks_since, sizeof weeks_since}};
    return totals_for(out, TABLE_COHORTS, week, dimensions, COUNT_OF(dimensions), currency, SUM_COUNT);
}

void count_cohort_transaction(Output *out, const Person *person, int32_t date, Sale sale) {
    if (is_in_a_cohort(out, person) && date != NO_DATE)
        add_sale(sums_of(out, person, date, sale.currency), REVENUE, sale);
}

void count_cohort_weeks(Output *out, const Person *person) {
    for (size_t at = 0; is_in_a_cohort(out, person) && at < person->weeks.size; at += sizeof(int32_t))
        sums_of(out, person, (int32_t)load32(person->weeks.data + at), NO_TEXT)[USERS]++;
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    bool has_one_currency = fold_currencies(rest, total, REVENUE);
    Row row;
    if (total->key.dimension_count != 2 || total->dimensions[1].length != sizeof(int32_t)) return;
    if (!start_row(out, TABLE_COHORTS, (Day){total->key.brand, total->key.date}, &row)) return;
    set_text(row, COHORTS_FIRST_CHANNEL, total->dimensions[0]);
    set_int(row, COHORTS_WEEKS_SINCE, (int32_t)load32(total->dimensions[1].data));
    set_count(row, COHORTS_USERS, total->sums[USERS]);
    set_count(row, COHORTS_TRANSACTIONS, total->sums[TRANSACTIONS]);
    set_folded_revenue(row, COHORTS_CURRENCY, total, REVENUE, has_one_currency);
}

const TableModel COHORTS_MODEL = {.total = add_row};
