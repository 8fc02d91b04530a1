/* The labels that the configuration gives a session: custom channel, marketing group and response code. */
#ifndef GA4_RULES_CUSTOM_CHANNELS_H
#define GA4_RULES_CUSTOM_CHANNELS_H

#include "config/settings.h"
#include "hits/touch.h"
#include "output/batch.h"

/* For settings with `has_custom_channels`. Any number of threads may call it at once. */
Labels label_session(const Settings *settings, const TrafficSource *own, const TrafficSource *last_non_direct,
                     Arena *scratch);

#endif
