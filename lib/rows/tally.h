/* Tells apart the pages or event names of one session, in scratch memory. */
#ifndef GA4_ROWS_TALLY_H
#define GA4_ROWS_TALLY_H

#include "rows/output.h"

typedef struct {
    int32_t date;
    Text name, detail;
} TallyKey;

typedef struct TallyEntry {
    TallyKey key;
    uint64_t hash;
    int64_t count; /* the caller's; 0 at first */
    struct TallyEntry *next;
} TallyEntry;

/* Start one as `(Tally){.out = out}`. `latest` leads to every entry. */
typedef struct {
    Output *out;
    TallyEntry **slots, *latest;
    size_t count, capacity;
} Tally;

/* NULL if there is none. */
TallyEntry *tally_find(const Tally *tally, TallyKey key);
/* Finds or adds. NULL when memory runs out, which the scratch arena remembers. */
TallyEntry *tally_entry(Tally *tally, TallyKey key);

#endif
