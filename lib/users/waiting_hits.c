#include "users/waiting_hits.h"

enum { SMALL_HEAP = 256 };

static bool is_before_last_in_queue(const WaitingHits *waiting, const HeapNode *hit) {
    return waiting->queue.count > waiting->first &&
           hit->time < ((const HeapNode *)waiting->queue.items[waiting->queue.count - 1])->time;
}

static void drop_taken(WaitingHits *waiting) {
    List *queue = &waiting->queue;
    if (waiting->first * 2 < queue->count) return;
    queue->count -= waiting->first;
    memmove((void *)queue->items, (void *)(queue->items + waiting->first), queue->count * sizeof *queue->items);
    waiting->first = 0;
}

bool waiting_add(Pool *pool, WaitingHits *waiting, HeapNode *hit) {
    if (LIKELY(waiting->heap.count < SMALL_HEAP)) return heap_add(pool, &waiting->heap, hit);
    /* One hit that came too early must not keep all the others out of the queue. */
    if (is_before_last_in_queue(waiting, hit)) {
        HeapNode *last = waiting->queue.items[--waiting->queue.count];
        drop_taken(waiting);
        if (!heap_add(pool, &waiting->heap, last)) return false;
    }
    return is_before_last_in_queue(waiting, hit) ? heap_add(pool, &waiting->heap, hit)
                                                 : list_push(pool, &waiting->queue, hit);
}

HeapNode *waiting_take_first(WaitingHits *waiting) {
    HeapNode *first = heap_first(&waiting->heap);
    if (LIKELY(first && first->time == waiting_first_time(waiting))) {
        heap_remove(&waiting->heap, first);
        return first;
    }
    first = waiting->queue.items[waiting->first++];
    drop_taken(waiting);
    return first;
}
