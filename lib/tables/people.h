/* The whole-history tables, which are told of devices and persons once every session is in. */
#ifndef GA4_TABLES_PEOPLE_H
#define GA4_TABLES_PEOPLE_H

#include "rules/persons.h"
#include "tables/revenue_sums.h"

/* What a person has bought. */
typedef struct {
    Sum sums[REVENUE_SUM_COUNT];
    Buffer currency;
    bool is_mixed;
} Spending;

void spending_add(Output *out, Spending *spending, Sale sale);

void add_identity_row(Output *out, int brand, Text device, const Identity *identity, bool is_latest);
void add_user_row(Output *out, const Person *person, const Spending *spending);

/* After all of the person's sessions. */
void count_cohort_transaction(Output *out, const Person *person, int32_t date, Sale sale);
/* After all of their activities. */
void count_cohort_weeks(Output *out, const Person *person);

#endif
