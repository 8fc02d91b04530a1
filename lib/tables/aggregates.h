/* Turns partial totals into the rows of the aggregate tables. */
#ifndef GA4_TABLES_AGGREGATES_H
#define GA4_TABLES_AGGREGATES_H

#include "base/pool.h"
#include "rows/output.h"

/* A packed total. */
typedef struct {
    Text packed;
    const Dictionary *dictionary;
} Partial;

/* Partials in the order of their keys. */
typedef struct {
    void *const *next, *const *end;
} TotalGroup;

/* Adds up the next run of equal keys, if it belongs to the same group as `of`. */
bool next_detail(TotalGroup *group, const TotalKey *of, Total *total);
/* The same for its whole family. */
bool next_of_family(TotalGroup *group, const TotalKey *of, Total *total);

/* `partials` holds every Partial of the families that it has any of. It is reordered. */
void report_totals(Output *out, List *partials);

#endif
