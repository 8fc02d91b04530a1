#include "shop_traffic.h"

#include "shop_random.h"
#include "shop_visit.h"

#include <stdlib.h>

enum { MAX_CUSTOMERS = 1 << 18, HITS_PER_CUSTOMER = 16, HITS_PER_VISIT = 11 };

typedef struct {
    int64_t due;
    shop_hit hit;
} pending;

struct shop_traffic {
    uint64_t random, delay_random; /* apart, so that the order does not change the events */
    uint64_t events, made;
    int days;
    unsigned extras;
    int64_t opening, max_delay, next_start;
    shop_customer *customers; /* a ring of the latest */
    uint32_t ring_size;
    uint64_t customer_count;
    pending *heap;
    size_t count, capacity;
};

shop_traffic *shop_traffic_new(const shop_options *options, int64_t opening) {
    shop_traffic *traffic = malloc(sizeof *traffic);
    if (!traffic) return NULL;
    uint64_t seed = options->seed, expected_customers = 1 + options->events / HITS_PER_CUSTOMER;
    *traffic = (shop_traffic){
        .random = shop_random(&seed),
        .delay_random = options->seed,
        .events = options->events,
        .days = options->days,
        .extras = options->extras,
        .opening = opening,
        .max_delay = options->order == SHOP_TIME_ORDER ? options->disorder_seconds * SHOP_SECOND : 0,
        .next_start = opening,
        .ring_size = expected_customers < MAX_CUSTOMERS ? (uint32_t)expected_customers : MAX_CUSTOMERS,
    };
    traffic->customers = calloc(traffic->ring_size, sizeof *traffic->customers);
    if (traffic->customers) return traffic;
    free(traffic);
    return NULL;
}

void shop_traffic_free(shop_traffic *traffic) {
    if (!traffic) return;
    free(traffic->customers);
    free(traffic->heap);
    free(traffic);
}

static void enqueue(shop_traffic *traffic, const shop_hit *hit) {
    if (traffic->count == traffic->capacity) {
        traffic->capacity = 2 * traffic->capacity + SHOP_MAX_VISIT_HITS;
        pending *grown = realloc(traffic->heap, traffic->capacity * sizeof *grown);
        if (!grown) abort(); /* a short export would pass for a whole one */
        traffic->heap = grown;
    }
    int64_t due = hit->timestamp + (int64_t)(shop_random(&traffic->delay_random) % (uint64_t)(traffic->max_delay + 1));
    size_t at = traffic->count++;
    for (; at && traffic->heap[(at - 1) / 2].due > due; at = (at - 1) / 2)
        traffic->heap[at] = traffic->heap[(at - 1) / 2];
    traffic->heap[at] = (pending){due, *hit};
}

void shop_traffic_drop(shop_traffic *traffic) {
    pending *heap = traffic->heap;
    size_t last = --traffic->count, at = 0;
    for (size_t child = 1; child < last; at = child, child = 2 * at + 1) {
        child += child + 1 < last && heap[child + 1].due < heap[child].due;
        if (heap[child].due >= heap[last].due) break;
        heap[at] = heap[child];
    }
    heap[at] = heap[last];
}

static const shop_customer *find_account_holder(shop_traffic *traffic) {
    uint64_t known = traffic->customer_count < traffic->ring_size ? traffic->customer_count : traffic->ring_size;
    for (int attempt = 0; known && attempt < 8; attempt++) {
        const shop_customer *customer = &traffic->customers[shop_below(&traffic->random, (uint32_t)known)];
        if (customer->account && customer->last_seen < traffic->next_start) return customer;
    }
    return NULL;
}

/* Half of those who return first came within about a day; the others at any time that the ring remembers. */
static shop_customer *pick_customer(shop_traffic *traffic) {
    uint64_t *random = &traffic->random;
    if (traffic->customer_count && shop_chance(random, 45)) {
        uint64_t reach = traffic->customer_count < traffic->ring_size ? traffic->customer_count : traffic->ring_size;
        uint64_t daily = 1 + traffic->events / HITS_PER_CUSTOMER / (uint64_t)traffic->days;
        if (daily < reach && shop_chance(random, 50)) reach = daily;
        uint64_t number = traffic->customer_count - 1 - shop_below(random, (uint32_t)reach);
        shop_customer *customer = &traffic->customers[number % traffic->ring_size];
        if (customer->last_seen + 1800 * SHOP_SECOND < traffic->next_start) return customer;
    }
    const shop_customer *owner = shop_chance(random, 10) ? find_account_holder(traffic) : NULL;
    shop_customer *customer = &traffic->customers[traffic->customer_count++ % traffic->ring_size];
    *customer = owner ? shop_second_device(random, owner) : shop_new_customer(random, traffic->opening);
    return customer;
}

/* The clock follows the share of the events that has been made, so that they fill the days exactly. */
static int64_t elapsed_after(const shop_traffic *traffic, uint64_t made) {
    return (int64_t)((double)made / (double)traffic->events * (double)(traffic->days * SHOP_DAY - SHOP_SECOND));
}

static void schedule_next_visit(shop_traffic *traffic) {
    int64_t elapsed = elapsed_after(traffic, traffic->made) + shop_below(&traffic->random, 1000);
    /* A day's last visit starts just before midnight, so that even a small export has sessions across it. */
    int64_t midnight = (elapsed / SHOP_DAY + 1) * SHOP_DAY, late = midnight - 20 * SHOP_SECOND;
    bool is_last = elapsed_after(traffic, traffic->made + HITS_PER_VISIT) >= midnight;
    if (is_last && elapsed < late) elapsed = late;
    if (traffic->opening + elapsed > traffic->next_start) traffic->next_start = traffic->opening + elapsed;
}

static void add_visit(shop_traffic *traffic) {
    shop_hit hits[SHOP_MAX_VISIT_HITS];
    unsigned count = 1;
    if ((traffic->extras & SHOP_PASSERS_BY) && shop_chance(&traffic->random, 99)) {
        hits[0] = shop_glance(traffic->next_start, &traffic->random);
    } else {
        count = shop_visit(pick_customer(traffic), traffic->next_start, traffic->extras, &traffic->random, hits);
    }
    int64_t closing = traffic->opening + traffic->days * SHOP_DAY;
    for (unsigned i = 0; i < count && traffic->made < traffic->events; i++) {
        if (hits[i].timestamp >= closing) continue;
        enqueue(traffic, &hits[i]);
        traffic->made++;
    }
    schedule_next_visit(traffic);
}

const shop_hit *shop_traffic_peek(shop_traffic *traffic) {
    while (traffic->made < traffic->events && (!traffic->count || traffic->heap[0].due > traffic->next_start)) {
        add_visit(traffic);
    }
    return traffic->count ? &traffic->heap[0].hit : NULL;
}
