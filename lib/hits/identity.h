/* Event ids, item ids and session keys. */
#ifndef GA4_HITS_IDENTITY_H
#define GA4_HITS_IDENTITY_H

#include "event/event.h"

/* Tells apart wholly identical events: 0 for the first, 1 for the second. A late event has this bit and a counter. */
#define LATE_OCCURRENCE (UINT32_C(1) << 31)

enum { ID_TIME_DIGITS = 12, ID_LENGTH = 25, ID_TEXT_MAX = 96 };

/* Of the brand and every known field that is not null, whatever the order of fields and of parameters with
 * different keys. The event's arena remembers a failed allocation. */
uint64_t event_content_hash(Event *event, Text brand);

/* These return the end of what they wrote. */

/* The microseconds since the year 1 and the content, both in base 32, and then the occurrence. */
char *format_event_id(char *to, int64_t time, uint64_t content, uint32_t occurrence);
/* Nothing for the first, ".2" for the second, ".late7" for the seventh late event. */
char *format_occurrence(char *to, uint32_t occurrence);
/* What follows the event id in a unique_item_id. */
char *format_item_position(char *to, size_t position);

/* Null if memory runs out. */
Text session_key(Text user, int64_t session_id, Arena *arena);

#endif
