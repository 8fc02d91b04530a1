/* What a changed option changes: the digests by which a snapshot or an update tells. */
#ifndef GA4_CONFIG_FINGERPRINTS_H
#define GA4_CONFIG_FINGERPRINTS_H

#include "config/loader.h"

/* The tables whose rows an option can change. */
typedef enum {
    REACH_DERIVED,
    REACH_EVERY_TABLE,
    REACH_FINALITY,
    REACH_ITEM_CREDIT,
    REACH_ECOMMERCE,
    REACH_CONVERSIONS,
    REACH_CUSTOM_CHANNELS,
    REACH_FUNNELS,
    REACH_CHECKS,
    REACH_SUMS,
    REACH_ADDED_COLUMNS, /* those that it adds a column to */
    REACH_JOINS,         /* those that each look-up names */
} Reach;

/* For the option that was just read, unless it means what its default does. */
void add_to_fingerprints(Loader *loader, Text key, Reach reach);

#endif
