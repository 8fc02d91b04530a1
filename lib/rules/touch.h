/* The touch of an event: its tags, less self-referrals, repaired by ad click ids. */
#ifndef GA4_RULES_TOUCH_H
#define GA4_RULES_TOUCH_H

#include "hits/event_facts.h"
#include "hits/hit.h"

void read_touch(const EventFacts *facts, Values *fields);

#endif
