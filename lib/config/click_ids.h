/* `channels.click_ids`, compiled. */
#ifndef GA4_CONFIG_CLICK_IDS_H
#define GA4_CONFIG_CLICK_IDS_H

#include "base/text.h"

enum { MAX_CLICK_IDS = 38 };

/* The built-in ones follow those that the user adds; the first that an event has decides. */
typedef struct {
    Text name; /* the URL parameter, in lower case */
    Text source, medium;
    bool paid; /* repairs an unpaid touch; otherwise it only stands in for a missing source and medium */
} ClickId;

#endif
