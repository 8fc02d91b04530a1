/* `checks`: what is counted per brand and date, and how it is judged. */
#ifndef GA4_TABLES_CHECKS_H
#define GA4_TABLES_CHECKS_H

#include "tables/model.h"

/* Snapshots hold these numbers. */
typedef enum {
    COUNT_RECORDS,
    COUNT_REJECTS,
    COUNT_EVENTS,
    COUNT_SESSIONLESS,
    COUNT_IDENTICAL,
    COUNT_LATE,
    COUNT_OVERSIZED,
    COUNT_ORDERS, /* those with both a revenue and items' revenue */
    COUNT_ORDERS_OFF,
    COUNT_ORDERS_EXPLAINED,
    COUNT_SESSIONS,
    COUNT_SESSIONS_WITH_START,
    COUNT_SOURCES_DISAGREE,
    COUNT_UNASSIGNED,
    COUNT_UNMAPPED,
    COUNT_UNKNOWN_CODE, /* these two are kept per response code */
    COUNT_REQUIRED_CODE,
    COUNT_ONLY_TYPED, /* of the oversized, those with nothing but a quantity that a visitor typed */
    COUNT_TRANSACTIONS,
    COUNT_WITHOUT_USD,
    COUNT_ANSWERED,
    COUNT_ANSWER_DIFFERS,
    CHECK_COUNT_KINDS
} CheckCount;

/* As records are read; those that are rejected have no date. */
void check_records(Output *out, Day day, int64_t records, int64_t rejects);

/* As events reach the models, so that one lost on the way would show. */
void check_event(Output *out, const Hit *hit, bool is_late);

/* For the table's model. */
void check_transaction(Output *out, const Transaction *transaction);
void check_lone_event(Output *out, const PendingHit *event, bool session_has_left);
void check_session(Output *out, const SessionSummary *summary);

typedef enum { CHECK_PASS, CHECK_WARN, CHECK_FAIL } CheckStatus;

typedef struct {
    CheckName name;
    CheckStatus status;
    int64_t found, total;
    double percent; /* NaN for none */
} Check;

#define NEVER INFINITY

/* Judges one count as a percentage of another. */
Check share_check(CheckName name, Sum found, Sum total, double warn_above, double fail_above);

static inline const char *unless_passed(Check check, const char *advice) {
    return check.status == CHECK_PASS ? "" : advice;
}

/* Unless `checks.off` names it. */
void add_check_row(Output *out, Day day, Check check, const char *format, ...) PRINTF_LIKE(4);

#endif
