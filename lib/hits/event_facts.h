/* What both the flat tables and the derived ones need to know of an event, worked out once. */
#ifndef GA4_HITS_EVENT_FACTS_H
#define GA4_HITS_EVENT_FACTS_H

#include "config/settings.h"
#include "hits/parameters.h"

typedef struct {
    const Settings *settings;
    Event *event;
    int brand;
    KnownParameters parameters;
    Text user;
    bool has_session_id;
    int64_t session_id;
    Text raw_url;     /* only ever tested, never kept */
    Text url_as_sent; /* tags and click ids are read from this one, whose query is stripped only inside its values */
    Text url;         /* and this one, without the stripped parameters, is shown */
    bool has_id;      /* a table can show it */
    uint64_t content; /* the hash in that id */
} EventFacts;

/* Fills in all that follows `brand` but the id, and strips the event's URLs as configured. */
void establish_facts(EventFacts *facts, const ParameterIndex *index);

static inline Text fact_text(const EventFacts *facts, const Param *parameter) {
    return parameter_text(parameter, &facts->event->arena);
}

static inline Text fact_field(const EventFacts *facts, FieldId field) {
    return filled(event_text(facts->event, field));
}

#endif
