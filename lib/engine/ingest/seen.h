/* How often each event has been seen, by the hash of its content, so that identical events get different ids. */
#ifndef GA4_ENGINE_INGEST_SEEN_H
#define GA4_ENGINE_INGEST_SEEN_H

#include "base/hash.h"
#include "store/cursor.h"

typedef struct {
    uint64_t content;
    uint32_t mark;  /* the brand and the hour, which say when it can be forgotten */
    uint32_t count; /* 0 in a vacant slot */
} Sighting;

typedef struct {
    Sighting *slots;
    size_t capacity, count, greatest_capacity;
    uint64_t seed;
    const int64_t *watermarks; /* by brand; nothing behind them is needed */
    Store spilled;
    Cursor search;
} Seen;

void seen_init(Seen *seen, Spill *spill, size_t budget, const int64_t *watermarks);
/* Leaves it empty and usable. */
void seen_free(Seen *seen);

static inline size_t seen_first_slot(const Seen *seen, uint64_t content) {
    return hash_fold(content ^ seen->seed, HASH_ODD_A) & (seen->capacity - 1);
}

static inline void seen_prefetch(const Seen *seen, uint64_t content) {
    if (seen->slots) __builtin_prefetch(&seen->slots[seen_first_slot(seen, content)]);
}

/* Counts an event, and says how many like it came before. */
ga4_status seen_count(Seen *seen, uint64_t content, int brand, int64_t time, uint32_t *before, Error *error);

/* For snapshots: every sighting as a record, a later one of a key replacing an earlier, and the way back. */
ga4_status seen_each(Seen *seen, RecordTaker take, void *context, Error *error);
ga4_status seen_restore(Seen *seen, Record record, size_t brand_count, Error *error);

#endif
