/* Channel rules see the landing URL as it was sent, yet no state may hold what is stripped from it. So a record stands
 * in for that URL: the stripped one, its response codes, and the conditions whose answer the stripping has turned. */
#ifndef GA4_RULES_LANDING_RECORD_H
#define GA4_RULES_LANDING_RECORD_H

#include "config/channel_rules.h"
#include "hits/event_facts.h"

/* Null if the stripped URL says all. The record's query holds the codes, for `response_code_in`. */
Text make_landing_record(const EventFacts *facts);

/* These two also take a plain URL. */
Text landing_url(Text record);
bool landing_record_turns(Text record, const Condition *condition);

#endif
