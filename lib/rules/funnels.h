/* Which steps of the funnels a session has. Their order is not required, since tags fire steps in one batch. */
#ifndef GA4_RULES_FUNNELS_H
#define GA4_RULES_FUNNELS_H

#include "rules/sessions.h"

/* Judges the steps' conditions on the page, while the event is at hand. */
void read_funnel_pages(const EventFacts *facts, const Hit *hit, Values *fields);

/* A bit for each of the settings' `funnel_steps`. */
uint64_t steps_of_session(const Output *out, const Session *session);

#endif
