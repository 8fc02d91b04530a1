/* The checks that notice what a setting would mend, and end with that setting.
 *
 * One that concerns a single name, such as a referrer, is summed under that name and so spills like any other sum. It
 * has a row only where it finds something. */
#ifndef GA4_TABLES_ADVICE_ADVICE_H
#define GA4_TABLES_ADVICE_ADVICE_H

#include "tables/checks.h"

/* ---- Counting */

void count_item_matches(Output *out, const SessionSummary *summary);
void count_spellings(Output *out, const SessionSummary *summary);
void count_referred_session(Output *out, const SessionSummary *summary);
void count_unassigned_source(Output *out, Day day, const Touch *touch);
void count_spend_met(Output *out, Day day, const Touch *touch);
/* Of any event: repeats count too. */
void count_transaction_id(Output *out, const PendingHit *event);

/* The sums of a check about one subject, which is null for one about the whole day. */
Sum *advice_sums(Output *out, Day day, CheckName check, Text subject, Text detail, int count);

/* ---- Judging. `first` is the first total of a subject, and `rest` has its other details. */

void add_advice_rows(Output *out, Total *first, TotalGroup *rest);
void judge_item_matches(Output *out, Day day, const Total *first, TotalGroup *rest);
void judge_spellings(Output *out, Day day, const Total *first, TotalGroup *rest);
void judge_referrer(Output *out, Day day, const Total *first, TotalGroup *rest);
void judge_transaction_id(Output *out, Day day, const Total *first, TotalGroup *rest);
void judge_spend(Output *out, Day day, const Total *first, TotalGroup *rest);

/* The commonest pairs among the details of the day's counts, and a rule for the first. */
Text advise_on_unassigned(Output *out, const Total *counts, TotalGroup details);

/* No response code starts with NUL. */
static inline bool is_cell_of_pairs(const Total *total) {
    return total->key.detail.length && total->key.detail.data[0] == '\0';
}

static inline Text advice_subject(const Total *total) {
    return total->dimensions[1];
}

/* ---- Messages */

/* Users' text as a JSON string, cut after `most` bytes. In scratch memory. */
enum { NAME_SHOWN = 60, NAME_PASTED = 160 };
const char *quoted(Output *out, Text text, size_t most);

#endif
