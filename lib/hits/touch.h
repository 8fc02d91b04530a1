/* A touch: where a visit came from. */
#ifndef GA4_HITS_TOUCH_H
#define GA4_HITS_TOUCH_H

#include "base/text.h"

/* Missing parts are null. */
typedef struct {
    Text source, medium, campaign, content, term;
} Touch;

static inline bool touch_exists(const Touch *touch) {
    return touch->source.data || touch->medium.data || touch->campaign.data || touch->content.data || touch->term.data;
}

static inline bool is_direct(Text source) {
    return text_equals(source, TEXT("(direct)"));
}

/* With GA4's words in place of a missing source or medium. */
static inline Touch touch_as_reported(Touch touch) {
    Touch reported = touch;
    if (!touch.source.data) reported.source = touch.medium.data ? NOT_SET : TEXT("(direct)");
    if (!touch.medium.data) reported.medium = is_direct(reported.source) ? TEXT("(none)") : NOT_SET;
    return reported;
}

#endif
