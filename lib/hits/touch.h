/* A touch: where a visit came from, and what that makes of the visit. */
#ifndef GA4_HITS_TOUCH_H
#define GA4_HITS_TOUCH_H

#include "base/text.h"

/* Missing parts are null. */
typedef struct {
    Text source, medium, campaign, content, term;
    Text campaign_id; /* for meeting spend; alone it is no touch */
} Touch;

/* A touch as reported, its channel, and the landing page (before any stripping) of the session it began. */
typedef struct {
    Touch touch;
    Text channel, landing_page;
} TrafficSource;

#define NO_SESSION TEXT("(no session)")
/* Of a purchase that no session is credited with. */
#define NO_SESSION_TRAFFIC \
    ((TrafficSource){.touch = {.source = NO_SESSION, .medium = NO_SESSION}, .channel = NO_SESSION})

/* What the configuration calls a session. The response code lies in a landing page or in scratch memory. */
typedef struct {
    Text custom_channel, marketing_group_id, response_code, matched_rule;
    bool is_unmapped;     /* the custom channel is "Unmapped" */
    bool code_is_unknown; /* it has a response code that no look-up knows */
} Labels;

/* The gate's rule and the value that matched; null for what passes. */
typedef struct {
    Text rule, value;
} Exclusion;

static inline bool touch_exists(const Touch *touch) {
    return touch->source.data || touch->medium.data || touch->campaign.data || touch->content.data || touch->term.data;
}

static inline bool is_direct(Text source) {
    return text_equals(source, TEXT("(direct)"));
}

static inline bool same_source_and_medium(const Touch *a, const Touch *b) {
    return text_equals(a->source, b->source) && text_equals(a->medium, b->medium);
}

/* With GA4's words in place of a missing source or medium. */
static inline Touch touch_as_reported(Touch touch) {
    Touch reported = touch;
    if (!touch.source.data) reported.source = touch.medium.data ? NOT_SET : TEXT("(direct)");
    if (!touch.medium.data) reported.medium = is_direct(reported.source) ? TEXT("(none)") : NOT_SET;
    return reported;
}

#endif
