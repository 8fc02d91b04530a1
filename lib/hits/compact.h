/* Reduces an event to its hit, keeping only what the chosen tables read. */
#ifndef GA4_HITS_COMPACT_H
#define GA4_HITS_COMPACT_H

#include "hits/event_facts.h"
#include "hits/hit.h"

/* The earliest event met so far of a recent session. */
typedef struct {
    uint64_t session;
    int64_t time;
    uint64_t lacking; /* the fields of the description that it does not fill */
} Described;

/* One thread's working memory. */
typedef struct {
    const Needs *needs;
    Dictionary *dictionary;
    Sightings sightings;
    uint64_t description; /* the fields of it that the chosen tables need */
    uint64_t seed;
    Buffer lines, promotion, custom;
    Described described[8192];
} Compactor;

void compactor_init(Compactor *compactor, const Memory *memory, const Settings *settings, const Needs *needs,
                    Dictionary *dictionary);
void compactor_free(Compactor *compactor);

/* Whether a chosen table can show the event's id. */
bool needs_id(const Needs *needs, const Event *event);

/* Appends the packed hit, unless no chosen table can depend on the event. False when memory runs out. */
bool compact_event(Compactor *compactor, const EventFacts *facts, Buffer *hits);

/* Adds the export's fields that `compact_event` reads. */
void add_compacted_fields(const Settings *settings, const Needs *needs, FieldSet *fields);

/* ---- Between this file, compact_items.c and compact_description.c */

#define SESSIONS TABLE_BIT(TABLE_SESSIONS)
#define SESSIONS_AND_PAGES (SESSIONS | TABLE_BIT(TABLE_PAGE_VIEWS))

static inline void put_shared(Compactor *compactor, Values *values, int field, Text text) {
    if (text.data) put_text(values, field, dictionary_share(compactor->dictionary, &compactor->sightings, text));
}

/* Puts HIT_ITEMS and HIT_PROMOTION. */
void compact_items(Compactor *compactor, const EventFacts *facts, Hit *hit, Values *fields);
void add_compacted_item_fields(const Needs *needs, FieldSet *fields);

uint64_t description_needed(const Settings *settings, const Needs *needs);
void add_described_fields(const Settings *settings, const Needs *needs, FieldSet *fields);
/* Starts to fetch what `put_description` will look up, and gives the `session` for it. */
uint64_t expect_description(Compactor *compactor, const Hit *hit);
/* Puts HIT_DESCRIPTION, after HIT_DEVICE_DELAY. */
void put_description(Compactor *compactor, const EventFacts *facts, uint64_t session, Values *fields);

#endif
