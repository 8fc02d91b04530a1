/* The eligibility gate: the one place where traffic is filtered. A missing value never matches. */
#ifndef GA4_RULES_GATE_H
#define GA4_RULES_GATE_H

#include "hits/event_facts.h"
#include "users/user.h"

/* By the rules that any one event can meet: traffic types and parameters. */
Exclusion gate_mark_event(const EventFacts *facts);

/* An event without a session is judged by its own fields and source. */
Exclusion gate_judge_alone(const Settings *settings, const PendingHit *event);

/* `fields` are a session's folded ones. */
Exclusion gate_judge(const Settings *settings, int brand, const Values *fields, Text last_non_direct_source);

#endif
