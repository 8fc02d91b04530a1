/* Look-ups: CSV tables that add columns to an output table. */
#ifndef GA4_TABLES_JOINS_H
#define GA4_TABLES_JOINS_H

#include "config/settings.h"
#include "output/batch.h"

/* Fills the look-up columns of a sealed batch and seals it again; free for a table without any. False when memory
 * runs out. Any number of threads may call it at once. */
bool join_lookups(const Settings *settings, Batch *batch);

/* The same for a batch whose look-up columns are filled already. */
bool rejoin_lookups(const Settings *settings, Batch *batch);

#endif
