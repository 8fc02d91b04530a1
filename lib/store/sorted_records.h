/* Reads a store with the records of each key in the order of their bytes, in bounded memory however many they are. */
#ifndef GA4_STORE_SORTED_RECORDS_H
#define GA4_STORE_SORTED_RECORDS_H

#include "store/cursor.h"

ga4_status store_each_sorted(Store *store, RecordTaker take, void *context, Error *error);

#endif
