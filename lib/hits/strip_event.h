#ifndef GA4_HITS_STRIP_EVENT_H
#define GA4_HITS_STRIP_EVENT_H

#include "config/settings.h"
#include "event/event.h"

/* Takes `urls.strip_parameters` out of every text of the event, since a site can put a URL into any of them. */
void strip_event(const Settings *settings, Event *event);

#endif
