/* What an event's name means, and where the event stands in time. */
#ifndef GA4_RULES_EVENTS_H
#define GA4_RULES_EVENTS_H

#include "hits/event_facts.h"
#include "hits/hit.h"

EventKind kind_of_event(Text name);
/* A purchase or a refund that an app store reports. */
bool is_store_event(Text name);
bool is_key_event(const Settings *settings, EventKind kind, Text name);

static inline bool is_view(EventKind kind) {
    return kind == KIND_PAGE_VIEW || kind == KIND_SCREEN_VIEW;
}

Text event_screen(const EventFacts *facts);

/* Its kind, name, page and screen, its device's clock, and whether it is a key event or a click in a list. */
void read_event(const EventFacts *facts, Hit *hit, Values *fields);

bool is_listed(TextList names, Text name);

#endif
