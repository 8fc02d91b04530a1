#include "store/radix_sort.h"

static void insertion_sort(SortItem *items, size_t count) {
    for (size_t sorted = 1; sorted < count; sorted++) {
        SortItem item = items[sorted];
        size_t at = sorted;
        for (; at > 0 && items[at - 1].key > item.key; at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

/* By the highest byte in which the keys differ, then each bucket in turn. */
void radix_sort(SortItem *items, SortItem *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) differing |= items[i].key ^ items[0].key;
    if (count <= FEW_ITEMS || !differing) {
        insertion_sort(items, count);
        return;
    }
    int shift = (63 - __builtin_clzll(differing)) / 8 * 8;
    size_t ends[257] = {0};
    for (size_t i = 0; i < count; i++) ends[(items[i].key >> shift & 0xFF) + 1]++;
    for (int byte = 1; byte < 256; byte++) ends[byte] += ends[byte - 1];
    for (size_t i = 0; i < count; i++) spare[ends[items[i].key >> shift & 0xFF]++] = items[i];
    memcpy(items, spare, count * sizeof *items);
    for (size_t byte = 0, start = 0; byte < 256; start = ends[byte++]) {
        if (ends[byte] - start > 1) radix_sort(items + start, spare, ends[byte] - start);
    }
}
