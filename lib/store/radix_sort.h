/* Sorting by a 64-bit key. */
#ifndef GA4_STORE_RADIX_SORT_H
#define GA4_STORE_RADIX_SORT_H

#include "base/bytes.h"

/* Stands for any struct of this size that starts with its key. */
typedef struct __attribute__((may_alias)) {
    uint64_t key, rest;
} SortItem;

enum { FEW_ITEMS = 48 };

/* Equal keys keep their order. `spare` has room for `count` items, unless there are at most FEW_ITEMS. */
void radix_sort(SortItem *items, SortItem *spare, size_t count);

#endif
