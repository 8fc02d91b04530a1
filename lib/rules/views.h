/* Which page or screen a session's engagement belongs to. */
#ifndef GA4_RULES_VIEWS_H
#define GA4_RULES_VIEWS_H

#include "rules/sessions.h"

/* The milliseconds of each of its page and screen views, in event order and in scratch memory. NULL if it has none, or
 * memory runs out. */
const Sum *engagement_of_views(Output *out, const SessionSummary *summary);

#endif
