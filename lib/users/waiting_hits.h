/* One user's hits that have not passed, earliest first. A bot's mostly come in order and then wait in a queue, since
 * taking them from a large heap would touch memory all over. All zeros is empty. */
#ifndef GA4_USERS_WAITING_HITS_H
#define GA4_USERS_WAITING_HITS_H

#include "base/heap.h"

typedef struct {
    Heap heap;
    List queue;
    uint32_t first; /* those of the queue before it have been taken */
} WaitingHits;

static inline uint32_t waiting_count(const WaitingHits *waiting) {
    return waiting->heap.count + waiting->queue.count - waiting->first;
}

/* In no order that matters. */
static inline HeapNode *waiting_at(const WaitingHits *waiting, uint32_t position) {
    const Heap *heap = &waiting->heap;
    return position < heap->count ? heap->items[position]
                                  : waiting->queue.items[position - heap->count + waiting->first];
}

/* INT64_MAX if there is none. */
static inline int64_t waiting_first_time(const WaitingHits *waiting) {
    int64_t time = heap_first_time(&waiting->heap);
    if (LIKELY(waiting->queue.count == 0)) return time;
    return LESSER(time, ((const HeapNode *)waiting->queue.items[waiting->first])->time);
}

/* False when memory runs out. */
bool waiting_add(Pool *pool, WaitingHits *waiting, HeapNode *hit);
HeapNode *waiting_take_first(WaitingHits *waiting);

#endif
