/* Finds tables that hold the same events, in one pass and 4 MiB. An event is known by its user, time and name, which a
 * copy keeps whatever its format and columns. Every table offers the same events to the sample, so an overlap shows
 * unless it is a tiny share of a large input: among ten million events, one of 300 is found 999 times in 1,000. */
#ifndef GA4_INPUT_OVERLAP_H
#define GA4_INPUT_OVERLAP_H

#include "event/event.h"

typedef struct OverlapSample OverlapSample;

typedef struct {
    int brand;
    bool is_whole_day; /* named as one of the export's own tables */
} SampledTable;

/* Tables are known by their place in `tables`, which it borrows. NULL when memory runs out. */
OverlapSample *overlap_new(Arena *arena, const SampledTable *tables, int count);

/* On any thread. */
void overlap_note(OverlapSample *sample, int table, const Event *event);

typedef struct {
    int tables[2];
    int32_t date;
} Overlap;

/* Once every event has been noted. It leaves the sample empty. */
bool overlap_find(OverlapSample *sample, Overlap *overlap);

#endif
