/* When a date or a session is over: the one definition that a batch, a stream and `update` share. */
#ifndef GA4_USERS_HORIZONS_H
#define GA4_USERS_HORIZONS_H

#include "base/date.h"

/* An event longer than this after its session's first has no session: servers send such, and bots never stop. */
#define LONGEST_SESSION (7 * MICROS_PER_DAY)

/* The longest that a hit waits after the watermark has passed it. */
#define LONGEST_HOLD MICROS_PER_HOUR

/* The export does not name the property's time zone, so a date begins when it has begun anywhere, at UTC+14... */
static inline int64_t date_begins_at(int32_t date) {
    return date * MICROS_PER_DAY - 14 * MICROS_PER_HOUR;
}

/* ...and is over when it has ended everywhere, at UTC-12. */
static inline int32_t earliest_date_at(int64_t time) {
    return date_of(time - 12 * MICROS_PER_HOUR);
}

static inline int64_t date_is_over_at(int32_t date) {
    return (date + INT64_C(1)) * MICROS_PER_DAY + 12 * MICROS_PER_HOUR;
}

/* How many dates before an event's own its session can have started: one more than it lasts, for the time zone. */
enum { SESSION_REACH_DAYS = LONGEST_SESSION / MICROS_PER_DAY + 1 };

#endif
