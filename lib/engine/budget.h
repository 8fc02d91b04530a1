/* How `memory_limit` is divided. The shares leave about a fifth for the allocator's slack and the program itself. */
#ifndef GA4_ENGINE_BUDGET_H
#define GA4_ENGINE_BUDGET_H

#include "hits/needs.h"

typedef struct {
    int tasks;    /* of one kind under way at once */
    size_t chunk; /* input bytes of one task */
    size_t dictionary;
    size_t hits;                           /* waiting hits, or a stream's users */
    size_t seen;                           /* event ids */
    size_t totals, sums;                   /* one thread's running totals; all that have left those */
    size_t shared;                         /* each store of what crosses users */
    size_t rows;                           /* that a task makes before it hands them over */
    size_t row_group, gathering, encoding; /* one piece; all that wait for one; all being encoded */
    size_t arrow_batch;
} Budget;

Budget budget_of(const Settings *settings, const Needs *needs);

#endif
