/* The running sums behind the aggregate tables. Partial sums of one key, from any thread or time, simply add up. */
#ifndef GA4_ROWS_TOTALS_H
#define GA4_ROWS_TOTALS_H

#include "base/arena.h"
#include "base/excerpt.h"
#include "base/sum.h"
#include "config/settings.h"

enum { MAX_DIMENSIONS = 9 + MAX_CUSTOM_COLUMNS, MAX_SUMS = 11 + MAX_FUNNEL_EVENTS };

typedef struct {
    TableId table;
    int brand;
    int32_t date;
    int dimension_count;
    const Text *dimensions;
    Text detail;
} TotalKey;

/* One total, unpacked. It points into itself and into the packed form. */
typedef struct {
    TotalKey key;
    Text dimensions[MAX_DIMENSIONS];
    Sum sums[MAX_SUMS];
} Total;

typedef struct {
    const Dictionary *dictionary;
    Arena arena;
    struct TotalSlot *slots; /* a hash table, at most half full */
    size_t count, capacity;
    uint64_t seed;
    Buffer packed;
    Sum discarded[MAX_SUMS]; /* handed out when memory has run out */
} Totals;

void totals_init(Totals *totals, const Memory *memory, const Dictionary *dictionary);
void totals_free(Totals *totals);

static inline bool totals_failed(const Totals *totals) {
    return totals->arena.failed || totals->packed.failed;
}

Sum *totals_find(Totals *totals, const TotalKey *key, int sum_count);

/* Hands over every total, packed, with the hash of its family, and forgets them. Stops at an error. */
typedef ga4_status (*TotalTaker)(void *context, uint64_t group, Text packed);
ga4_status totals_drain(Totals *totals, TotalTaker take, void *context);

/* These three are false if it is damaged. */
bool total_unpack(Text packed, const Dictionary *dictionary, Total *total);
bool total_add(Total *total, Text packed);

/* For packed bytes that may be written to. */
bool total_renumber(Text packed, Excerpt *excerpt);

/* Equal bytes mean equal keys, though equal keys can be packed differently. */
Text total_packed_key(Text packed);

/* A family is what becomes rows together: the totals that differ only in their detail, or in `channel_performance`
 * all that one campaign's spend can meet. */
uint64_t total_family_hash(const TotalKey *key);
int total_family_compare(const TotalKey *a, const TotalKey *b);

/* Orders by family, then by everything but the detail. */
int total_group_compare(const TotalKey *a, const TotalKey *b);

#endif
