/* From a decoded event to its packed hit: the rules say what it means, and the compactor keeps what is needed. */
#ifndef GA4_ENGINE_INGEST_MAKE_HIT_H
#define GA4_ENGINE_INGEST_MAKE_HIT_H

#include "hits/compact.h"

/* Whether a chosen table can show the event's id. */
bool needs_id(const Needs *needs, const Event *event);

/* Appends the packed hit, unless no chosen table can depend on the event. False when memory runs out. */
bool compact_event(Compactor *compactor, const EventFacts *facts, Buffer *hits);

#endif
