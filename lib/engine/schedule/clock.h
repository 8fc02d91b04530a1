/* The newest event_timestamp that can be believed, for `stream.max_lateness_seconds`.
 *
 * One wrong clock must not drag the watermark ahead, and its device can pass for two users: before consent and after.
 * So the time is the newest that three users have reached, and a jump of over an hour counts only once CLOCK_WITNESSES
 * users are beyond it. */
#ifndef GA4_ENGINE_SCHEDULE_CLOCK_H
#define GA4_ENGINE_SCHEDULE_CLOCK_H

#include "base/buffer.h"

#define NO_WATERMARK (INT64_MIN / 2)

enum { CLOCK_LEADERS = 2, CLOCK_WITNESSES = 10 };

typedef struct {
    uint64_t user;
    int64_t time;
} Witness;

typedef struct {
    int64_t time;                   /* NO_WATERMARK until three users have been heard */
    Witness leaders[CLOCK_LEADERS]; /* those who are ahead of it, the furthest first */
    int witness_count;
    Witness witnesses[CLOCK_WITNESSES];
} Clock;

#define STOPPED_CLOCK ((Clock){NO_WATERMARK, {{0, NO_WATERMARK}, {0, NO_WATERMARK}}, .witness_count = 0})

/* Returns the time after hearing this event. */
int64_t clock_hear(Clock *clock, Witness event);

void clock_save(const Clock *clock, Buffer *buffer);
void clock_load(Clock *clock, Reader *reader, uint32_t snapshot_version);

#endif
