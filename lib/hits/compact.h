/* Reduces an event to a hit's fields, keeping only what the chosen tables read, and packs them. */
#ifndef GA4_HITS_COMPACT_H
#define GA4_HITS_COMPACT_H

#include "base/text_memo.h"
#include "hits/event_facts.h"
#include "hits/hit.h"
#include "hits/needs.h"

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
    bool spares_descriptions;
    uint64_t seed;
    const Text *input_dictionaries;
    size_t input_dictionary_count;
    Buffer items, promotion, custom;
    Described described[8192];
    TextMemo shared; /* where in `dictionary` the texts of the input's are */
} Compactor;

void compactor_init(Compactor *compactor, const Memory *memory, const Settings *settings, const Needs *needs,
                    Dictionary *dictionary);
void compactor_free(Compactor *compactor);

/* Borrows the bytes of the dictionaries that the next events' texts point into, until the next call. */
void compactor_expect(Compactor *compactor, const Text *input_dictionaries, size_t count);

/* Put those of the `wanted` fields that are plain copies: the event's own, and the session's description. */
void copy_event_fields(const EventFacts *facts, EventKind kind, uint64_t wanted, Values *fields);
void copy_description(const EventFacts *facts, uint64_t wanted, Values *fields);
void copy_item_fields(Compactor *compactor, const EventFacts *facts, size_t position, Values *item);

/* A session is described by the first event to fill each field, so an event that adds none to one known to be earlier
 * need carry nothing. The first of these starts to fetch what is known, and gives the `session` for the others. */
uint64_t expect_description(Compactor *compactor, const Hit *hit);
/* False unless an earlier event is known; else gives the fields that it lacks. */
bool follows_description(const Compactor *compactor, uint64_t session, const Hit *hit, const Values *fields,
                         uint64_t *lacking);
void note_description(Compactor *compactor, uint64_t session, const Hit *hit, const Values *fields, uint64_t wanted);

/* These put the texts that repeat into the dictionary. The first appends to `items`. */
void compact_item(Compactor *compactor, Values *item);
/* False if memory has run out. */
bool compact_hit(Compactor *compactor, const Hit *hit, Values *fields, Buffer *hits);

#endif
