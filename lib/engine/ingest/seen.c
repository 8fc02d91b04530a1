#include "engine/ingest/seen.h"

#include "base/date.h"
#include "store/radix_sort.h"

enum { HOUR_BITS = 22, LAST_HOUR = (1 << HOUR_BITS) - 1, FIRST_CAPACITY = 256, NOTE_SIZE = 8 };

static uint32_t mark_of(int brand, int64_t time) {
    return (uint32_t)brand << HOUR_BITS | (uint32_t)LESSER(GREATER(time / MICROS_PER_HOUR, 0), LAST_HOUR);
}

static bool is_needless(const Seen *seen, uint32_t mark) {
    int64_t hour = mark & LAST_HOUR;
    return hour < LAST_HOUR && (hour + 1) * MICROS_PER_HOUR <= seen->watermarks[mark >> HOUR_BITS];
}

static bool has_expired(void *seen, Record record) {
    return is_needless(seen, load32(record.bytes.data));
}

static Record record_of(const Sighting *sighting) {
    return (Record){sighting->content, {(const char *)&sighting->mark, NOTE_SIZE}};
}

void seen_init(Seen *seen, Spill *spill, size_t budget, const int64_t *watermarks) {
    *seen = (Seen){.greatest_capacity = FIRST_CAPACITY, .seed = hash_random_seed(), .watermarks = watermarks};
    while (seen->greatest_capacity * 2 * sizeof(Sighting) <= budget / 2) seen->greatest_capacity *= 2;
    size_t filter_size = (budget - seen->greatest_capacity * sizeof(Sighting)) / 8 * 7 / 8 * 8;
    store_init(&seen->spilled, spill, (StoreOptions){budget / 2, true, true, filter_size, has_expired, seen});
}

void seen_free(Seen *seen) {
    memory_free(seen->spilled.spill->memory, seen->slots);
    seen->slots = NULL;
    seen->capacity = seen->count = 0;
    cursor_free(&seen->search);
    store_free(&seen->spilled);
}

static Sighting *slot_for(const Seen *seen, uint64_t content) {
    for (size_t at = seen_first_slot(seen, content);; at = (at + 1) & (seen->capacity - 1)) {
        if (!seen->slots[at].count || seen->slots[at].content == content) return &seen->slots[at];
    }
}

/* Takes every sighting out and puts back those still needed, starting after a vacancy so that no chain is broken. */
static void forget_needless(Seen *seen) {
    size_t start = 0;
    while (seen->slots[start].count) start++;
    for (size_t i = 1; i < seen->capacity; i++) {
        Sighting *slot = &seen->slots[(start + i) & (seen->capacity - 1)], sighting = *slot;
        if (!sighting.count) continue;
        slot->count = 0;
        if (is_needless(seen, sighting.mark)) {
            seen->count--;
        } else {
            *slot_for(seen, sighting.content) = sighting;
        }
    }
}

static ga4_status grow(Seen *seen, Error *error) {
    const Memory *memory = seen->spilled.spill->memory;
    Sighting *old = seen->slots;
    size_t old_capacity = seen->capacity,
           capacity = LESSER(GREATER(old_capacity * 4, (size_t)FIRST_CAPACITY), seen->greatest_capacity);
    Sighting *slots = memory_zeroed(memory, capacity, sizeof *slots);
    if (!slots) return fail_memory(error);
    seen->slots = slots;
    seen->capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].count) *slot_for(seen, old[i].content) = old[i];
    }
    memory_free(memory, old);
    return GA4_OK;
}

/* A quarter of the slots is always vacant: room to sort the sightings in three pieces, which are merged as they go. */
enum { PIECES = 3 };
_Static_assert(sizeof(Sighting) == sizeof(SortItem), "sightings are sorted as SortItems");

typedef struct {
    const Sighting *next, *end;
} SortedPiece;

static ga4_status next_sorted(void *context, Record *record, Error *error) {
    (void)error;
    SortedPiece *pieces = context, *least = NULL;
    for (SortedPiece *piece = pieces; piece < pieces + PIECES; piece++) {
        if (piece->next < piece->end && (!least || piece->next->content < least->next->content)) least = piece;
    }
    *record = least ? record_of(least->next++) : (Record){0, NO_TEXT};
    return GA4_OK;
}

static ga4_status spill_all(Seen *seen, Error *error) {
    size_t count = 0, quarter = seen->capacity / (PIECES + 1);
    for (size_t i = 0; i < seen->capacity; i++) {
        if (seen->slots[i].count) seen->slots[count++] = seen->slots[i];
    }
    SortedPiece pieces[PIECES];
    for (size_t i = 0; i < PIECES; i++) {
        size_t first = LESSER(i * quarter, count), end = LESSER(first + quarter, count);
        radix_sort((SortItem *)seen->slots + first, (SortItem *)seen->slots + PIECES * quarter, end - first);
        pieces[i] = (SortedPiece){seen->slots + first, seen->slots + end};
    }
    ga4_status status = store_add_run(&seen->spilled, next_sorted, pieces, count * sizeof(Sighting), error);
    memset(seen->slots, 0, seen->capacity * sizeof(Sighting));
    seen->count = 0;
    return status;
}

static ga4_status make_room(Seen *seen, Error *error) {
    if (LIKELY(seen->count < seen->capacity / 4 * 3)) return GA4_OK;
    /* A sample says whether a pass over all of them would free any. */
    for (size_t i = 0; i < LESSER(seen->capacity, (size_t)64); i++) {
        if (!seen->slots[i].count || !is_needless(seen, seen->slots[i].mark)) continue;
        forget_needless(seen);
        break;
    }
    if (seen->count < seen->capacity / 2) return GA4_OK;
    return seen->capacity < seen->greatest_capacity ? grow(seen, error) : spill_all(seen, error);
}

ga4_status seen_count(Seen *seen, uint64_t content, int brand, int64_t time, uint32_t *before, Error *error) {
    TRY(make_room(seen, error));
    Sighting *slot = slot_for(seen, content);
    if (LIKELY(!slot->count)) {
        *slot = (Sighting){content, mark_of(brand, time), 0};
        seen->count++;
        if (UNLIKELY(store_may_have_spilled(&seen->spilled, content))) {
            TRY(cursor_open(&seen->search, &seen->spilled, content, content, 0, error));
            if (seen->search.record.bytes.data) slot->count = load32(seen->search.record.bytes.data + 4);
        }
    }
    *before = slot->count++;
    return GA4_OK;
}

ga4_status seen_each(Seen *seen, RecordTaker take, void *context, Error *error) {
    TRY(store_each(&seen->spilled, take, context, error));
    for (size_t i = 0; i < seen->capacity; i++) {
        if (seen->slots[i].count && !is_needless(seen, seen->slots[i].mark))
            TRY(take(context, record_of(&seen->slots[i])));
    }
    return GA4_OK;
}

ga4_status seen_restore(Seen *seen, Record record, size_t brand_count, Error *error) {
    if (record.bytes.length != NOTE_SIZE) return GA4_BAD_INPUT;
    Sighting sighting = {record.key, load32(record.bytes.data), load32(record.bytes.data + 4)};
    if (sighting.mark >> HOUR_BITS >= brand_count || !sighting.count) return GA4_BAD_INPUT;
    TRY(make_room(seen, error));
    Sighting *slot = slot_for(seen, record.key);
    seen->count += !slot->count;
    *slot = sighting;
    return GA4_OK;
}
