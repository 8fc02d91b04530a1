/* What an event's name means, and where the event stands in time. */
#ifndef GA4_RULES_EVENTS_H
#define GA4_RULES_EVENTS_H

#include "hits/event_facts.h"
#include "hits/hit.h"

EventKind kind_of_event(Text name);

/* Its kind, name and page, its device's clock, and whether it is a key event or a click in a list. */
void read_event(const EventFacts *facts, Hit *hit, Values *fields);

bool is_listed(TextList names, Text name);

#endif
