/* Dates are days since 1970-01-01; times are microseconds since then, in UTC. */
#ifndef GA4_BASE_DATE_H
#define GA4_BASE_DATE_H

#include "base/text.h"

#define MICROS_PER_SECOND INT64_C(1000000)
#define MICROS_PER_HOUR (3600 * MICROS_PER_SECOND)
#define MICROS_PER_DAY (24 * MICROS_PER_HOUR)
#define NO_DATE INT32_MIN

/* The years 1 to 9999. */
enum { FIRST_DATE = -719162, LAST_DATE = 2932896 };

static inline bool is_real_time(int64_t micros) {
    return micros >= FIRST_DATE * MICROS_PER_DAY && micros < (LAST_DATE + 1) * MICROS_PER_DAY;
}

/* False for a date that does not exist. */
bool date_from_parts(int year, int month, int day, int32_t *date);

/* "YYYYMMDD" or "YYYY-MM-DD". */
bool parse_date(Text text, int32_t *date);

/* "2026-03-02 10:00:00" or with a 'T', then perhaps a fraction, then perhaps "Z", "UTC" or an offset such as "+01:00".
 * A time without a zone is in UTC. Digits past the microseconds are dropped. */
bool parse_timestamp(Text text, int64_t *micros);

/* A date, or a timestamp at midnight in its own zone, which is how tools without a type for dates write one. */
bool parse_date_or_midnight(Text text, int32_t *date);

/* The UTC date of a time. */
static inline int32_t date_of(int64_t micros) {
    return (int32_t)(micros / MICROS_PER_DAY - (micros % MICROS_PER_DAY < 0));
}

/* The first day of a date's ISO week, and of its month. */
static inline int32_t monday_of(int32_t date) {
    return date - (date % 7 + 10) % 7;
}

int32_t first_of_month(int32_t date);

/* These return the end of what they wrote and add no NUL: "2026-03-02", "20260302", "2026-03-02T09:30:00.000000Z". */
char *format_date(char *to, int32_t date);
char *format_compact_date(char *to, int32_t date);
char *format_timestamp(char *to, int64_t micros);

#endif
