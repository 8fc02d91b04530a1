#include "input/overlap.h"

#include "base/hash.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { SLOT_COUNT = 1 << 18, MOST_TABLES = UINT16_MAX };

/* Of the events that fall in it, the one with the greatest hash: which that is does not depend on their order. */
typedef struct {
    _Atomic uint64_t hash; /* 0 while it is empty */
    int32_t date;
    uint16_t first, last; /* the lowest and the highest of the tables that have it */
} SampledEvent;

struct OverlapSample {
    const SampledTable *tables;
    int table_count;
    pthread_mutex_t lock;
    uint32_t *events_of_table; /* while looking at one date */
    SampledEvent slots[SLOT_COUNT];
};

OverlapSample *overlap_new(Arena *arena, const SampledTable *tables, int count) {
    OverlapSample *sample = arena_zeroed(arena, 1, sizeof *sample + (size_t)count * sizeof(uint32_t));
    if (!sample) return NULL;
    sample->tables = tables;
    sample->table_count = count;
    sample->events_of_table = (uint32_t *)(sample + 1);
    sample->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    return sample;
}

void overlap_note(OverlapSample *sample, int table, const Event *event) {
    if (!event_has(event, FIELD_EVENT_TIMESTAMP) || table > MOST_TABLES) return;
    uint64_t hash = hash_number((uint64_t)event->time, (uint64_t)sample->tables[table].brand);
    hash = hash_text(event_text(event, FIELD_USER_PSEUDO_ID), hash_text(event_text(event, FIELD_EVENT_NAME), hash));
    SampledEvent *slot = &sample->slots[hash % SLOT_COUNT];
    if (hash < atomic_load_explicit(&slot->hash, memory_order_relaxed)) return;
    pthread_mutex_lock(&sample->lock);
    uint64_t held = atomic_load_explicit(&slot->hash, memory_order_relaxed);
    if (hash > held) {
        atomic_store_explicit(&slot->hash, hash, memory_order_relaxed);
        slot->date = event->date;
        slot->first = slot->last = (uint16_t)table;
    } else if (hash == held) {
        slot->date = LESSER(slot->date, event->date);
        slot->first = (uint16_t)LESSER(slot->first, table);
        slot->last = (uint16_t)GREATER(slot->last, table);
    }
    pthread_mutex_unlock(&sample->lock);
}

static int by_date_and_tables(const void *left, const void *right) {
    const SampledEvent *a = left, *b = right;
    if (a->date != b->date) return COMPARE(a->date, b->date);
    return a->first != b->first ? COMPARE(a->first, b->first) : COMPARE(a->last, b->last);
}

/* A whole day's table shares no event with another input. But two files of other names may be the parts of one table,
 * with a repeated row here and there: those overlap only if they share most of what one of them has of the date. */
static bool is_overlap(const OverlapSample *sample, int first, int last, size_t shared) {
    bool is_first_whole = sample->tables[first].is_whole_day, is_last_whole = sample->tables[last].is_whole_day;
    if (is_first_whole || is_last_whole) return is_first_whole != is_last_whole;
    return 2 * shared > LESSER(sample->events_of_table[first], sample->events_of_table[last]);
}

static bool find_in_date(OverlapSample *sample, const SampledEvent *events, size_t count, Overlap *overlap) {
    memset(sample->events_of_table, 0, (size_t)sample->table_count * sizeof *sample->events_of_table);
    for (size_t i = 0; i < count; i++) {
        sample->events_of_table[events[i].first]++;
        sample->events_of_table[events[i].last] += events[i].last != events[i].first;
    }
    for (size_t start = 0, end = 0; start < count; start = end) {
        const SampledEvent *event = &events[start];
        while (end < count && by_date_and_tables(event, &events[end]) == 0) end++;
        if (event->first == event->last || !is_overlap(sample, event->first, event->last, end - start)) continue;
        *overlap = (Overlap){{event->first, event->last}, event->date};
        return true;
    }
    return false;
}

static bool find_in_sample(OverlapSample *sample, Overlap *overlap) {
    SampledEvent *events = sample->slots;
    size_t count = 0;
    bool is_any_shared = false;
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        if (!atomic_load_explicit(&events[i].hash, memory_order_relaxed)) continue;
        is_any_shared |= events[i].first != events[i].last;
        memmove(&events[count++], &events[i], sizeof *events);
    }
    if (!is_any_shared) return false;
    qsort(events, count, sizeof *events, by_date_and_tables);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && events[end].date == events[start].date) end++;
        if (find_in_date(sample, events + start, end - start, overlap)) return true;
    }
    return false;
}

bool overlap_find(OverlapSample *sample, Overlap *overlap) {
    bool is_found = find_in_sample(sample, overlap);
    memset(sample->slots, 0, sizeof sample->slots);
    return is_found;
}
