/* The eligibility gate: the one place where traffic is filtered. A missing value never matches. */
#ifndef GA4_RULES_GATE_H
#define GA4_RULES_GATE_H

#include "hits/event_facts.h"
#include "hits/packing.h"

/* The rule and the value that matched; null for what passes. */
typedef struct {
    Text rule, value;
} Exclusion;

/* By the rules that any one event can meet: traffic types and parameters. */
Exclusion gate_mark_event(const EventFacts *facts);

/* `fields` are a session's first filled ones, or those of an event without a session. */
Exclusion gate_judge(const Settings *settings, int brand, const Values *fields, Text last_non_direct_source);

#endif
