/* The newest event_timestamp that can be believed, for `stream.max_lateness_seconds`.
 *
 * One wrong clock must not drag the watermark into the future. So no user can take the clock more than an hour past
 * what other users have reached, and a longer jump counts only once CLOCK_WITNESSES users are beyond it. */
#ifndef GA4_ENGINE_SCHEDULE_CLOCK_H
#define GA4_ENGINE_SCHEDULE_CLOCK_H

#include "base/buffer.h"

#define NO_WATERMARK (INT64_MIN / 2)

enum { CLOCK_WITNESSES = 10 };

typedef struct {
    uint64_t user;
    int64_t time;
} Witness;

typedef struct {
    Witness leader;    /* who set the time; NO_WATERMARK until two users have been heard */
    int64_t runner_up; /* the newest from anyone else */
    int witness_count;
    Witness witnesses[CLOCK_WITNESSES];
} Clock;

#define STOPPED_CLOCK ((Clock){.leader.time = NO_WATERMARK, .runner_up = NO_WATERMARK})

/* Returns the time after hearing this event. */
int64_t clock_hear(Clock *clock, Witness event);

void clock_save(const Clock *clock, Buffer *buffer);
void clock_load(Clock *clock, Reader *reader);

#endif
