/* The labels that the configuration gives a session: custom channel, marketing group and response code. */
#ifndef GA4_RULES_CUSTOM_CHANNELS_H
#define GA4_RULES_CUSTOM_CHANNELS_H

#include "config/settings.h"
#include "hits/touch.h"
#include "output/batch.h"

/* A touch as reported, its default channel, and the landing page (before any stripping) of the session it began. */
typedef struct {
    Touch touch;
    Text channel, landing_page;
} TrafficSource;

/* The response code lies in a landing page or in `scratch`; the rest last as long as the settings. */
typedef struct {
    Text custom_channel, marketing_group_id, response_code, matched_rule;
    bool is_unmapped;     /* the custom channel is "Unmapped" */
    bool code_is_unknown; /* it has a response code that no look-up knows */
} Labels;

/* For settings with `has_custom_channels`. Any number of threads may call it at once. */
Labels label_session(const Settings *settings, const TrafficSource *own, const TrafficSource *last_non_direct,
                     Arena *scratch);

#endif
