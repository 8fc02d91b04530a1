/* The touch of an event: its tags, less false referrals, repaired by ad click ids. */
#ifndef GA4_RULES_TOUCH_H
#define GA4_RULES_TOUCH_H

#include "hits/event_facts.h"
#include "hits/hit.h"

void read_touch(const EventFacts *facts, Hit *hit, Values *fields);

/* That of a page view of the first brand with these tags as its parameters. */
Touch touch_of_arrival(const Settings *settings, Touch tags, Text page, Arena *arena);

bool looks_unpaid(Text medium);

#endif
